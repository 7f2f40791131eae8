package io.throng.engine.internal.persistence;

import io.throng.base.internal.text.Check;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Where and how often an engine writes checkpoints.
 *
 * @param file null to keep nothing
 * @param isUsual whether the file is the default rather than the user's choice. The default file is created only once
 *     there is something to keep.
 */
public record CheckpointSettings(@Nullable Path file, Duration period, boolean isUsual) {
    public static final int DEFAULT_SECONDS = 10;
    public static final CheckpointSettings NONE = in(null);

    public CheckpointSettings {
        Check.range("--checkpoint-every in ms", period.toMillis(), 100, 86_400_000);
    }

    public static CheckpointSettings in(@Nullable Path file) {
        return new CheckpointSettings(file, Duration.ofSeconds(DEFAULT_SECONDS), false);
    }

    /** The default file: in the user's home folder, and named after the game's class and the world. */
    public static CheckpointSettings usual(Class<?> game, String world, Duration period) {
        // What follows two dollar signs in the name of a lambda's class differs from run to run.
        String name = game.getName().replaceFirst("\\$\\$.*", "") + "-" + world + ".checkpoint";
        return new CheckpointSettings(
                Path.of(System.getProperty("user.home"), ".throng", "checkpoints", name), period, true);
    }
}
