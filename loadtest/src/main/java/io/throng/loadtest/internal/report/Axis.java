package io.throng.loadtest.internal.report;

import java.util.ArrayList;
import java.util.List;

/** A linear scale from zero to {@code end}, with labelled ticks. */
record Axis(double end, List<Tick> ticks) {
    record Tick(double value, String label) {}

    /** Reaches {@code largest} in at most five round steps. */
    static Axis upTo(double largest) {
        double reach = largest > 0 ? largest : 1;
        double magnitude = Math.pow(10, Math.floor(Math.log10(reach / 5)));
        double least = reach / 5 / magnitude;
        double step = magnitude * (least <= 1 ? 1 : least <= 2 ? 2 : least <= 5 ? 5 : 10);
        int steps = (int) Math.ceil(reach / step);
        List<Tick> ticks = new ArrayList<>();
        for (int i = 0; i <= steps; i++) {
            ticks.add(new Tick(i * step, Text.number(i * step)));
        }
        return new Axis(steps * step, ticks);
    }

    /** A percentile axis counted in nines, which gives the tail as much room as the body: 1 is 90%, and 2 is 99%. */
    static Axis nines(int nines) {
        List<Tick> ticks = new ArrayList<>();
        for (int i = 0; i <= nines; i++) {
            String label =
                    switch (i) {
                        case 0 -> "0%";
                        case 1 -> "90%";
                        case 2 -> "99%";
                        default -> "99." + "9".repeat(i - 2) + "%";
                    };
            ticks.add(new Tick(i, label));
        }
        return new Axis(nines, ticks);
    }
}
