package io.throng.cli.internal.config;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import picocli.CommandLine.Model.OptionSpec;

/**
 * Writes the settings in effect as a TOML file that reproduces them. This is safe to print, since secrets are in key
 * files and never in settings.
 */
public final class Listing {
    private Listing() {}

    /** @param profileValues by key, the value that the profile gives to a setting that is not set */
    public static List<String> of(Settings settings, Catalogue catalogue, Map<String, Number> profileValues) {
        List<String> lines = new ArrayList<>();
        for (OptionSpec option : settings.parsed().commandSpec().options()) {
            String key = Catalogue.keysOf(option).get(0);
            if (catalogue.find(key) == null) {
                continue;
            }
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
                lines.add(line(key + " = " + toml(value, option.originalStringValues()), "--" + key));
            } else {
                String text = option.defaultValue() == null ? value.toString() : option.defaultValue();
                lines.add(line(key + " = " + toml(value, List.of(text)), "default"));
            }
        }
        settings.unused()
                .forEach(given -> lines.add(line("# " + given.key() + " is for another command", given.origin())));
        return lines;
    }

    private static String toml(Object value, List<String> texts) {
        if (value instanceof Collection<?> values) {
            return values.stream()
                    .map(each -> toml(each, List.of(each.toString())))
                    .collect(Collectors.joining(", ", "[", "]"));
        }
        if (value instanceof Number || value instanceof Boolean) {
            return value.toString();
        }
        String text = value instanceof Path path ? path.toAbsolutePath().toString() : texts.get(texts.size() - 1);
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
