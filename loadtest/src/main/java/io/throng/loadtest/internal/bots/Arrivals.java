package io.throng.loadtest.internal.bots;

import io.throng.loadtest.internal.bots.BotFactory.Kind;
import io.throng.loadtest.internal.scenario.Scenario;
import java.util.List;
import java.util.SplittableRandom;

/** Decides when each bot joins, and replaces those that the churn scenario removes and the rogues that are disconnected. */
public final class Arrivals {
    /** The share of the bots that the churn scenario replaces each second. */
    public static final double CHURN_PER_SECOND = 0.02;

    private static final long JOIN_INTERVAL_NS = 1_000_000_000L / 200;

    private final Swarm.Plan plan;
    private final BotFactory factory;
    private final Roster roster;
    private final SplittableRandom random;
    private int started;
    private int replaced;
    private long nextChangeNs = System.nanoTime();

    Arrivals(Swarm.Plan plan, BotFactory factory, Roster roster, SplittableRandom random) {
        this.plan = plan;
        this.factory = factory;
        this.roster = roster;
        this.random = random;
    }

    /** Whether every one of the first bots has joined or been dropped. */
    boolean hasJoined() {
        return started == plan.workload().bots()
                && (replaced > 0 || roster.present().allMatch(RunningBot::isPlaying));
    }

    /** Starts the bots that are due. */
    void poll() {
        if (roster.isResting()) {
            return;
        }
        int total = plan.workload().bots();
        while (System.nanoTime() - nextChangeNs >= 0) {
            if (started < total) {
                Kind kind = kindOf(started);
                if (kind == Kind.LIGHT && plan.rogues().includes(started)) {
                    joinRogue(started++);
                } else {
                    join(started++, kind);
                }
                nextChangeNs += JOIN_INTERVAL_NS;
            } else if (plan.workload().scenario() == Scenario.CHURN) {
                replaceOne();
                nextChangeNs += (long) (1e9 / (CHURN_PER_SECOND * total));
            } else {
                break;
            }
        }
        for (int index : roster.goneRogues()) {
            roster.meter().rogueReturns++;
            joinRogue(index);
        }
    }

    /** The full bots are spread evenly among the light ones. */
    private Kind kindOf(int index) {
        int java = plan.workload().bots()
                - (plan.natives() == null ? 0 : plan.natives().count());
        if (index >= java) {
            return Kind.NATIVE;
        }
        return (index + 1L) * plan.fullBots() / java > (long) index * plan.fullBots() / java ? Kind.FULL : Kind.LIGHT;
    }

    private void replaceOne() {
        roster.forgetGone();
        List<RunningBot> staying = roster.present()
                .filter(bot -> bot.isPlaying() && !bot.isLeaving())
                .toList();
        if (!staying.isEmpty()) {
            RunningBot leaver = staying.get(random.nextInt(staying.size()));
            leaver.leave();
            Kind inJava = leaver.full().isPresent() ? Kind.FULL : Kind.LIGHT;
            join(plan.workload().laterBot(replaced++), leaver.nativeClient().isPresent() ? Kind.NATIVE : inJava);
        }
    }

    private void join(int index, Kind kind) {
        roster.add(factory.playerId(index), factory.newBot(index, kind, nextChangeNs));
    }

    private void joinRogue(int index) {
        roster.putRogue(index, factory.newRogue(index));
    }
}
