package io.throng.simulator.internal.checks;

import static java.util.Objects.requireNonNull;

import io.throng.gateway.internal.counters.GatewayCounter;
import io.throng.model.Level;
import io.throng.simulator.internal.game.CallKind;
import io.throng.simulator.internal.game.Note;
import io.throng.simulator.internal.game.Subject;
import io.throng.simulator.internal.stage.Invariant;
import io.throng.simulator.internal.stage.Player;
import io.throng.simulator.internal.stage.Post;
import io.throng.simulator.internal.stage.Stage;
import io.throng.simulator.internal.stage.Violation;
import io.throng.simulator.internal.truth.Call;
import io.throng.simulator.internal.truth.Life;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * Reliable multicasts run in the order that the server sent them. One that is certainly for a client, whatever the
 * ranking, runs there. The server's to everyone or to a group always do. Any other may be lost if that client changes gateways
 * or its gateway resynchronises, or if it is a client's and that gateway has counted one as shed.
 */
public final class Multicasts implements Invariant {
    private static final String PROMISE = "multicasts";

    private static final long ALWAYS = -1;

    private record Debt(Player player, Call call) {}

    /** A call's place in the server's order, whether its actor was boosted, and how often each gateway had begun to resynchronise by then. */
    private record Sending(int place, long atNs, boolean isBoosted, Map<Post, Long> resyncs) {}

    private final Stage stage;
    private final Map<Integer, Sending> bySerial = new HashMap<>();
    private final Map<Player, Sending> lastRun = new HashMap<>();
    /** With the client's count of breaks when the call was sent. */
    private final Map<Debt, Long> owed = new LinkedHashMap<>();

    public Multicasts(Stage stage) {
        this.stage = stage;
    }

    @Override
    public void onSend(Call call) {
        if (call.caller() == SERVER) {
            onLeavingServer(call);
        }
    }

    @Override
    public void onArrival(int caller, Subject actor, CallKind kind, Note note) {
        onLeavingServer(stage.truth.findCall(note.serial()).orElseThrow());
    }

    @Override
    public void onCall(int side, int caller, Subject actor, CallKind kind, Note note) {
        // A private actor's multicasts travel with its Client RPCs.
        if (!kind.isMulticast() || !kind.isReliable || actor.isPrivate()) {
            return;
        }
        Call call = stage.truth.findCall(note.serial()).orElseThrow();
        Player player = stage.player(side);
        Sending sending = requireNonNull(bySerial.get(call.serial()), "a multicast ran that the server never sent");
        player.worstEventDelayNs = Math.max(player.worstEventDelayNs, stage.simulation.nowNs() - sending.atNs);
        Sending last = lastRun.put(player, sending);
        if (last != null && sending.place <= last.place) {
            throw new Violation(PROMISE, call + " ran on " + player + " after a later one");
        }

        // A joiner's calls wait for the roster, and levels change meanwhile.
        if (kind.target == CallKind.Target.FOREGROUND
                && !sending.isBoosted
                && player.isPlaying()
                && !player.client().isReconnecting()
                && actor.level() != Level.FOREGROUND) {
            throw new Violation(
                    PROMISE, call + " ran on " + player + ", which holds the actor in the " + actor.level());
        }
        owed.remove(new Debt(player, call));
    }

    @Override
    public Optional<Violation> unsettled() {
        owed.entrySet()
                .removeIf(debt -> debt.getKey().player.isGone()
                        || (debt.getValue() != ALWAYS
                                && breaks(debt.getKey().player, debt.getKey().call) != debt.getValue()));
        return owed.keySet().stream()
                .findFirst()
                .map(debt -> new Violation(PROMISE, debt.call + " never ran on " + debt.player));
    }

    private void onLeavingServer(Call call) {
        Life target = call.target();
        if (!call.kind().isMulticast()
                || !call.kind().isReliable
                || target.actor().isPrivate()) {
            return;
        }
        bySerial.put(
                call.serial(),
                new Sending(
                        bySerial.size(),
                        stage.simulation.nowNs(),
                        target.isBoosted(),
                        stage.posts.stream().collect(Collectors.toMap(post -> post, Multicasts::resyncs))));
        for (Player player : stage.players) {
            boolean isCertain = call.kind().target == CallKind.Target.GROUP
                    ? target.addresses().audienceOfCalls().get(player.number)
                    : call.kind().target == CallKind.Target.EVERYONE
                            || target.isBoosted()
                            || target.actor().floor() == Level.FOREGROUND
                            || target.authority() == player.number;
            if (isLogged(call) && isCertain && player.openConnection().isPresent()) {
                owed.put(new Debt(player, call), ALWAYS);
            } else if (isCertain && player.isPlaying() && !player.client().isReconnecting() && isInStep(player)) {
                owed.put(new Debt(player, call), breaks(player, call));
            }
        }
    }

    private static boolean isLogged(Call call) {
        return call.caller() == SERVER
                && (call.kind().target == CallKind.Target.GROUP
                        || call.kind().target == CallKind.Target.EVERYONE
                        || call.target().isBoosted());
    }

    /** A resynchronisation is known to be over once a call that was sent after it began has run. */
    private boolean isInStep(Player player) {
        Sending last = lastRun.get(player);
        return resyncs(player.post()) == (last == null ? 0 : last.resyncs.getOrDefault(player.post(), 0L));
    }

    private static long breaks(Player player, Call call) {
        long shed =
                call.caller() == SERVER ? 0 : player.post().gateway.counters().get(GatewayCounter.MULTICASTS_SHED);
        return (long) player.moves() << 32 | (resyncs(player.post()) + shed);
    }

    private static long resyncs(Post post) {
        return post.gateway.counters().get(GatewayCounter.RESYNCS);
    }
}
