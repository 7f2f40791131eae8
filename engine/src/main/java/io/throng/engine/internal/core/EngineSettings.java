package io.throng.engine.internal.core;

import io.throng.model.internal.settings.Check;
import io.throng.model.internal.settings.ReplicationSettings;

/**
 * What an engine runs with.
 *
 * @param maxBacklogKb how far a gateway may fall behind, its snapshot aside, before it is cut off
 */
public record EngineSettings(ReplicationSettings replication, int maxBacklogKb) {
    public static final int DEFAULT_BACKLOG_KB = 8192;

    public EngineSettings {
        Check.range("--gateway-backlog-kb", maxBacklogKb, 1, 256 * 1024);
    }

    public EngineSettings(ReplicationSettings replication) {
        this(replication, DEFAULT_BACKLOG_KB);
    }
}
