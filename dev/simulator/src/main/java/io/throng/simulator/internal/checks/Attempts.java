package io.throng.simulator.internal.checks;

import static java.util.Objects.requireNonNull;

import io.throng.base.internal.counters.Counter;
import io.throng.engine.internal.counters.EngineCounter;
import io.throng.model.CallRefusal;
import io.throng.model.internal.counters.GameCounter;
import io.throng.simulator.internal.game.Aim;
import io.throng.simulator.internal.stage.Invariant;
import io.throng.simulator.internal.stage.Stage;
import io.throng.simulator.internal.stage.Violation;
import io.throng.simulator.internal.truth.Attempt;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Checks that bad input is counted, and that fair input runs. An attempt is checked only if both of its marks arrive at the
 * same moment, since the world cannot then have changed between them. Other checks verify that bad input has no effect.
 */
public final class Attempts implements Invariant {
    private record Opening(long timeNs, int tick, long counted) {}

    private final Stage stage;
    private final Map<Attempt, Opening> open = new HashMap<>();
    private final Map<Counter, Runnable> counters = new HashMap<>();

    public Attempts(Stage stage) {
        this.stage = stage;
        Stream.of(
                        GameCounter.CALLS_WITHOUT_AUTHORITY,
                        GameCounter.INPUTS_TOO_FAST,
                        EngineCounter.CALLS_BAD_VIEW_TIME,
                        EngineCounter.CALLS_OUTSIDE_GROUP)
                .forEach(counter -> counters.put(counter, stage.counts.checker(counter.label())));
    }

    @Override
    public void onAim(Aim aim, double viewTime) {
        Attempt attempt = stage.truth.findAttempt(aim.attempt());
        attempt.hasRun = true;
        if (attempt.fate.get() == Attempt.Fate.REFUSED) {
            throw new Violation("bad-input", aim + " ran at " + stage.server().time() + " s");
        }
    }

    @Override
    public void onAimRefused(Aim aim, CallRefusal reason) {
        if (reason != CallRefusal.DISCONNECTED && stage.truth.findAttempt(aim.attempt()).hasRun) {
            throw new Violation("refusals", aim + " ran, and its caller was told that it had been refused");
        }
    }

    @Override
    public void onMark(int number) {
        Attempt attempt = stage.truth.findAttempt(number);
        var now = new Opening(stage.simulation.nowNs(), stage.server().tick(), stage.counted(attempt.counter));
        Opening first = open.putIfAbsent(attempt, now);
        if (first == null || first.timeNs != now.timeNs || first.tick != now.tick) {
            return;
        }
        Attempt.Fate fate = attempt.fate.get();
        if (fate == Attempt.Fate.RUNS && !attempt.hasRun) {
            throw new Violation("bad-input", "fair input was refused, perhaps as " + attempt.counter.label());
        }
        if (fate == Attempt.Fate.REFUSED) {
            if (now.counted == first.counted) {
                throw new Violation("bad-input", "the engine did not count one of its " + attempt.counter.label());
            }
            requireNonNull(counters.get(attempt.counter)).run();
        }
    }
}
