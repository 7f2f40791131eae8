package io.throng.cli.internal.config;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Reads settings from the environment. An empty variable counts as not set. */
final class Variables {
    static final String FILE = "THRONG_CONFIG";

    private static final int MAX_TYPO_EDITS = 2;

    private Variables() {}

    /** Other software may set variables that start with THRONG_, so an unknown variable causes a warning at most. */
    static List<Given> read(Map<String, String> environment, Catalogue catalogue, Consumer<String> warn) {
        List<Given> found = new ArrayList<>();
        for (String key : catalogue.keys()) {
            String variable = Catalogue.variableOf(key);
            String text = environment.getOrDefault(variable, "");
            if (!text.isEmpty()) {
                List<String> texts =
                        textsOf(text, requireNonNull(catalogue.find(key)).isMultiValue());
                found.add(catalogue.read(key, texts, variable));
            }
        }
        for (String variable : environment.keySet()) {
            if (variable.startsWith("THRONG_") && !variable.equals(FILE) && !GameSources.isGameVariable(variable)) {
                String nearest = Catalogue.variableOf(catalogue.nearest(variable.substring("THRONG_".length())));
                if (!nearest.equals(variable) && Catalogue.edits(nearest, variable) <= MAX_TYPO_EDITS) {
                    warn.accept(variable + " is not a setting, and is ignored; the nearest is " + nearest);
                }
            }
        }
        return found;
    }

    static List<String> textsOf(String text, boolean isList) {
        return isList ? Stream.of(text.split(",", -1)).map(String::strip).toList() : List.of(text);
    }
}
