package io.throng.base.internal.text;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Times as settings give them: a number and a unit, such as {@code 50ms}. */
public final class Durations {
    private static final Pattern DURATION = Pattern.compile("(\\d{1,6}(?:\\.\\d+)?) ?(ms|s|m|h)");

    private Durations() {}

    public static Duration parse(String text) {
        if (text.equals("0")) {
            return Duration.ZERO;
        }
        Matcher match = DURATION.matcher(text);
        if (!match.matches()) {
            throw new SetupException(
                    "'" + text + "' is not a time; write a number and a unit, such as 50ms, 30s, 5m or 1h");
        }
        double unitNs =
                switch (match.group(2)) {
                    case "ms" -> 1e6;
                    case "s" -> 1e9;
                    case "m" -> 60e9;
                    default -> 3600e9;
                };
        return Duration.ofNanos(Math.round(Double.parseDouble(match.group(1)) * unitNs));
    }

    /** Writes whole hours and minutes as such, and anything else in seconds. */
    public static String format(Duration time) {
        long seconds = time.toSeconds();
        if (seconds != 0 && time.toNanosPart() == 0 && seconds % 60 == 0) {
            return seconds % 3600 == 0 ? seconds / 3600 + "h" : seconds / 60 + "m";
        }
        BigDecimal exact = BigDecimal.valueOf(seconds).add(BigDecimal.valueOf(time.toNanosPart(), 9));
        return exact.stripTrailingZeros().toPlainString() + "s";
    }
}
