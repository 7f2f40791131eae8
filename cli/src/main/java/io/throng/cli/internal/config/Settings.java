package io.throng.cli.internal.config;

import io.throng.base.internal.text.SetupException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParseResult;

/** One command's settings, with the origin of each. A flag overrides a variable, which overrides the file. */
public final class Settings {
    public static final String FLAG = "--config";

    private final ParseResult parsed;
    private final GameSources game;
    private final Map<OptionSpec, Given> applied = new LinkedHashMap<>();
    private final List<Given> unused = new ArrayList<>();

    private Settings(ParseResult parsed, GameSources game) {
        this.game = game;
        this.parsed = parsed;
    }

    /** Gives each option of a parsed command its value from the environment or the file, unless it has a flag. */
    public static Settings apply(
            ParseResult parsed, Catalogue catalogue, Map<String, String> environment, Consumer<String> warn) {
        var game = new GameSources(catalogue, environment, parsed.matchedOptionValue(GameSources.FLAG, List.of()));
        var settings = new Settings(parsed, game);
        String variable = environment.getOrDefault(Variables.FILE, "");
        Path file = parsed.matchedOptionValue(FLAG, variable.isEmpty() ? null : Path.of(variable));
        if (file != null) {
            settings.layOver(SettingsFile.read(file, catalogue, game));
        }
        settings.layOver(Variables.read(environment, catalogue, warn));
        return settings;
    }

    /**
     * Prefixes an error about a value with the file's line or the variable that the value came from. The code that
     * checks values knows only flags, so this looks in the message for a flag's name, or else for the value itself.
     */
    public SetupException withOrigin(SetupException mistake) {
        String message = String.valueOf(mistake.getMessage());
        // What follows the semicolon is advice, which may name any flag.
        String problem = message.split("; ", 2)[0];
        String origins = origins(given -> mentions(problem, "--" + given.key()));
        if (origins.isEmpty() && !message.startsWith("--")) {
            origins = origins(given -> !(given.value() instanceof Number || given.value() instanceof Boolean)
                    && given.texts().stream().anyMatch(text -> mentions(problem, text.isEmpty() ? "''" : text)));
        }
        return origins.isEmpty() ? mistake : new SetupException(origins + ": " + message, mistake);
    }

    public GameSources game() {
        return game;
    }

    /** Whether anything is given for the game's own settings. */
    public boolean hasGameValues() {
        return !game.origins().isEmpty();
    }

    ParseResult parsed() {
        return parsed;
    }

    @Nullable
    Given given(OptionSpec option) {
        return applied.get(option);
    }

    /** The settings that were given, but belong to other commands. */
    List<Given> unused() {
        return unused;
    }

    private void layOver(List<Given> layer) {
        Map<OptionSpec, Given> seen = new LinkedHashMap<>();
        for (Given given : layer) {
            OptionSpec option = parsed.commandSpec().findOption("--" + given.key());
            Given alias = option == null ? null : seen.put(option, given);
            if (alias != null) {
                throw new SetupException(given.origin() + ": " + given.key() + " is another name for " + alias.key()
                        + ", which is set too; leave one out");
            }
            if (option == null) {
                unused.add(given);
            } else if (!parsed.hasMatchedOption(option)) {
                option.setValue(given.value());
                applied.put(option, given);
            }
        }
    }

    private String origins(Predicate<Given> isMeant) {
        return applied.values().stream().filter(isMeant).map(Given::origin).collect(Collectors.joining(" and "));
    }

    private static boolean mentions(String message, String word) {
        return Pattern.compile("(?<![\\w/-])" + Pattern.quote(word) + "(?![\\w/-]|\\.\\w)")
                .matcher(message)
                .find();
    }
}
