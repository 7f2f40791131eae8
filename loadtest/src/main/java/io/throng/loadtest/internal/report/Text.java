package io.throng.loadtest.internal.report;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Locale;

/** Formats values for people, the same in every locale. */
public final class Text {
    static final String NOT_MEASURED = "n/a";

    private static final MathContext THREE_DIGITS = new MathContext(3);

    private Text() {}

    /** Three significant digits, or the whole part if that has more. */
    public static String number(double value) {
        if (!Double.isFinite(value)) {
            return NOT_MEASURED;
        }
        return Math.abs(value) >= 999.5
                ? count(Math.round(value))
                : BigDecimal.valueOf(value)
                        .round(THREE_DIGITS)
                        .stripTrailingZeros()
                        .toPlainString();
    }

    static String number(double value, String unit) {
        return Double.isFinite(value) ? number(value) + " " + unit : NOT_MEASURED;
    }

    static String count(long value) {
        return String.format(Locale.ROOT, "%,d", value);
    }

    /** In full, and without an exponent. */
    static String setting(Object value) {
        if (value instanceof Double number) {
            return Double.isFinite(number)
                    ? BigDecimal.valueOf(number).stripTrailingZeros().toPlainString()
                    : NOT_MEASURED;
        }
        return String.valueOf(value);
    }

    /** Rounded down, so that only a whole share reads as 100%. */
    static String percent(double share) {
        return Double.isFinite(share)
                ? BigDecimal.valueOf(share).movePointRight(2).setScale(1, RoundingMode.DOWN) + "%"
                : NOT_MEASURED;
    }

    /** Without the characters that a terminal would act on. */
    static String printable(String text) {
        return text.replaceAll("[\\p{Cc}\\p{Cf}\\p{Cs}\\p{Zl}\\p{Zp}]", " ");
    }

    /** Safe as the content of an element or of a quoted attribute. */
    static String html(String text) {
        return printable(text)
                .replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\"", "&quot;")
                .replace("'", "&#39;");
    }
}
