package io.throng.simulator.internal.editions;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one version of the game declares for a value. A <em>plain</em> value means the same in every version: a constant is its
 * name, and a record is a map from its components' names.
 */
public interface Form {
    /** A plain value that this version can hold. */
    Object draw(RandomGenerator random);

    /** What this version makes of another's plain value, or empty if it cannot hold it. */
    Optional<Object> hold(Object plain);

    /**
     * What the server, whose form this is, should have once a client has written {@code next} over {@code stored}. Whatever the client
     * reads as it did before stays as it was. The server must be able to hold {@code next}.
     */
    default Object merge(Form client, Object next, Object stored) {
        return client.hold(stored).equals(Optional.of(next))
                ? stored
                : hold(next).orElseThrow();
    }

    default Object toJava(Object plain) {
        return plain;
    }

    default Object toPlain(Object java) {
        return java;
    }

    record Range(int min, int max) implements Form {
        @Override
        public Object draw(RandomGenerator random) {
            return random.nextInt(min, max + 1);
        }

        @Override
        public Optional<Object> hold(Object plain) {
            return Optional.of(plain).filter(value -> (Integer) value >= min && (Integer) value <= max);
        }
    }

    record Text(int maxBytes) implements Form {
        @Override
        public Object draw(RandomGenerator random) {
            return Character.toString(random.nextInt('a', 'z' + 1)).repeat(random.nextInt(maxBytes + 1));
        }

        @Override
        public Optional<Object> hold(Object plain) {
            return Optional.of(plain).filter(value -> ((String) value).length() <= maxBytes);
        }
    }

    record Constants(List<Enum<?>> all, @Nullable Enum<?> fallback) implements Form {
        @Override
        public Object draw(RandomGenerator random) {
            return all.get(random.nextInt(all.size())).name();
        }

        @Override
        public Optional<Object> hold(Object plain) {
            return find(plain).or(() -> Optional.ofNullable(fallback)).map(Enum::name);
        }

        @Override
        public Object toJava(Object plain) {
            return find(plain).orElseThrow();
        }

        @Override
        public Object toPlain(Object java) {
            return ((Enum<?>) java).name();
        }

        Optional<Enum<?>> find(Object name) {
            return all.stream().filter(constant -> constant.name().equals(name)).findFirst();
        }
    }

    record ListOf(Form element, int max) implements Form {
        private static final Object TAKEN = new Object();

        @Override
        public Object draw(RandomGenerator random) {
            return Stream.generate(() -> element.draw(random))
                    .limit(random.nextInt(max + 1))
                    .toList();
        }

        @Override
        public Optional<Object> hold(Object plain) {
            List<?> given = (List<?>) plain;
            List<Object> held =
                    given.stream().flatMap(each -> element.hold(each).stream()).toList();
            return held.size() == given.size() && held.size() <= max ? Optional.of(held) : Optional.empty();
        }

        /** An element that looks unchanged is kept: first those that are in their places, and then those that have moved, in order. */
        @Override
        public Object merge(Form client, Object next, Object stored) {
            List<?> given = (List<?>) next;
            List<Object> left = new ArrayList<>((List<?>) stored);
            Object[] merged = new Object[given.size()];
            for (boolean mayMove : List.of(false, true)) {
                for (int i = 0; i < merged.length; i++) {
                    for (int from = 0; from < left.size() && merged[i] == null; from++) {
                        boolean isCandidate = mayMove || (from == i && left.size() == merged.length);
                        if (isCandidate
                                && ((ListOf) client)
                                        .element
                                        .hold(left.get(from))
                                        .equals(Optional.of(given.get(i)))
                                && !left.get(from).equals(TAKEN)) {
                            merged[i] = left.set(from, TAKEN);
                        }
                    }
                }
            }
            Arrays.setAll(
                    merged, i -> merged[i] == null ? element.hold(given.get(i)).orElseThrow() : merged[i]);
            return List.of(merged);
        }

        @Override
        public Object toJava(Object plain) {
            return ((List<?>) plain).stream().map(element::toJava).toList();
        }

        @Override
        public Object toPlain(Object java) {
            return ((List<?>) java).stream().map(element::toPlain).toList();
        }
    }

    /** A map to numbers, whose keys have a fallback. An entry with an unknown key is left out. */
    record Tally(Constants key, int max) implements Form {
        @Override
        public Object draw(RandomGenerator random) {
            Map<Object, Object> drawn = new LinkedHashMap<>();
            for (int puts = random.nextInt(max + 1); puts > 0; puts--) {
                drawn.put(key.draw(random), random.nextInt());
            }
            return drawn;
        }

        @Override
        public Optional<Object> hold(Object plain) {
            Map<Object, Object> held = new LinkedHashMap<>((Map<?, ?>) plain);
            held.keySet().removeIf(name -> key.find(name).isEmpty());
            return held.size() <= max ? Optional.of(held) : Optional.empty();
        }

        @Override
        public Object toJava(Object plain) {
            return withKeys(plain, key::toJava);
        }

        @Override
        public Object toPlain(Object java) {
            return withKeys(java, key::toPlain);
        }

        private static Object withKeys(Object map, Function<Object, Object> change) {
            Map<Object, Object> changed = new LinkedHashMap<>();
            ((Map<?, ?>) map).forEach((name, count) -> changed.put(change.apply(name), count));
            return changed;
        }
    }
}
