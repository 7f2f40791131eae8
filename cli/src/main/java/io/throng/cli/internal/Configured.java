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
            description = "A TOML file of settings. THRONG_ variables override it, and flags override those.")
    @Nullable
    Path config;

    @Override
    public final Integer call() {
        Settings settings = settle();
        try {
            check();
            return run();
        } catch (SetupException e) {
            throw settings.place(e);
        }
    }

    /** Fills in the options that have no flag. */
    final Settings settle() {
        return Settings.apply(
                requireNonNull(spec).commandLine().getParseResult(),
                Throng.catalogue(),
                environment(),
                warning -> err().println("throng: " + warning));
    }

    abstract int run();

    /** Refuses bad values, as far as that takes no socket and writes no file. */
    void check() {}

    /** By key, what the profile gives. */
    Map<String, Number> implied() {
        return Map.of();
    }
}
