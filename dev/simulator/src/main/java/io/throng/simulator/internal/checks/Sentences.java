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

/** A kick or a ban ends a connection at once. Its client hears of that after the calls that came before it, with its reason. Nobody joins under a ban or is in the game twice. */
public final class Sentences implements Invariant {
    private static final String PROMISE = "moderation";

    /** Long enough to prove a new address on the slowest path, or for a gateway to resynchronise. */
    private static final long CALM_NS = 4_000_000_000L;

    private final Stage stage;
    private final List<Player> sentenced = new ArrayList<>();

    /** Those to whom nothing can have lost the reason, each with the calls that it was owed when it was sentenced. */
    private final Map<Player, List<Call>> bound = new HashMap<>();

    /** Those that the server had when they were sentenced, in this step. */
    private final List<Player> closing = new ArrayList<>();

    private final CallOrder callOrder;
    private final Runnable countReason;
    private final Runnable countLastCall;

    public Sentences(Stage stage, CallOrder callOrder) {
        this.callOrder = callOrder;
        countLastCall = stage.counts.checker("calls-before-a-kick");
        this.stage = stage;
        countReason = stage.counts.checker("kick-and-ban-reasons");
    }

    @Override
    public void onConnect(Player player) {
        // It shares its gateway's past.
        player.troubledNs = stage.players.stream()
                .filter(other -> other.post().equals(player.post()))
                .mapToLong(other -> other.troubledNs)
                .max()
                .orElse(0);
    }

    @Override
    public void onSentence(Player player) {
        if (!player.isGone() && !sentenced.contains(player)) {
            sentenced.add(player);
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
        sentenced.stream().filter(Player::isGone).forEach(this::judge);
        sentenced.removeIf(Player::isGone);
    }

    private void judge(Player player) {
        Disconnect why = player.client().disconnect().orElseThrow();
        boolean isTold = why.reason() == DisconnectReason.KICKED || why.reason() == DisconnectReason.BANNED;
        boolean hasLeft = player.excuses.contains(DisconnectReason.CLOSED);
        boolean isGarbled = player.hasDamagedHandshake && player.client().replica() == null;
        if (isTold && player.sentences.contains(why.detail())) {
            countReason.run();
            judgeLastCalls(player);
        } else if (isTold ? !isGarbled : bound.containsKey(player) && player.troubledNs == 0 && !hasLeft) {
            throw new Violation(
                    PROMISE,
                    player + " was told " + why.reason() + " (" + why.detail() + "), not its kick's or ban's reason");
        }
    }

    private void judgeLastCalls(Player player) {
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

    private static boolean isInTrouble(Player player) {
        return player.isLossy
                || player.isNarrow
                || player.isStalled
                || !player.interferences.isEmpty()
                || player.post().isStalled
                || player.post().isCutFromEngine;
    }
}
