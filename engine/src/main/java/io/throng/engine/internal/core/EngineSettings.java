package io.throng.engine.internal.core;

import io.throng.base.internal.text.Check;
import io.throng.engine.internal.persistence.CheckpointSettings;
import io.throng.model.GameMode;
import io.throng.model.WorldSettings;
import io.throng.model.internal.settings.GameSettings;
import io.throng.model.internal.settings.ReplicationSettings;
import io.throng.model.internal.settings.TransferSettings;
import io.throng.model.internal.settings.WorldLimits;
import io.throng.model.internal.settings.WorldOptions;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * What an engine runs with.
 *
 * @param maxBacklogKb how far a gateway may fall behind before it is cut off, for each 10,000 actors and not counting
 *     its snapshot
 * @param levelFile replaces the game's own level file
 * @param game what is given for the game's own settings
 */
public record EngineSettings(
        ReplicationSettings replication,
        TransferSettings transfers,
        int maxBacklogKb,
        @Nullable Path levelFile,
        WorldLimits limits,
        CheckpointSettings checkpoint,
        GameSettings game) {
    public static final int DEFAULT_BACKLOG_KB = 8192;

    public EngineSettings {
        Check.range("--gateway-backlog-kb", maxBacklogKb, 1, 256 * 1024);
    }

    public EngineSettings(
            ReplicationSettings replication,
            TransferSettings transfers,
            int maxBacklogKb,
            @Nullable Path levelFile,
            WorldLimits limits) {
        this(replication, transfers, maxBacklogKb, levelFile, limits, CheckpointSettings.NONE, GameSettings.NONE);
    }

    public EngineSettings(
            ReplicationSettings replication, TransferSettings transfers, int maxBacklogKb, @Nullable Path levelFile) {
        this(replication, transfers, maxBacklogKb, levelFile, WorldLimits.DEFAULT);
    }

    public EngineSettings(ReplicationSettings replication) {
        this(replication, TransferSettings.DEFAULT, DEFAULT_BACKLOG_KB, null);
    }

    /** For an embedded host, which keeps a checkpoint in the default file unless the settings say otherwise. */
    public static EngineSettings of(WorldSettings settings, GameMode game) {
        EngineSettings named = of(settings);
        if (named.checkpoint.file() != null || !WorldOptions.of(settings).keepsCheckpoint()) {
            return named;
        }
        return new EngineSettings(
                named.replication,
                named.transfers,
                named.maxBacklogKb,
                named.levelFile,
                named.limits,
                CheckpointSettings.usual(game.getClass(), named.limits.name(), named.checkpoint.period()),
                named.game);
    }

    /** Settings that keep a checkpoint only if {@code settings} names a file for it. */
    public static EngineSettings of(WorldSettings settings) {
        WorldOptions options = WorldOptions.of(settings);
        return new EngineSettings(
                options.replication(),
                options.transfers(),
                DEFAULT_BACKLOG_KB,
                options.levelFile(),
                options.limits(),
                CheckpointSettings.in(options.checkpointFile()),
                options.game());
    }

    public EngineSettings withGame(GameSettings next) {
        return new EngineSettings(replication, transfers, maxBacklogKb, levelFile, limits, checkpoint, next);
    }
}
