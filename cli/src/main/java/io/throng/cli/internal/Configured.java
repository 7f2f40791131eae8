package io.throng.cli.internal;

import static java.util.Objects.requireNonNull;

import io.throng.base.internal.text.SetupException;
import io.throng.cli.internal.config.Listing;
import io.throng.cli.internal.config.LoadedGame;
import io.throng.cli.internal.config.Settings;
import io.throng.loadtest.internal.scenario.GameLoader;
import io.throng.model.GameMode;
import io.throng.model.internal.settings.GameSettings;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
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

    private Optional<LoadedGame> game = Optional.empty();

    @Override
    public final Integer call() {
        Settings settings = applySettings();
        game = loadGame(settings);
        return withOrigin(settings, this::run);
    }

    /** Checks the settings, and returns them as the lines of a settings file. */
    final List<String> listSettings() {
        Settings settings = applySettings();
        // A file may be checked on a machine that lacks the jar, as long as that leaves nothing in it unchecked.
        boolean skipsGame = !settings.hasGameValues()
                && engine().filter(EngineOptions::lacksJar).isPresent();
        return Listing.of(
                settings,
                Throng.catalogue(),
                engine().map(options -> options.replication.numbers()).orElse(Map.of()),
                skipsGame ? Optional.empty() : loadGame(settings));
    }

    /** Sets each option that was not given as a flag from the environment or the settings file, and checks them. */
    private Settings applySettings() {
        Settings settings = Settings.apply(
                requireNonNull(spec).commandLine().getParseResult(), Throng.catalogue(), environment(), this::warn);
        return withOrigin(settings, () -> {
            check();
            return settings;
        });
    }

    abstract int run();

    /** Refuses bad values. This must open no socket and write no file, since {@code throng config} calls it too. */
    void check() {}

    /** The engine's options, if this command runs an engine. */
    Optional<EngineOptions> engine() {
        return Optional.empty();
    }

    /** For the {@link #run} of a command that has an {@link #engine}. */
    final LoadedGame game() {
        return game.orElseThrow();
    }

    /** A mistake in the game's own settings already names its origin, unlike one in loading the game. */
    private Optional<LoadedGame> loadGame(Settings settings) {
        Optional<GameMode> loaded = withOrigin(settings, () -> engine().map(EngineOptions::newGame));
        return loaded.map(mode -> GameLoader.within(mode.getClass().getClassLoader(), () -> {
            GameSettings given = settings.game().readFor(mode, this::warn);
            return new LoadedGame(mode, given, given.bind(mode));
        }));
    }

    private static <T> T withOrigin(Settings settings, Supplier<T> step) {
        try {
            return step.get();
        } catch (SetupException e) {
            throw settings.withOrigin(e);
        }
    }

    private void warn(String warning) {
        err().println("throng: " + warning);
    }
}
