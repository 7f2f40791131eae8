package io.throng.simulator.internal.faults;

import io.throng.client.ThrongClient;
import io.throng.model.DisconnectReason;
import io.throng.simulator.internal.stage.Host;
import io.throng.simulator.internal.stage.Move;
import io.throng.simulator.internal.stage.Stage;
import java.util.List;
import java.util.Optional;

/** Kills or drains a gateway for good. The first gateway is spared, so that clients have somewhere to go. */
public final class Departures {
    private final Stage stage;

    public Departures(Stage stage) {
        this.stage = stage;
    }

    public List<Move> moves() {
        return List.of(
                Move.on("gateway-kill", 0.08, this::anyOther, this::kill),
                Move.on("gateway-drain", 0.08, this::anyOther, this::drain));
    }

    private Optional<Host> anyOther() {
        return stage.any(stage.hosts.subList(1, stage.hosts.size()), host -> !host.isStalled && !host.isLeaving);
    }

    private void kill(Host host) {
        host.isLeaving = true;
        host.isStalled = true;
        host.gateway.kill();
    }

    private void drain(Host host) {
        host.isLeaving = true;
        host.gateway.drain();
        stage.present().stream()
                .filter(player ->
                        player.listed.equals(List.of(host)) && player.client().state() == ThrongClient.State.CONNECTING)
                .forEach(player -> player.excuses.add(DisconnectReason.SERVER_GONE));
    }
}
