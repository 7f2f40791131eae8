package io.throng.bench.internal;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Locale;

/** One figure's value in each round. NaN is a round that gave none. */
record Samples(List<Double> values) {

    double median() {
        double[] sorted = sorted();
        return sorted.length == 0 ? Double.NaN : (sorted[sorted.length / 2] + sorted[(sorted.length - 1) / 2]) / 2;
    }

    double max() {
        return values.stream().mapToDouble(Double::doubleValue).max().orElse(Double.NaN);
    }

    /** The median, with the range if that reads differently. */
    String describe() {
        double[] sorted = sorted();
        if (sorted.length == 0) {
            return "none";
        }
        String least = text(sorted[0]);
        String most = text(sorted[sorted.length - 1]);
        String missing =
                sorted.length < values.size() ? ", in " + sorted.length + " of " + values.size() + " runs" : "";
        return text(median()) + (least.equals(most) ? "" : " (" + least + " to " + most + ")") + missing;
    }

    /** Three significant digits, or all of a whole number. */
    static String text(double value) {
        return Math.abs(value) >= 1000
                ? String.format(Locale.ROOT, "%,.0f", value)
                : BigDecimal.valueOf(value)
                        .round(new MathContext(3))
                        .stripTrailingZeros()
                        .toPlainString();
    }

    private double[] sorted() {
        return values.stream()
                .mapToDouble(Double::doubleValue)
                .filter(Double::isFinite)
                .sorted()
                .toArray();
    }
}
