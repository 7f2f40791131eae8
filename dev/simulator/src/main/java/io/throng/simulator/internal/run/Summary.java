package io.throng.simulator.internal.run;

import io.throng.simulator.internal.stage.Counts;
import io.throng.simulator.internal.stage.Violation;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** What a batch of seeds came to, in words. */
public final class Summary {
    private static final int LINE_CHARS = 100;

    private final Counts counts = new Counts();
    private int seeds;
    private int failures;
    private long simulatedNs;
    private long fingerprint;

    public void add(Outcome outcome) {
        seeds++;
        failures += outcome.failure().isPresent() ? 1 : 0;
        simulatedNs += outcome.simulatedNs();
        fingerprint = 31 * fingerprint + outcome.fingerprint();
        counts.addAll(outcome.counts());
    }

    public int seeds() {
        return seeds;
    }

    public int failures() {
        return failures;
    }

    /** The actions, faults and checks that no seed has exercised. */
    public List<String> neverExercised() {
        return Stream.of(Counts.Section.values())
                .flatMap(section -> counts.of(section).entrySet().stream())
                .filter(count -> count.getValue() == 0)
                .map(Map.Entry::getKey)
                .toList();
    }

    /** What went wrong with a seed, and the command that repeats it. Empty if nothing did. */
    public static String complaint(Outcome outcome) {
        return outcome.failure()
                .map(failure -> String.format(
                        Locale.ROOT,
                        "Seed %d failed at %.3f s (%s)%n  %s%n  Repeat it with: scripts/simulate --seeds 1 --first-seed %d%n",
                        outcome.seed(),
                        outcome.simulatedNs() / 1e9,
                        outcome.setup(),
                        describe(failure),
                        outcome.seed()))
                .orElse("");
    }

    public String text() {
        var text = new StringBuilder();
        for (Counts.Section section : Counts.Section.values()) {
            List<String> items = counts.of(section).entrySet().stream()
                    .map(count -> count.getKey() + " " + count.getValue())
                    .toList();
            text.append(paragraph(
                    section.name().charAt(0) + section.name().substring(1).toLowerCase(Locale.ROOT), items));
        }
        if (!neverExercised().isEmpty()) {
            text.append(paragraph("Never exercised", neverExercised()));
        }
        return text
                + String.format(
                        Locale.ROOT,
                        "%d of %d seeds passed, in %d simulated seconds. Fingerprint %016x.%n",
                        seeds - failures,
                        seeds,
                        simulatedNs / 1_000_000_000,
                        fingerprint);
    }

    private static String describe(Throwable failure) {
        if (failure instanceof Violation) {
            return String.valueOf(failure.getMessage());
        }
        var trace = new StringWriter();
        failure.printStackTrace(new PrintWriter(trace));
        return "exception: " + trace.toString().strip();
    }

    private static String paragraph(String heading, List<String> items) {
        var text = new StringBuilder(heading).append(':');
        int used = LINE_CHARS;
        for (int i = 0; i < items.size(); i++) {
            String item = " " + items.get(i) + (i + 1 < items.size() ? "," : "");
            if (used + item.length() > LINE_CHARS) {
                text.append(System.lineSeparator()).append(' ');
                used = 1;
            }
            text.append(item);
            used += item.length();
        }
        return text.append(System.lineSeparator()).toString();
    }
}
