package io.throng.simulator.internal.checks;

import static java.util.Objects.requireNonNull;

import io.throng.gateway.internal.counters.GatewayCounter;
import io.throng.model.Level;
import io.throng.simulator.internal.game.CallKind;
import io.throng.simulator.internal.game.Note;
import io.throng.simulator.internal.game.Subject;
import io.throng.simulator.internal.stage.Host;
import io.throng.simulator.internal.stage.Invariant;
import io.throng.simulator.internal.stage.Player;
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
 * Checks that reliable multicasts run in the order that the server sent them, and reach every client that is sure to be in
 * their audience whatever the ranking. The server's multicasts to everyone or to a group must always arrive. Any other may be
 * lost if the client changes gateways, if its gateway resynchronises, or if a client made it and the gateway counted one as shed.
 */
public final class Multicasts implements Invariant {
    private static final String PROMISE = "multicasts";

    private static final long ALWAYS = -1;

    private record Debt(Player player, Call call) {}

    /** A call's place in the server's order, whether its actor was boosted, and how often each gateway had begun to resynchronise by then. */
    private record Sending(int place, long atNs, boolean isBoosted, Map<Host, Long> resyncs) {}

    private final Stage stage;
    private final Map<Integer, Sending> bySerial = new HashMap<>();
    private final Map<Player, Sending> lastRun = new HashMap<>();
    /** The calls that must still run on a client, each with that client's {@link #breaks} when it was sent, or {@link #ALWAYS}. */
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
        onLeavingServer(stage.truth.callOf(note));
    }

    @Override
    public void onCall(int side, int caller, Subject actor, CallKind kind, Note note) {
        // A private actor's multicasts travel with its Client RPCs.
        if (!kind.isMulticast() || !kind.isReliable || actor.isPrivate()) {
            return;
        }
        Call call = stage.truth.callOf(note);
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
                        stage.hosts.stream().collect(Collectors.toMap(host -> host, Multicasts::resyncs))));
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
        return resyncs(player.host()) == (last == null ? 0 : last.resyncs.getOrDefault(player.host(), 0L));
    }

    private static long breaks(Player player, Call call) {
        long shed =
                call.caller() == SERVER ? 0 : player.host().gateway.counters().get(GatewayCounter.MULTICASTS_SHED);
        return (long) player.moves() << 32 | (resyncs(player.host()) + shed);
    }

    private static long resyncs(Host host) {
        return host.gateway.counters().get(GatewayCounter.RESYNCS);
    }
}
