package io.throng.model;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.security.MessageDigest;
import org.jspecify.annotations.Nullable;

/**
 * A {@link GameMode#defaultSettings setting}, such as a password, that Throng never prints. Its {@link #toString} hides it too, so
 * the record that holds it is safe to log.
 */
public final class Secret {
    private final String text;

    private Secret(String text) {
        this.text = text;
    }

    public static Secret of(String text) {
        return new Secret(requireNonNull(text, "text"));
    }

    public String reveal() {
        return text;
    }

    /** Compares in constant time, so that it is safe for checking a password that a player has sent. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Secret that && MessageDigest.isEqual(text.getBytes(UTF_8), that.text.getBytes(UTF_8));
    }

    /** The same for every secret, since a hash that reached a log would help to guess the text. */
    @Override
    public int hashCode() {
        return 0;
    }

    @Override
    public String toString() {
        return "(secret)";
    }
}
