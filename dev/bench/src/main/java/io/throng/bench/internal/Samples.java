package io.throng.bench.internal;

import io.throng.loadtest.internal.report.Text;
import java.util.List;

/** One figure's value in each round. NaN is a round that gave none. */
record Samples(List<Double> values) {

    double median() {
        double[] sorted = sorted();
        return sorted.length == 0 ? Double.NaN : (sorted[sorted.length / 2] + sorted[(sorted.length - 1) / 2]) / 2;
    }

    double max() {
        return values.stream().mapToDouble(Double::doubleValue).max().orElse(Double.NaN);
    }

    /** The median, followed by the range unless both its ends print alike. */
    String describe() {
        double[] sorted = sorted();
        if (sorted.length == 0) {
            return "none";
        }
        String least = Text.number(sorted[0]);
        String most = Text.number(sorted[sorted.length - 1]);
        String missing =
                sorted.length < values.size() ? ", in " + sorted.length + " of " + values.size() + " runs" : "";
        return Text.number(median()) + (least.equals(most) ? "" : " (" + least + " to " + most + ")") + missing;
    }

    private double[] sorted() {
        return values.stream()
                .mapToDouble(Double::doubleValue)
                .filter(Double::isFinite)
                .sorted()
                .toArray();
    }
}
