package io.throng.loadtest.internal.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;

/** Each rate of a run beside its target, and whether the run kept up. That is apart from whether it was correct. */
record Speed(List<Rate> rates) {
    /** The least share of its target that counts as a full rate. */
    static final double FULL_SHARE = 0.9;

    /** From best to worst. */
    enum Verdict {
        FULL_RATE,
        UNKNOWN,
        SLOW;

        /** As {@code summary.json} has it. */
        String key() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }

        String words() {
            return key().replace('-', ' ');
        }
    }

    /** {@code measured} and {@code target} are for one second. {@code remark} says why the rate has its verdict. */
    record Rate(String name, double measured, double target, Verdict verdict, String remark) {
        Rate with(Verdict other, String why) {
            return new Rate(name, measured, target, other, why);
        }

        String sentence() {
            if (!Double.isFinite(target)) {
                return "The targets are not known: the reports do not record them, or they differ";
            } else if (!Double.isFinite(measured)) {
                return name + " were not measured";
            }
            return name + " ran at " + Text.number(measured) + " a second, of " + Text.number(target)
                    + (verdict == Verdict.UNKNOWN
                            ? ", which may only mean that actors were at rest: the report lacks the gateways' refreshes or the bots' packet loss"
                            : "");
        }
    }

    static Speed of(Figures figures) {
        Figures.Targets targets = figures.targets();
        List<Rate> rates = new ArrayList<>();
        rates.add(judge("Engine ticks", figures.tickHz(), targets == null ? Double.NaN : targets.tickHz(), figures));
        addLevel(
                rates,
                "Foreground",
                Figures.UpdateHz::foreground,
                figures.held().foreground(),
                figures);
        addLevel(rates, "Midground", Figures.UpdateHz::midground, figures.held().midground(), figures);
        addLevel(
                rates,
                "Background",
                Figures.UpdateHz::background,
                figures.held().background(),
                figures);
        Figures.Concert concert = figures.concert();
        if (concert != null) {
            rates.add(judge("Chat lines sent", concert.linesSent(), concert.linesTarget(), figures));
            rates.add(judge("Chat lines heard", concert.linesHeard(), concert.linesTarget(), figures));
        }
        Figures.Battle battle = figures.battle();
        if (battle != null) {
            rates.add(judge("Shots checked", battle.shots(), battle.shotsTarget(), figures));
        }
        return new Speed(rates);
    }

    Verdict verdict() {
        return rates.stream().map(Rate::verdict).max(Verdict::compareTo).orElseThrow();
    }

    /** Why the verdict is not a full rate, if it is not. */
    List<String> reasons() {
        return rates.stream()
                .filter(rate -> rate.verdict != Verdict.FULL_RATE)
                .map(Rate::sentence)
                .distinct()
                .toList();
    }

    Table table() {
        return new Table(
                "Rates",
                "Each is for one second. A rate is full from " + Math.round(100 * FULL_SHARE) + "% of its target.",
                List.of("measured", "target", "verdict"),
                rates.stream()
                        .map(rate -> new Table.Row(
                                rate.name,
                                "",
                                rate.verdict == Verdict.SLOW ? Table.Style.ALARM : Table.Style.PLAIN,
                                List.of(Text.number(rate.measured), Text.number(rate.target), rate.remark)))
                        .toList());
    }

    /**
     * The full bots show what arrived, but cannot tell an actor at rest from one whose updates were skipped. The gateways can, since
     * they count a refresh that had nothing to send as sent. So few updates are put down to rest only if enough refreshes were both
     * sent and delivered on time.
     */
    private static void addLevel(
            List<Rate> rates, String level, ToDoubleFunction<Figures.UpdateHz> of, double held, Figures figures) {
        Figures.Targets targets = figures.targets();
        double target = targets == null ? Double.NaN : of.applyAsDouble(targets.updateHz());
        double sent = of.applyAsDouble(figures.sentHz());
        Rate applied = judge(level + " updates", of.applyAsDouble(figures.updateHz()), target, figures);
        Rate onTime = null;
        if (held < 1) {
            applied = applied.with(Verdict.FULL_RATE, "no actors");
        } else if (applied.verdict == Verdict.SLOW && targets != null && targets.actorsMayRest()) {
            // Without the gateways' count, the target gives the most that can have arrived.
            double arrived = (Double.isFinite(sent) ? sent : target) * figures.packetsOnTime();
            Rate delivered = judge(level + " refreshes on time", arrived, target, figures);
            if (delivered.verdict != Verdict.SLOW) {
                applied = delivered.verdict == Verdict.FULL_RATE && Double.isFinite(sent)
                        ? applied.with(Verdict.FULL_RATE, "at rest")
                        : applied.with(Verdict.UNKNOWN, "unknown");
            }
            onTime = Double.isFinite(sent) && Double.isFinite(arrived) ? delivered : null;
        }
        rates.add(applied);
        if (Double.isFinite(sent)) {
            rates.add(judge(level + " refreshes", sent, target, figures));
        }
        if (onTime != null) {
            rates.add(onTime);
        }
    }

    /** One event may fall just outside the measurement, which matters for a low rate in a short run. */
    private static Rate judge(String name, double measured, double target, Figures figures) {
        double margin = measured + 1 / figures.measuredSeconds() - FULL_SHARE * target;
        Verdict verdict = !Double.isFinite(margin) ? Verdict.UNKNOWN : margin < 0 ? Verdict.SLOW : Verdict.FULL_RATE;
        return new Rate(name, measured, target, verdict, verdict.words());
    }
}
