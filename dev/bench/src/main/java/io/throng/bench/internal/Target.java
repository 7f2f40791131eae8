package io.throng.bench.internal;

import io.throng.loadtest.internal.report.Text;

/** The range that a figure should be in. */
record Target(double least, double most) {
    static final Target NONE = new Target(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);
    static final Target ZERO = new Target(0, 0);

    static Target atLeast(double least) {
        return new Target(least, Double.POSITIVE_INFINITY);
    }

    static Target atMost(double most) {
        return new Target(Double.NEGATIVE_INFINITY, most);
    }

    /** Compares the median, except that a target of zero must hold in every run. A figure that was not measured misses. */
    boolean isMissedBy(Samples samples) {
        double value = equals(ZERO) ? samples.max() : samples.median();
        return !equals(NONE) && !(value >= least && value <= most);
    }

    String text() {
        if (equals(NONE) || equals(ZERO)) {
            return equals(ZERO) ? "0" : "";
        }
        return Double.isFinite(least) ? "≥ " + Text.number(least) : "≤ " + Text.number(most);
    }
}
