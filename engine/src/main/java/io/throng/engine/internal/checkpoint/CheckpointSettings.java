package io.throng.engine.internal.checkpoint;

import io.throng.model.internal.settings.Check;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Where and how often an engine checkpoints.
 *
 * @param file null to keep nothing
 */
public record CheckpointSettings(@Nullable Path file, Duration period) {
    public static final int DEFAULT_SECONDS = 10;
    public static final CheckpointSettings NONE = in(null);

    public CheckpointSettings {
        Check.range("--checkpoint-every in ms", period.toMillis(), 100, 86_400_000);
    }

    public static CheckpointSettings in(@Nullable Path file) {
        return new CheckpointSettings(file, Duration.ofSeconds(DEFAULT_SECONDS));
    }
}
