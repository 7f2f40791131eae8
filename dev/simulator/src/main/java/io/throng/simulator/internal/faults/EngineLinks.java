package io.throng.simulator.internal.faults;

import io.throng.simulator.internal.stage.Host;
import io.throng.simulator.internal.stage.Move;
import io.throng.simulator.internal.stage.Stage;
import java.util.List;
import java.util.Optional;

/** Trouble between a gateway and the engine. */
public final class EngineLinks {
    private final Stage stage;

    public EngineLinks(Stage stage) {
        this.stage = stage;
    }

    public List<Move> moves() {
        return List.of(
                Move.on(
                        "engine-stall",
                        0.1,
                        () -> Optional.of(stage.timeline.primary().simulated).filter(engine -> !engine.isPaused()),
                        engine -> Stalls.stall(stage, engine::setPaused)),
                Move.on("engine-partition", 0.2, this::anyLinked, this::partition),
                Move.on(
                        "engine-link-break",
                        0.15,
                        () -> stage.any(stage.hosts, host -> !host.isStalled),
                        this::breakLink));
    }

    private Optional<Host> anyLinked() {
        return stage.any(stage.hosts, host -> !host.isCutFromEngine);
    }

    private void breakLink(Host host) {
        stage.players.stream()
                .filter(player -> player.host().equals(host))
                .forEach(player -> player.troubledNs = stage.simulation.nowNs());
        host.gateway.breakLink();
    }

    private void partition(Host host) {
        int ways = stage.random.nextInt(3);
        block(host, ways != 1, ways != 2);
        stage.agenda.remedyAfter(Outages.durationMs(stage.random), () -> block(host, false, false));
    }

    private static void block(Host host, boolean up, boolean down) {
        host.isCutFromEngine = up || down;
        host.gateway.setUplinkBlocked(up);
        host.gateway.setDownlinkBlocked(down);
    }
}
