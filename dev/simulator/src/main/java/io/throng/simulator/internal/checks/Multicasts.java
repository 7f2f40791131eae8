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
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Checks that reliable multicasts run in the order that the server sent them, and reach every client that is sure to be in
 * their audience whatever the ranking, even if the client changes gateways or its gateway resynchronises. Such a break excuses only a call to
 * a radius that the client has since left, and a call whose actor is later hidden. A call that a client made may also be missing if its
 * receiver was told of a gap. A hidden actor's multicasts travel with its Client RPCs, so they always arrive, but in that order.
 */
public final class Multicasts implements Invariant {
    private static final String PROMISE = "multicasts";

    private static final long OUT_OF_STEP = -1;

    private record Debt(Player player, Call call) {}

    /**
     * A call's place in the server's order, whether its actor was boosted, who had a role toward that actor, who was connected, and how often each gateway had
     * begun to resynchronise by then.
     */
    private record Sending(
            int place, long atNs, boolean isBoosted, BitSet holders, List<Player> connected, Map<Host, Long> resyncs) {}

    /**
     * What decides whether a call may be missed.
     *
     * @param isLogged whether the engine sends it again after a break
     * @param isPublished whether clients had been sent the actor before the call's tick
     * @param breaks the client's {@link #breaks} when the call was sent, or {@link #OUT_OF_STEP}
     * @param gaps how many gaps the client had been told of by then
     */
    private record Terms(boolean isLogged, boolean isPublished, long breaks, long gaps) {}

    private final Stage stage;
    private final Map<Integer, Sending> bySerial = new HashMap<>();
    private final Map<Player, Sending> lastRun = new HashMap<>();
    /** The calls that must still run on a client, unless their terms excuse them. */
    private final Map<Debt, Terms> owed = new LinkedHashMap<>();

    /** The calls that hidden actors have made, and that have yet to run on a client with a role. */
    private final Set<Debt> owedToHolders = new LinkedHashSet<>();

    private final Set<Call> fromHidden = new HashSet<>();

    private final Runnable countAfterBreak;

    public Multicasts(Stage stage) {
        this.stage = stage;
        countAfterBreak = stage.counts.checker("multicasts-across-a-break");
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
        if (fromHidden.contains(call)) {
            owedToHolders.remove(new Debt(player, call));
            return;
        }
        Sending sending = requireNonNull(bySerial.get(call.serial()), "a multicast ran that the server never sent");
        player.worstEventDelayNs = Math.max(player.worstEventDelayNs, stage.simulation.nowNs() - sending.atNs);
        Sending last = lastRun.put(player, sending);
        if (last != null && sending.place <= last.place) {
            throw new Violation(PROMISE, call + " ran on " + player + " after a later one");
        }

        // A joiner's calls wait for the roster, and levels change meanwhile. A hidden actor's channel may close before
        // its last calls. A call is sent again to whoever had a role toward its actor, even if that role has ended.
        if (kind.target == CallKind.Target.FOREGROUND
                && !sending.isBoosted
                && !sending.holders.get(side)
                && call.target().hidings() == call.hidings()
                && player.isPlaying()
                && !player.client().isReconnecting()
                && actor.level() != Level.FOREGROUND) {
            throw new Violation(
                    PROMISE, call + " ran on " + player + ", which holds the actor in the " + actor.level());
        }
        Terms terms = owed.remove(new Debt(player, call));
        if (terms != null && terms.breaks != OUT_OF_STEP && terms.breaks != breaks(player)) {
            countAfterBreak.run();
        }
    }

    @Override
    public Optional<Violation> unsettled() {
        owed.entrySet().removeIf(debt -> isExcused(debt.getKey(), debt.getValue()));
        return Stream.concat(owed.keySet().stream(), owedToHolders.stream())
                .filter(debt -> !debt.player.isGone())
                .findFirst()
                .map(debt -> new Violation(PROMISE, debt.call + " never ran on " + debt.player));
    }

