package io.throng.simulator.internal.checks;

import io.throng.client.Disconnect;
import io.throng.model.Connection;
import io.throng.model.DisconnectReason;
import io.throng.simulator.internal.stage.Invariant;
import io.throng.simulator.internal.stage.Player;
import io.throng.simulator.internal.stage.Stage;
import io.throng.simulator.internal.stage.Violation;
import io.throng.simulator.internal.truth.Call;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Checks that a kick or a ban ends a connection at once, and that the client hears the reason after all earlier calls.
 * Nobody may join under a ban, or be in the game twice.
 */
public final class Expulsions implements Invariant {
    private static final String PROMISE = "moderation";

    /** Long enough to prove a new address on the slowest path, or for a gateway to resynchronise. */
    private static final long CALM_NS = 4_000_000_000L;

    private final Stage stage;
    private final List<Player> expelled = new ArrayList<>();

    /** Expelled players whose path was free of faults, so they must hear the reason. Each has the calls that were then due to it. */
    private final Map<Player, List<Call>> bound = new HashMap<>();

    /** The players who were still connected when they were expelled, in this step of the simulation. */
    private final List<Player> closing = new ArrayList<>();

    private final CallOrder callOrder;
    private final Runnable countReason;
    private final Runnable countLastCall;

    public Expulsions(Stage stage, CallOrder callOrder) {
        this.callOrder = callOrder;
        countLastCall = stage.counts.checker("calls-before-a-kick");
        this.stage = stage;
        countReason = stage.counts.checker("kick-and-ban-reasons");
    }

    @Override
    public void onConnect(Player player) {
        // Recent trouble at a gateway affects a new player there too.
        player.troubledNs = stage.players.stream()
                .filter(other -> other.host().equals(player.host()))
                .mapToLong(other -> other.troubledNs)
                .max()
                .orElse(0);
    }

    @Override
    public void onExpulsion(Player player) {
        if (!player.isGone() && !expelled.contains(player)) {
            expelled.add(player);
            if (player.isPlaying()
                    && player.openConnection().isPresent()
                    && (player.troubledNs == 0 || stage.simulation.nowNs() - player.troubledNs > CALM_NS)) {
                bound.put(player, callOrder.dueTo(player));
                player.troubledNs = 0;
            }
        }
        if (player.openConnection().isPresent()) {
            closing.add(player);
        }
    }

    @Override
    public void onJoin(int number, Connection connection) {
        if (stage.truth.bans().containsKey(stage.player(number).account)) {
            throw new Violation(PROMISE, stage.player(number) + " joined though it is banned");
        }
        for (Player other : stage.players) {
            if (other.number != number && other.account == stage.player(number).account && other.connection != null) {
                throw new Violation(
                        PROMISE, stage.player(number) + " joined before " + other + " of the same account had left");
            }
        }
    }

    @Override
    public void afterStep() {
        for (Player player : closing) {
            if (player.openConnection().isPresent()) {
                throw new Violation(PROMISE, player + " is still connected after a kick or a ban");
            }
        }
        closing.clear();
        for (Player player : stage.players) {
            if (!player.isGone() && isInTrouble(player)) {
                player.troubledNs = stage.simulation.nowNs();
            }
        }
        expelled.stream().filter(Player::isGone).forEach(this::checkEnding);
        expelled.removeIf(Player::isGone);
    }

    private void checkEnding(Player player) {
        Disconnect why = player.ending().orElseThrow();
        boolean isTold = why.reason() == DisconnectReason.KICKED || why.reason() == DisconnectReason.BANNED;
        boolean hasLeft = player.excuses.contains(DisconnectReason.CLOSED);
        boolean isGarbled = player.hasDamagedHandshake && player.client().replica() == null;
        if (isTold && player.expulsionReasons.contains(why.detail())) {
            countReason.run();
            checkLastCalls(player);
        } else if (isTold ? !isGarbled : bound.containsKey(player) && player.troubledNs == 0 && !hasLeft) {
            throw new Violation(
                    PROMISE,
                    player + " was told " + why.reason() + " (" + why.detail() + "), not its kick's or ban's reason");
        }
    }

    private void checkLastCalls(Player player) {
        if (player.troubledNs != 0) {
            return;
        }
        for (Call call : bound.getOrDefault(player, List.of())) {
            if (callOrder.dueTo(player).contains(call)) {
                throw new Violation("last-words", player + " was ended before " + call + " had run");
            }
            countLastCall.run();
        }
    }

    private boolean isInTrouble(Player player) {
        return player.isLossy
                || player.isNarrow
                || player.isStalled
                || !player.interferences.isEmpty()
                || player.host().isStalled
                || stage.isWithoutEngine(player.host());
    }
}
