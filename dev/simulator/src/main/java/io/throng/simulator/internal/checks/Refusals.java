package io.throng.simulator.internal.checks;

import io.throng.base.internal.counters.Counter;
import io.throng.base.internal.counters.Counters;
import io.throng.engine.internal.counters.EngineCounter;
import io.throng.gateway.internal.counters.GatewayCounter;
import io.throng.link.internal.readings.LinkCounter;
import io.throng.model.internal.counters.GameCounter;
import io.throng.protocol.internal.counters.ProtocolCounter;
import io.throng.simulator.internal.editions.Edition;
import io.throng.simulator.internal.stage.Invariant;
import io.throng.simulator.internal.stage.Stage;
import io.throng.simulator.internal.stage.Violation;
import java.util.List;

/** No side sends malformed input or a flood, so these counters of authenticated input must stay at zero. */
public final class Refusals implements Invariant {
    private static final List<Counter> NEVER = List.of(
            ProtocolCounter.PACKETS_MALFORMED,
            GatewayCounter.SESSIONS_BROKE_PROTOCOL,
            LinkCounter.LINK_MESSAGES_MALFORMED,
            EngineCounter.INPUTS_MALFORMED,
            GameCounter.WRITES_WITHOUT_AUTHORITY,
            GameCounter.WRITES_INVALID,
            GameCounter.CALLS_INVALID,
            EngineCounter.CALLS_OVER_RATE,
            GatewayCounter.SESSIONS_FLOODED);

    /** A client of another version counts these when it refuses to send what the server could not hold. */
    private static final List<Counter> BEYOND_THE_SERVER =
            List.of(GameCounter.WRITES_INVALID, GameCounter.CALLS_INVALID);

    private final Stage stage;

    public Refusals(Stage stage) {
        this.stage = stage;
    }

    @Override
    public void onServerTick() {
        check("the engine", stage.server().parts.counters, List.of());
        stage.hosts.forEach(host -> check("a gateway", host.gateway.counters(), List.of()));
        stage.players.forEach(player -> check(
                "a client",
                player.client().counters(),
                player.edition.equals(Edition.SERVERS) ? List.of() : BEYOND_THE_SERVER));
    }

    private static void check(String who, Counters counters, List<Counter> allowed) {
        for (Counter counter : NEVER) {
            if (counters.get(counter) != 0 && !allowed.contains(counter)) {
                throw new Violation("honest-input", who + " counted " + counter.label());
            }
        }
    }
}
