package io.throng.simulator.internal.actions;

import io.throng.model.DisconnectReason;
import io.throng.model.internal.messages.Reasons;
import io.throng.protocol.internal.seal.ConnectToken;
import io.throng.simulator.internal.game.CallKind;
import io.throng.simulator.internal.game.Pawn;
import io.throng.simulator.internal.game.Witness;
import io.throng.simulator.internal.stage.Move;
import io.throng.simulator.internal.stage.Player;
import io.throng.simulator.internal.stage.Stage;
import java.util.ArrayList;
import java.util.List;

/** Kicks, bans and unbans players, and has them come back. */
public final class Moderating {
    private static final int MAX_REASON_CHARS = 300;

    private final Stage stage;
    private final Calling calling;
    private final List<Integer> everBanned = new ArrayList<>();

    public Moderating(Stage stage, Calling calling) {
        this.calling = calling;
        this.stage = stage;
    }

    public List<Move> moves() {
        return List.of(
                Move.on("kick", 0.1, stage::anyConnected, this::kick),
                Move.on("ban", 0.1, stage::anyPlayer, player -> ban(player.account)),
                Move.on("ban-with-a-token-in-hand", 0.1, stage::anyPlayer, player -> {
                    ConnectToken earlier = stage.nextToken(player.account, "0");
                    ban(player.account);
                    comeBack(player.account, earlier);
                }),
                Move.on("unban", 0.4, () -> stage.any(everBanned, stage.truth.bans()::containsKey), account -> {
                    stage.truth.bans().remove(account);
                    stage.server().unban(account.toString());
                }),
                Move.on(
                        "come-back",
                        0.6,
                        () -> stage.any(everBanned, account -> stage.present().size() <= stage.setup.players()),
                        account -> comeBack(
                                account, stage.nextToken(account, Integer.toString(stage.random.nextInt(2) * 700)))));
    }

    private void kick(Player player) {
        String reason = newReason();
        player.openConnection()
                .flatMap(connection -> connection.player(Pawn.class))
                .ifPresent(pawn -> calling.call(CallKind.CLIENT, Witness.SERVER, pawn));
        expel(player, DisconnectReason.KICKED, reason);
        stage.server().kick(player.openConnection().orElseThrow(), reason);
    }

    private void ban(int account) {
        String reason = newReason();
        everBanned.add(account);
        stage.truth.bans().put(account, reason);
        stage.players.stream()
                .filter(player -> player.account == account)
                .forEach(player -> expel(player, DisconnectReason.BANNED, reason));
        stage.server().ban(Integer.toString(account), reason);
    }

    private void comeBack(int account, ConnectToken token) {
        List<Player> rivals = stage.players.stream()
                .filter(other -> other.account == account
                        && (!other.isGone() || other.openConnection().isPresent() || hasLeftWhileConnecting(other)))
                .toList();
        Player player = stage.connect(account, token);
        // Of the connections of one account, the last to reach the engine replaces the others.
        for (Player rival : rivals) {
            mayBeReplaced(rival);
            mayBeReplaced(player);
        }
        String reason = stage.truth.bans().get(account);
        if (reason != null) {
            expel(player, DisconnectReason.BANNED, reason);
        }
    }

    /** Such a player's packets may still be on their way, and can reach the engine after those of a later login. */
    private static boolean hasLeftWhileConnecting(Player player) {
        return player.excuses.contains(DisconnectReason.CLOSED)
                && player.client().replica() == null;
    }

    private static void mayBeReplaced(Player player) {
        player.excuses.add(DisconnectReason.KICKED);
        player.excuses.add(DisconnectReason.SERVER_GONE);
        player.expulsionReasons.add(Reasons.REPLACED);
    }

    private String newReason() {
        return stage.supply.text(100) + "!".repeat(stage.random.nextInt(4) == 0 ? MAX_REASON_CHARS : 0);
    }

    private void expel(Player player, DisconnectReason how, String reason) {
        player.excuses.add(how);
        // The reason can be lost with the engine link.
        player.excuses.add(DisconnectReason.SERVER_GONE);
        player.expulsionReasons.add(reason.substring(0, Math.min(reason.length(), MAX_REASON_CHARS)));
        stage.checks.all.onExpulsion(player);
    }
}
