package io.throng.simulator.internal.faults;

import io.throng.client.ThrongClient;
import io.throng.model.DisconnectReason;
import io.throng.model.Takeover;
import io.throng.simulator.internal.game.Build;
import io.throng.simulator.internal.stage.Host;
import io.throng.simulator.internal.stage.Invariant;
import io.throng.simulator.internal.stage.Move;
import io.throng.simulator.internal.stage.Player;
import io.throng.simulator.internal.stage.Stage;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Kills or drains a gateway for good. The first gateway is spared, so that clients have somewhere to go. */
public final class Departures implements Invariant {
    private final Stage stage;
    private Build build = Build.FIRST;

    /** The players who were connected when the server's types changed. */
    private final List<Player> outdated = new ArrayList<>();

    public Departures(Stage stage) {
        this.stage = stage;
    }

    public List<Move> moves() {
        return List.of(
                Move.on("gateway-kill", 0.08, this::anyOther, this::kill),
                Move.on("gateway-drain", 0.08, this::anyOther, this::drain));
    }

    @Override
    public void onTakeover(Takeover takeover) {
        Build next = stage.timeline.primary().build;
        if (next.isExtended() != build.isExtended()) {
            outdated.addAll(stage.present());
        }
        build = next;
    }

    /** New types need a new session, which a draining gateway does not give. So a player who has no other gateway gives up. */
    @Override
    public void afterStep() {
        for (Player player : outdated) {
            if (!player.isGone() && !player.isStalled && player.listed.stream().allMatch(host -> host.isLeaving)) {
                player.excuses.add(DisconnectReason.CLOSED);
                stage.simulation.remove(player.simulated);
            }
        }
        outdated.removeIf(Player::isGone);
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
