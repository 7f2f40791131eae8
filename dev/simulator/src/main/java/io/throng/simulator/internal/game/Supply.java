package io.throng.simulator.internal.game;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;

/** Where new values come from. */
public final class Supply {
    /** How many characters at the start of a {@link #text} tell it from every other. */
    public static final int TAG_CHARS = 8;

    /** Tags are far apart, so that one cut short by the end of a segment is not mistaken for another. */
    private static final long TAG_STRIDE = 1_345_325_471;

    private static final long TAGS = 36L * 36 * 36 * 36 * 36 * 36;

    static final int NAME_CHARS = 24;

    final RandomGenerator random;
    private final Supplier<Optional<Crate>> crates;
    private int texts;

    /** {@code crates} picks one of the server's. */
    public Supply(RandomGenerator random, Supplier<Optional<Crate>> crates) {
        this.random = random;
        this.crates = crates;
    }

    /** A new ASCII string. Most are short, and a few are up to {@code maxChars}. */
    public String text(int maxChars) {
        int padding = random.nextInt(random.nextInt(40) == 0 ? maxChars - TAG_CHARS : 12);
        var text = new StringBuilder("$").append(Long.toString(TAGS + texts++ * TAG_STRIDE % TAGS, 36));
        for (int i = 0; i < padding; i++) {
            text.append((char) random.nextInt('a', 'z' + 1));
        }
        return text.toString();
    }

    /** Finds every {@link #text} in a variable's value. */
    public static void forEachText(Object value, Consumer<String> action) {
        if (value instanceof String text && text.startsWith("$")) {
            action.accept(text);
        } else if (value instanceof Collection<?> parts) {
            parts.forEach(part -> forEachText(part, action));
        } else if (value instanceof Map.Entry<?, ?> entry) {
            forEachText(List.of(entry.getKey(), entry.getValue()), action);
        } else if (value instanceof Dossier dossier) {
            forEachText(List.of(dossier.aliases(), dossier.notes().values()), action);
        }
    }

    /** A new string that is short enough for the background. */
    String name() {
        return text(NAME_CHARS);
    }

    UUID uuid() {
        return new UUID(random.nextLong(), random.nextLong());
    }

    Optional<Crate> crate() {
        return crates.get();
    }
}