    /** Notes that a multicast to a radius is for this player. Returns false if it need not arrive even so. */
    boolean expect(Call call, Player player) {
        boolean isOwed = call.kind().isReliable && call.target().hidings() == call.hidings() && owe(call, player);
        // A player who is admitted later in the call's tick gets it, but not after a break.
        if (isOwed && !requireNonNull(bySerial.get(call.serial())).connected.contains(player)) {
            onOutOfReach(call, player);
        }
        return isOwed;
    }

    /** The player may no longer be within the call's radius, so a replay may leave the call out. */
    void onOutOfReach(Call call, Player player) {
        owed.computeIfPresent(
                new Debt(player, call), (debt, terms) -> new Terms(false, terms.isPublished, terms.breaks, terms.gaps));
    }

    /** Returns a test of whether the player has had a break from now on, or is in one already. */
    BooleanSupplier watchForBreak(Player player) {
        long before = breaksIfInStep(player);
        return () -> breaks(player) != before;
    }

    private boolean owe(Call call, Player player) {
        var terms = new Terms(
                player.openConnection().isPresent(),
                call.target().isPublished(),
                breaksIfInStep(player),
                player.client().multicastGaps());
        owed.put(new Debt(player, call), terms);
        return terms.isLogged;
    }

    private static boolean isExcused(Debt debt, Terms terms) {
        if (debt.call.caller() != SERVER && debt.player.client().multicastGaps() != terms.gaps) {
            return true;
        }
        boolean hasBroken = breaks(debt.player) != terms.breaks;
        return debt.call.target().hidings() == debt.call.hidings()
                ? hasBroken && !terms.isLogged
                : hasBroken || !terms.isPublished;
    }

    private void onLeavingServer(Call call) {
        Life target = call.target();
        if (!call.kind().isMulticast()
                || !call.kind().isReliable
                || target.actor().isPrivate()) {
            return;
        }
        if (target.isHidden()) {
            fromHidden.add(call);
            target.holders().stream()
                    .filter(player -> call.kind().target != CallKind.Target.GROUP
                            || target.addresses().audienceOfCalls().get(player))
                    .mapToObj(stage::player)
                    .filter(player -> player.openConnection().isPresent())
                    .forEach(player -> owedToHolders.add(new Debt(player, call)));
            return;
        }
        bySerial.put(
                call.serial(),
                new Sending(
                        bySerial.size(),
                        stage.simulation.nowNs(),
                        target.isBoosted(),
                        (BitSet) target.holders().clone(),
                        stage.players.stream()
                                .filter(player -> player.openConnection().isPresent())
                                .toList(),
                        stage.hosts.stream().collect(Collectors.toMap(host -> host, Multicasts::resyncs))));
        for (Player player : stage.players) {
            boolean isCertain = call.kind().target == CallKind.Target.GROUP
                    ? target.addresses().audienceOfCalls().get(player.number)
                    : call.kind().target == CallKind.Target.EVERYONE
                            || target.isBoosted()
                            || target.actor().floor() == Level.FOREGROUND
                            || target.authority() == player.number;
            if (isCertain && call.kind().target != CallKind.Target.RADIUS && !player.isGone()) {
                owe(call, player);
            }
        }
    }

    private long breaksIfInStep(Player player) {
        return player.isPlaying() && !player.client().isReconnecting() && isInStep(player)
                ? breaks(player)
                : OUT_OF_STEP;
    }

    /** A resynchronisation is known to be over once a call that was sent after it began has run. */
    private boolean isInStep(Player player) {
        Sending last = lastRun.get(player);
        return resyncs(player.host()) == (last == null ? 0 : last.resyncs.getOrDefault(player.host(), 0L));
    }

    private static long breaks(Player player) {
        return (long) player.moves() << 32 | resyncs(player.host());
    }

    private static long resyncs(Host host) {
        return host.gateway.counters().get(GatewayCounter.RESYNCS);
    }
}
