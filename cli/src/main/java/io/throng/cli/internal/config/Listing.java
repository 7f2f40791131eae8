package io.throng.cli.internal.config;

import io.throng.base.internal.text.Escapes;
import io.throng.model.internal.settings.GameSettings;
import io.throng.model.internal.settings.TextField;
import io.throng.model.internal.settings.TextRecord;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import picocli.CommandLine.Model.OptionSpec;

/**
 * Writes the settings in effect as a TOML file that reproduces them. This is safe to print, since Throng's secrets are in key
 * files, and a game's are left out.
 */
public final class Listing {
    private Listing() {}

    /**
     * @param profileValues by key, the value that the profile gives to a setting that is not set
     * @param game empty if the command has loaded no game
     */
    public static List<String> of(
            Settings settings, Catalogue catalogue, Map<String, Number> profileValues, Optional<LoadedGame> game) {
        List<String> table = new ArrayList<>();
        game.ifPresent(loaded -> loaded.values().ifPresent(values -> addGame(table, values, loaded.settings())));
        List<String> top = new ArrayList<>();
        List<String> jar = new ArrayList<>();
        for (OptionSpec option : settings.parsed().commandSpec().options()) {
            String flag = Catalogue.keysOf(option).get(0);
            if (catalogue.find(flag) == null) {
                continue;
            }
            boolean isInTable = flag.equals(GameSources.TABLE) && !table.isEmpty();
            String key = isInTable ? GameSources.JAR : flag;
            List<String> lines = isInTable ? jar : top;
            Given given = settings.given(option);
            Object value = option.getValue();
            value = SettingsFile.isOff(key, String.valueOf(value)) ? SettingsFile.OFF.toString() : value;
            if (value == null) {
                lines.add(
                        profileValues.containsKey(key)
                                ? line("# " + key + " = " + profileValues.get(key), "from the profile")
                                : "# " + key + " is not set");
            } else if (given != null) {
                lines.add(line(key + " = " + toml(value, given.texts()), given.origin()));
            } else if (settings.parsed().hasMatchedOption(option)) {
                lines.add(line(key + " = " + toml(value, option.originalStringValues()), "--" + flag));
            } else {
                String text = option.defaultValue() == null ? value.toString() : option.defaultValue();
                lines.add(line(key + " = " + toml(value, List.of(text)), "default"));
            }
        }
        settings.unused().forEach(given -> top.add(unused(given.key(), given.origin())));
        if (game.isEmpty()) {
            settings.game().origins().forEach((name, origin) -> top.add(unused(name, origin)));
        }
        if (!table.isEmpty()) {
            top.addAll(List.of("", "[" + GameSources.TABLE + "]"));
            top.addAll(jar);
            top.addAll(table);
        }
        return top;
    }

    private static void addGame(List<String> lines, Record values, GameSettings given) {
        Map<String, String> origins = given.origins();
        for (TextField field : TextRecord.of(values.getClass()).fields()) {
            String key = field.key();
            List<String> texts = field.format(values).stream()
                    .map(text -> field.isQuoted() ? quote(text) : text)
                    .toList();
            String entry;
            if (texts.isEmpty() && !field.isList()) {
                entry = "# " + key + " is not set";
            } else if (field.isSecret()) {
                entry = "# " + key + " is secret";
            } else {
                entry = key + " = " + (field.isList() ? "[" + String.join(", ", texts) + "]" : texts.get(0));
            }
            lines.add(line(entry, origins.getOrDefault(key, "default")));
        }
    }

    private static String unused(String name, String origin) {
        return line("# " + Escapes.line(name) + " is for another command", origin);
    }

    private static String toml(Object value, List<String> texts) {
        if (value instanceof Collection<?> values) {
            return values.stream()
                    .map(each -> toml(
                            each,
                            List.of(
                                    each instanceof InetSocketAddress address
                                            ? address.getHostString() + ":" + address.getPort()
                                            : each.toString())))
                    .collect(Collectors.joining(", ", "[", "]"));
        }
        if (value instanceof Number || value instanceof Boolean) {
            return value.toString();
        }
        return quote(value instanceof Path path ? path.toAbsolutePath().toString() : texts.get(texts.size() - 1));
    }

    private static String quote(String text) {
        return text.codePoints().mapToObj(Listing::escape).collect(Collectors.joining("", "\"", "\""));
    }

    /**
     * Escapes all but ASCII, which survives every terminal's encoding. A JSON escaper would write surrogate pairs,
     * which TOML forbids.
     */
    private static String escape(int character) {
        if (character == '"' || character == '\\') {
            return "\\" + Character.toString(character);
        }
        if (character >= ' ' && character <= '~') {
            return Character.toString(character);
        }
        return String.format(character > 0xFFFF ? "\\U%08X" : "\\u%04X", character);
    }

    private static String line(String entry, String origin) {
        return String.format("%-48s # %s", entry, origin.replaceAll("\\p{Cc}", "?"));
    }
}
