package io.throng.loadtest.internal.scenario;

import io.throng.base.internal.text.Check;
import io.throng.base.internal.text.SetupException;
import io.throng.loadtest.internal.motion.Crowd;
import io.throng.loadtest.internal.trace.TraceCrowd;
import io.throng.loadtest.internal.trace.TraceOptions;
import org.jspecify.annotations.Nullable;

/**
 * Who is in the world and how they move. Motions 0 to {@code bots - 1} are the first bots', and the engine moves the
 * rest. Actors that are added later take motions from {@code actors} up, alternately for a bot and for the engine.
 *
 * @param trace recorded movement to use in place of the scenario's
 */
public record Workload(
        Scenario scenario,
        int actors,
        int bots,
        long seed,
        @Nullable TraceOptions trace) {
    public Workload {
        Check.range("--actors", actors, 1, 1_000_000);
        if (bots < 1 || bots > actors) {
            throw new SetupException("--bots is " + bots + ", and each bot moves one of the " + actors
                    + " --actors; use 1 to " + actors);
        }
        if (trace != null && scenario == Scenario.REPLAY) {
            throw new SetupException("--scenario replay records the field, so it takes no --trace; leave one out");
        }
        if (trace != null && scenario == Scenario.HUDDLE) {
            throw new SetupException("--trace and --scenario huddle both say where people go; leave one out");
        }
    }

    public Crowd crowd() {
        return trace == null ? scenario.crowd(actors, seed) : TraceCrowd.load(trace, actors, seed);
    }

    public int laterBot(int number) {
        return actors + 2 * number;
    }

    int laterWanderer(int number) {
        return actors + 2 * number + 1;
    }
}
