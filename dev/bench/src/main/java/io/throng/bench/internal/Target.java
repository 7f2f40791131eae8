package io.throng.bench.internal;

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

    /** By the median, except that what should never happen must not have in any run. What was not measured misses. */
    boolean isMissedBy(Samples samples) {
        double judged = equals(ZERO) ? samples.max() : samples.median();
        return !equals(NONE) && !(judged >= least && judged <= most);
    }

    String text() {
        if (equals(NONE) || equals(ZERO)) {
            return equals(ZERO) ? "0" : "";
        }
        return Double.isFinite(least) ? "≥ " + Samples.text(least) : "≤ " + Samples.text(most);
    }
}
