package io.throng.simulator.internal.checks;

import io.throng.base.internal.counters.Counter;
import io.throng.base.internal.counters.Counters;
import io.throng.engine.internal.counters.EngineCounter;
import io.throng.gateway.internal.counters.GatewayCounter;
import io.throng.link.internal.readings.LinkCounter;
import io.throng.model.internal.counters.GameCounter;
import io.throng.protocol.internal.counters.ProtocolCounter;
import io.throng.simulator.internal.stage.Invariant;
import io.throng.simulator.internal.stage.Stage;
import io.throng.simulator.internal.stage.Violation;
import java.util.List;

/** Every side here is honest, so nothing that passes the seal is ever counted as malformed, forbidden or a flood. */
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

    private final Stage stage;

    public Refusals(Stage stage) {
        this.stage = stage;
    }

    @Override
    public void onServerTick() {
        check("the engine", stage.simulation.server().parts.counters);
        stage.posts.forEach(post -> check("a gateway", post.gateway.counters()));
        stage.players.forEach(player -> check("a client", player.client().counters()));
    }

    private static void check(String who, Counters counters) {
        for (Counter counter : NEVER) {
            if (counters.get(counter) != 0) {
                throw new Violation("honest-input", who + " counted " + counter.label());
            }
        }
    }
}
