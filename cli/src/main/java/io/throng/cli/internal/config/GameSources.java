package io.throng.cli.internal.config;

import io.throng.base.internal.text.SetupException;
import io.throng.model.GameMode;
import io.throng.model.internal.settings.GameSettings;
import io.throng.model.internal.settings.TextField;
import io.throng.toml.internal.Node;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * What the file, the environment and the flags give for the game's own settings. Only the game knows their keys and types, so
 * they are kept unread until it is loaded. A gateway never reads them.
 */
public final class GameSources {
    public static final String FLAG = "--set";

    static final String TABLE = "game";

    /** TOML does not let {@code game} be both a path and a table, so the table has this key for the path. */
    static final String JAR = "jar";

    private static final String VARIABLE_PREFIX = Catalogue.variableOf(TABLE + "-");

    private record Entry(Node node, Path file) {}

    private final Catalogue catalogue;
    private final Map<String, Entry> entries = new LinkedHashMap<>();
    private final Map<String, String> variables = new TreeMap<>();
    private final List<String> flags;

    GameSources(Catalogue catalogue, Map<String, String> environment, List<String> flags) {
        this.catalogue = catalogue;
        this.flags = flags;
        List<String> own = catalogue.keys().stream().map(Catalogue::variableOf).toList();
        environment.forEach((variable, text) -> {
            if (isGameVariable(variable) && !own.contains(variable) && !text.isEmpty()) {
                variables.put(variable, text);
            }
        });
    }

    static boolean isGameVariable(String variable) {
        return variable.startsWith(VARIABLE_PREFIX);
    }

    void add(String key, Node node, Path file) {
        entries.put(key, new Entry(node, file));
    }

    /** Where each value was given, by its name there, for a listing that has no game to read them with. */
    Map<String, String> origins() {
        Map<String, String> origins = new LinkedHashMap<>();
        entries.values().forEach(entry -> origins.put(entry.node.path(), entry.node.place()));
        variables.keySet().forEach(variable -> origins.put(variable, variable));
        if (!flags.isEmpty()) {
            origins.put(FLAG, FLAG);
        }
        return origins;
    }

    /** Reads every source as this game's settings. A flag overrides a variable, which overrides the file. */
    public GameSettings readFor(GameMode game, Consumer<String> warn) {
        Map<String, TextField> fields = GameSettings.fieldsOf(game);
        GameSettings all = GameSettings.NONE;
        for (Map.Entry<String, Entry> entry : entries.entrySet()) {
            Node node = entry.getValue().node;
            TextField field = fields.get(entry.getKey());
            if (field == null) {
                throw node.mistake(
                        catalogue.find(entry.getKey()) == null
                                ? unknown(entry.getKey(), fields)
                                : "is not one of the game's settings, but one of Throng's; move it above [game]");
            }
            all = all.with(field.key(), textsOf(node, field, entry.getValue().file), node.place());
        }
        for (Map.Entry<String, String> entry : variables.entrySet()) {
            String variable = entry.getKey();
            String key = Catalogue.asKey(variable.substring(VARIABLE_PREFIX.length()));
            TextField field = fields.get(key);
            if (fields.isEmpty()) {
                // Such a game may read the variable itself.
                warn.accept(variable + " is ignored, since the game declares no settings");
            } else if (field == null) {
                throw new SetupException(variable + " is not a setting; the nearest is "
                        + Catalogue.variableOf(TABLE + "-" + Catalogue.nearest(key, fields.keySet())));
            } else {
                all = all.with(key, Variables.textsOf(entry.getValue(), field.isList()), variable);
            }
        }
        all = all.withFlags(FLAG, flags);
        for (String key : all.origins().keySet()) {
            if (!fields.containsKey(key)) {
                throw new SetupException(FLAG + ": " + TABLE + "." + key + " " + unknown(key, fields));
            }
        }
        return all;
    }

    private static String unknown(String key, Map<String, TextField> fields) {
        return fields.isEmpty()
                ? "is not a setting, since the game declares none; check which game is named, or leave it out"
                : "is not a setting; the nearest is " + Catalogue.nearest(key, fields.keySet());
    }

    private static List<String> textsOf(Node node, TextField field, Path file) {
        List<Node> values = field.isList() && node.json().isArray() ? node.list() : List.of(node);
        for (Node value : values) {
            // The usual message would show the value.
            if (field.isSecret() && !value.json().isTextual()) {
                throw value.mistake("is not text; write it in quotes");
            }
        }
        return values.stream()
                .map(value -> SettingsFile.asFlag(value, field.type(), file))
                .toList();
    }
}
