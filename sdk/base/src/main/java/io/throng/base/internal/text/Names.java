package io.throng.base.internal.text;

import java.util.Locale;

/** Names as users read them. */
public final class Names {
    private Names() {}

    /** For example, {@code OWNER_ONLY} is {@code owner-only}. */
    public static String label(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
