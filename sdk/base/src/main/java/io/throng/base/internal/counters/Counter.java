package io.throng.base.internal.counters;

import java.util.Locale;

/** One reason for which something is refused, dropped or retried. Each module lists its own in an enum. */
public interface Counter {
    String name();

    /** The name in logs, metrics and reports. */
    default String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
