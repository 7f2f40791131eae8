package io.throng.cli.internal;

import io.throng.cli.internal.config.SettingsFile;
import io.throng.engine.internal.persistence.CheckpointSettings;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that say what an engine keeps across restarts. */
final class CheckpointOptions {
    @Option(
            names = "--checkpoint",
            paramLabel = "FILE",
            description =
                    "Keep bans and persistent properties in this file, and start from it; or 'off'. (default: in ~/.throng/checkpoints, named for the game and the world)")
    @Nullable
    Path file;

    @Option(
            names = "--checkpoint-every",
            paramLabel = "TIME",
            defaultValue = CheckpointSettings.DEFAULT_SECONDS + "s",
            description = "The time between checkpoints. A ban and a clean stop are written at once.")
    Duration period = CheckpointSettings.NONE.period();

    CheckpointSettings settings(Class<?> game, String world) {
        return file == null
                ? CheckpointSettings.usual(game, world, period)
                : new CheckpointSettings(file.equals(SettingsFile.OFF) ? null : file, period, false);
    }
}
