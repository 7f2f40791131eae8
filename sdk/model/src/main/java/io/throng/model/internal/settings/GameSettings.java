package io.throng.model.internal.settings;

import io.throng.base.internal.text.Escapes;
import io.throng.base.internal.text.SetupException;
import io.throng.model.GameMode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What has been given for a game's own settings, which {@link #bind} turns into the game's record. Immutable. */
public final class GameSettings {
    public static final GameSettings NONE = new GameSettings(null, List.of());

    /** {@code game.jar} and {@code THRONG_GAME_MODE} are Throng's own. */
    private static final List<String> RESERVED = List.of("jar", "mode");

    /**
     * @param texts as {@link TextField#parse} takes them
     * @param origin a file and line, a variable's name or a flag
     */
    private record Given(String key, List<String> texts, String origin) {}

    private final @Nullable Record whole;

    /** A later entry overrides an earlier one with the same key. */
    private final List<Given> given;

    private GameSettings(@Nullable Record whole, List<Given> given) {
        this.whole = whole;
        this.given = given;
    }

    /** A record that replaces the game's defaults. */
    public static GameSettings of(Record whole) {
        return new GameSettings(whole, List.of());
    }

    public GameSettings with(String key, List<String> texts, String origin) {
        List<Given> more = new ArrayList<>(given);
        more.add(new Given(key, List.copyOf(texts), origin));
        return new GameSettings(whole, more);
    }

    /** Adds the values of a repeated flag, each of which is {@code KEY=VALUE}. A list's key comes once for each element. */
    public GameSettings withFlags(String flag, List<String> assignments) {
        Map<String, List<String>> byKey = new LinkedHashMap<>();
        for (String assignment : assignments) {
            String[] parts = assignment.split("=", 2);
            if (parts.length < 2 || parts[0].isEmpty()) {
                // The text is not repeated, since it may be a secret.
                throw new SetupException(flag + " has no KEY= before its value; write " + flag + " KEY=VALUE");
            }
            List<String> texts = byKey.computeIfAbsent(parts[0], unused -> new ArrayList<>());
            if (!parts[1].isEmpty()) {
                texts.add(parts[1]);
            }
        }
        GameSettings all = this;
        for (Map.Entry<String, List<String>> entry : byKey.entrySet()) {
            all = all.with(entry.getKey(), entry.getValue(), flag);
        }
        return all;
    }

    /** By key, where the value in effect came from, for each setting that was given. */
    public Map<String, String> origins() {
        Map<String, String> origins = new LinkedHashMap<>();
        given.forEach(each -> origins.put(each.key, each.origin));
        return origins;
    }

    /** The settings that a game declares, by key and in its record's order. */
    public static Map<String, TextField> fieldsOf(GameMode game) {
        return defaultsOf(game).map(GameSettings::fieldsOf).orElse(Map.of());
    }

    /**
     * The game's record with these values in it, or empty if the game declares no settings.
     *
     * @throws SetupException naming the key and its origin, if a value is unknown, malformed or refused by the record
     */
    public Optional<Record> bind(GameMode game) {
        Optional<Record> defaults = defaultsOf(game);
        if (whole != null && defaults.filter(whole.getClass()::isInstance).isEmpty()) {
            throw new SetupException("the game's settings are given as a "
                    + whole.getClass().getName() + ", but "
                    + defaults.map(own -> "it declares a " + own.getClass().getName() + "; give one of those")
                            .orElse("it declares none; override GameMode.defaultSettings"));
        }
        Map<String, TextField> fields = defaults.map(GameSettings::fieldsOf).orElse(Map.of());
        Map<String, Object> values = new LinkedHashMap<>();
        given.forEach(each -> values.put(each.key, parse(each, fields)));
        return defaults.map(own -> create(whole == null ? own : whole, values));
    }

    private static Optional<Record> defaultsOf(GameMode game) {
        try {
            return game.defaultSettings().map(Record.class::cast);
        } catch (RuntimeException | LinkageError e) {
            throw new SetupException("the game did not start: GameMode.defaultSettings threw " + Escapes.line(e), e);
        }
    }

    private static Map<String, TextField> fieldsOf(Record defaults) {
        Map<String, TextField> fields = new LinkedHashMap<>();
        for (TextField field : TextRecord.of(defaults.getClass()).fields()) {
            String name = defaults.getClass().getSimpleName() + "." + field.name();
            if (!field.key().matches("[a-z0-9-]+")) {
                throw new SetupException(name + " cannot be a variable's name; use only ASCII letters and digits");
            }
            if (RESERVED.contains(field.key()) || fields.put(field.key(), field) != null) {
                throw new SetupException(
                        name + " would be the setting game." + field.key() + ", which is taken; rename it");
            }
        }
        return fields;
    }

    private static Object parse(Given given, Map<String, TextField> fields) {
        String subject = given.origin + ": game." + given.key + " ";
        TextField field = fields.get(given.key);
        if (field == null) {
            throw new SetupException(subject + "is not a setting; the game has "
                    + (fields.isEmpty() ? "none" : String.join(", ", fields.keySet())));
        }
        try {
            return field.parse(given.texts);
        } catch (SetupException e) {
            throw new SetupException(subject + e.getMessage(), e);
        }
    }

    private Record create(Record base, Map<String, Object> values) {
        for (TextField field : TextRecord.of(base.getClass()).fields()) {
            if (field.valueIn(base) == null && !values.containsKey(field.key())) {
                throw new SetupException("game." + field.key() + " is not set, and has no default; give it a value");
            }
        }
        try {
            return overlay(base, values);
        } catch (SetupException e) {
            Map<String, String> origins = origins();
            List<String> keys = culprits(base, values, String.valueOf(e.getMessage()));
            throw new SetupException(
                    keys.stream().map(origins::get).distinct().collect(Collectors.joining(" and "))
                            + ": the game refuses "
                            + keys.stream().map(key -> "game." + key).collect(Collectors.joining(" with ")) + ": "
                            + e.getMessage(),
                    e);
        }
    }

    /**
     * The keys that the record's constructor objects to. A constructor does not say which those are, so this leaves out each value
     * in turn, and keeps it only if the refusal then changes.
     */
    private static List<String> culprits(Record base, Map<String, Object> values, String refusal) {
        Map<String, Object> needed = new LinkedHashMap<>(values);
        for (String key : values.keySet()) {
            Map<String, Object> fewer = new LinkedHashMap<>(needed);
            fewer.remove(key);
            if (refusalOf(base, fewer).equals(Optional.of(refusal))) {
                needed = fewer;
            }
        }
        return List.copyOf(needed.keySet());
    }

    private static Optional<String> refusalOf(Record base, Map<String, Object> values) {
        try {
            var unused = overlay(base, values);
            return Optional.empty();
        } catch (SetupException e) {
            return Optional.ofNullable(e.getMessage());
        }
    }

    private static Record overlay(Record base, Map<String, Object> values) {
        return TextRecord.of(base.getClass())
                .create(field -> values.containsKey(field.key()) ? values.get(field.key()) : field.valueIn(base));
    }
}
