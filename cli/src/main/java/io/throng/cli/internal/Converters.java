package io.throng.cli.internal;

import io.throng.base.internal.text.Addresses;
import io.throng.base.internal.text.SetupException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Arrays;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine;
import picocli.CommandLine.TypeConversionException;

/** Reads the values of flags. */
final class Converters {
    private static final Pattern DURATION = Pattern.compile("(\\d{1,6}(?:\\.\\d+)?) ?(ms|s|m|h)");

    private Converters() {}

    static Duration duration(String text) {
        if (text.equals("0")) {
            return Duration.ZERO;
        }
        Matcher match = DURATION.matcher(text);
        if (!match.matches()) {
            throw new TypeConversionException(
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

    static InetSocketAddress address(String text) {
        return convertAddress(Addresses::parse, text);
    }

    private static InetSocketAddress convertAddress(Function<String, InetSocketAddress> parser, String text) {
        try {
            return parser.apply(text);
        } catch (SetupException e) {
            throw new TypeConversionException(e.getMessage());
        }
    }

    static <E> E choice(E[] choices, String text) {
        return Arrays.stream(choices)
                .filter(choice -> choice.toString().equalsIgnoreCase(text))
                .findFirst()
                .orElseThrow(
                        () -> new TypeConversionException("'" + text + "' is not one of " + Arrays.toString(choices)));
    }

    /** For an address whose host is looked up each time that it is used, and need not exist yet. */
    static final class Unresolved implements CommandLine.ITypeConverter<InetSocketAddress> {
        @Override
        public InetSocketAddress convert(String text) {
            return convertAddress(Addresses::unresolved, text);
        }
    }
}
