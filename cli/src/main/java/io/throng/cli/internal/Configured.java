package io.throng.cli.internal;

import static java.util.Objects.requireNonNull;

import io.throng.base.internal.text.SetupException;
import io.throng.cli.internal.config.Settings;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A subcommand whose flags may also come from a file and from the environment. */
abstract class Configured extends Subcommand {
    @Option(
            names = Settings.FLAG,
            paramLabel = "FILE",
            description = "A TOML file of settings. THRONG_ variables override the file, and flags override both.")
    @Nullable
    Path config;

    @Override
    public final Integer call() {
        Settings settings = applySettings();
        try {
            check();
            return run();
        } catch (SetupException e) {
            throw settings.withOrigin(e);
        }
    }

    /** Sets each option that was not given as a flag from the environment or the settings file. */
    final Settings applySettings() {
        return Settings.apply(
                requireNonNull(spec).commandLine().getParseResult(),
                Throng.catalogue(),
                environment(),
                warning -> err().println("throng: " + warning));
    }

    abstract int run();

    /** Refuses bad values. This must open no socket and write no file, since {@code throng config} calls it too. */
    void check() {}

    /** The values that {@code --profile} gives to settings that are not set, by key. */
    Map<String, Number> profileValues() {
        return Map.of();
    }
}
