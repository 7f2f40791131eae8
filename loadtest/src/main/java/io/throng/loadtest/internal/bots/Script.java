package io.throng.loadtest.internal.bots;

import io.throng.loadtest.internal.motion.Motion;
import io.throng.loadtest.internal.scenario.Workload;

/** What a scenario has the bots do beside moving, pinging and emoting. The swarm's thread only. */
public abstract class Script {
    static Script of(Workload workload, int tickHz, Meter meter) {
        return switch (workload.scenario()) {
            case CONCERT -> new ConcertScript(tickHz, meter);
            case BATTLE -> new BattleScript(workload.bots(), tickHz, meter);
            case FIELD, HUDDLE, CHURN, REPLAY, FAILOVER ->
                new Script() {
                    @Override
                    void act(int bot, Puppet puppet, Motion motion, long nowNs) {}
                };
        };
    }

    /** One bot's tick, once it has moved. Its team is its number's parity. */
    abstract void act(int bot, Puppet puppet, Motion motion, long nowNs);
}
