package io.throng.cli.internal;

import io.throng.engine.internal.service.FileArbiter;
import io.throng.engine.internal.takeover.TakeoverSettings;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that say how the engines of one world decide which of them runs it. */
final class TakeoverOptions {
    @Option(
            names = "--arbiter",
            paramLabel = "DIR",
            description =
                    "What decides which engine runs the world: a folder, for engines on one machine. (default: ~/.throng/terms)")
    @Nullable
    Path arbiter;

    @Option(
            names = "--takeover-after",
            paramLabel = "TIME",
            defaultValue = TakeoverSettings.DEFAULT_TIMEOUT_MS + "ms",
            description =
                    "How long a standby hears nothing before it takes over. An engine waits half as long for its standby.")
    Duration timeout = Duration.ofMillis(TakeoverSettings.DEFAULT_TIMEOUT_MS);

    void check() {
        var unused = settings(TakeoverSettings.Start.NEW_WORLD);
    }

    TakeoverSettings settings(TakeoverSettings.Start start) {
        return new TakeoverSettings(
                start, new FileArbiter(arbiter == null ? FileArbiter.usualFolder() : arbiter), timeout);
    }
}
