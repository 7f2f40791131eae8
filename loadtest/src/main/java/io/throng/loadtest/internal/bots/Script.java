package io.throng.loadtest.internal.bots;

import io.throng.loadtest.internal.motion.Motion;
import io.throng.loadtest.internal.scenario.Workload;

/** What a scenario has the bots do beside moving, pinging and emoting. The swarm's thread only. */
public abstract class Script {
    static Script of(Workload workload, int tickHz, Meter meter) {
        return switch (workload.scenario()) {
            case CONCERT -> new ConcertScript(workload.bots(), tickHz, meter);
            case BATTLE -> new BattleScript(workload.bots(), tickHz, meter);
            case FIELD, HUDDLE, CHURN, REPLAY, FAILOVER, HANDOVER, TAKEOVER ->
                new Script() {
                    @Override
                    void act(int bot, ArenaClient client, Motion motion, long nowNs) {}
                };
        };
    }

    /** Runs on each of a bot's ticks, after the bot has moved. A bot's team is {@code bot % 2}. */
    abstract void act(int bot, ArenaClient client, Motion motion, long nowNs);
}
