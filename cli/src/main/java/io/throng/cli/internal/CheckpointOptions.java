package io.throng.cli.internal;

import io.throng.engine.internal.checkpoint.CheckpointSettings;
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
                    "Keep bans and persistent properties in this file, and start from it. (default: keep nothing)")
    @Nullable
    Path file;

    @Option(
            names = "--checkpoint-every",
            paramLabel = "TIME",
            defaultValue = CheckpointSettings.DEFAULT_SECONDS + "s",
            description = "The most play that a crash loses. A ban and a clean stop are written at once.")
    Duration period = CheckpointSettings.NONE.period();

    CheckpointSettings settings() {
        return new CheckpointSettings(file, period);
    }
}
