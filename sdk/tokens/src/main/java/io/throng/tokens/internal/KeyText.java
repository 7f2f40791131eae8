package io.throng.tokens.internal;

import io.throng.base.internal.text.SetupException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The text of a key file: a key in Base64 on each line. The first mints, and all are accepted. */
public final class KeyText {
    private static final int MAX_KEYS = 4;

    /** A comment, and what is invisible around a key: blanks, and marks that an editor or a chat program leaves. */
    private static final Pattern PADDING =
            Pattern.compile("^[\\p{javaWhitespace}\\p{Cf}]+|[\\p{javaWhitespace}\\p{Cf}]*(#.*)?$");

    private KeyText() {}

    /** Errors name {@code source} and never quote the text, which is secret. */
    public static List<byte[]> parse(String text, String source) {
        List<byte[]> keys = new ArrayList<>();
        List<String> lines = text.lines().toList();
        for (int i = 0; i < lines.size(); i++) {
            String line = PADDING.matcher(lines.get(i)).replaceAll("");
            if (line.matches("[A-Za-z0-9+/]{43}=?")) {
                keys.add(Base64.getDecoder().decode(line));
            } else if (!line.isEmpty()) {
                throw new SetupException("line " + (i + 1) + " of " + source
                        + " is not a key, which is 32 bytes in Base64; restore it, or use a new key file");
            }
        }
        if (keys.isEmpty() || keys.size() > MAX_KEYS) {
            throw new SetupException(source + " holds " + keys.size() + " keys; it needs 1 to " + MAX_KEYS);
        }
        return keys;
    }

    static String format(List<byte[]> keys) {
        return keys.stream()
                .map(key -> Base64.getEncoder().encodeToString(key) + "\n")
                .collect(Collectors.joining());
    }
}
