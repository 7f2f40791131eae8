package io.throng.simulator.internal.checks;

import io.throng.simulator.internal.game.CallKind;
import io.throng.simulator.internal.game.Note;
import io.throng.simulator.internal.game.Subject;
import io.throng.simulator.internal.stage.Invariant;
import io.throng.simulator.internal.stage.Player;
import io.throng.simulator.internal.stage.Stage;
import io.throng.simulator.internal.stage.Violation;
import io.throng.simulator.internal.truth.Call;
import io.throng.simulator.internal.truth.Life;
import io.throng.simulator.internal.truth.Truth;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reliable calls between a client and the server all arrive, in order, for as long as the connection lasts. */
public final class CallOrder implements Invariant {
    private static final String PROMISE = "call-order";

    private record Stream(int player, boolean isToServer) {}

    private final Stage stage;
    private final Map<Stream, ArrayDeque<Call>> awaited = new LinkedHashMap<>();
    /** Calls that the server has let through and must now run. */
    private final ArrayDeque<Call> vetted = new ArrayDeque<>();

    private final Map<Integer, Integer> unreliableAddressees = new HashMap<>();

    public CallOrder(Stage stage) {
        this.stage = stage;
    }

    @Override
    public void onSend(Call call) {
        if (call.caller() == SERVER) {
            onLeavingServer(call);
        } else if (call.kind().isReliable) {
            queue(call.caller(), true).add(call);
        }
    }

    @Override
    public void onArrival(int caller, Subject actor, CallKind kind, Note note) {
        Call call = stage.truth.callOf(note);
        if (kind.caller == CallKind.Caller.HOLDER && !call.target().isHeldBy(caller)) {
            throw new Violation("calls", call + " was let through, though its caller no longer owns the actor");
        }
        if (call.target().isHiddenFrom(caller)) {
            throw new Violation("calls", call + " was let through, though the actor is hidden from its caller");
        }
        if (needsOwnership(call) && call.target().handovers() != call.handovers()) {
            throw new Violation("calls", call + " was let through, though it is from an earlier period of ownership");
        }
        if (kind.isReliable) {
            ArrayDeque<Call> queue = queue(caller, true);
            while (!queue.isEmpty() && !queue.element().equals(call) && mayBeRefused(queue.element())) {
                queue.remove();
            }
            take(queue, call, "reached the server");
        }
        if (kind.target == CallKind.Target.SERVER) {
            vetted.add(call);
        }
        onLeavingServer(call);
    }

    @Override
    public void onCall(int side, int caller, Subject actor, CallKind kind, Note note) {
        Call call = stage.truth.callOf(note);
        if (side == SERVER) {
            take(vetted, call, "ran on the server");
        } else if (kind.target == CallKind.Target.CLIENT && kind.isReliable) {
            take(queue(side, false), call, "ran on " + Truth.nameOf(side));
        } else if (kind.target == CallKind.Target.CLIENT
                && unreliableAddressees.getOrDefault(call.serial(), SERVER) != side) {
            throw new Violation("calls", call + " ran on " + Truth.nameOf(side) + ", whom it was not for");
        }
    }

    /** The reliable Client RPCs that have yet to run on a player's client. */
    List<Call> dueTo(Player player) {
        return List.copyOf(queue(player.number, false));
    }

    @Override
    public Optional<Violation> unsettled() {
        List<Call> missing = new ArrayList<>(vetted);
        awaited.forEach((stream, queue) -> {
            if (!stage.player(stream.player).isGone()) {
                queue.stream()
                        .filter(call -> !stream.isToServer || !mayBeRefused(call))
                        .forEach(missing::add);
            }
        });
        return missing.stream().findFirst().map(call -> new Violation(PROMISE, call + " never ran"));
    }

    private void onLeavingServer(Call call) {
        int addressee = call.target().addressee();
        if (call.kind().target != CallKind.Target.CLIENT || addressee == 0) {
            return;
        }
        if (call.kind().isReliable) {
            queue(addressee, false).add(call);
        } else {
            unreliableAddressees.put(call.serial(), addressee);
        }
    }

    /** Whether, by the time that a call arrived, its actor may have been destroyed or hidden, or its caller may have lost the right to call. */
    private static boolean mayBeRefused(Call call) {
        Life target = call.target();
        return !target.isAlive()
                || call.hasCallerLostTarget()
                || (call.kind().target == CallKind.Target.GROUP
                        && !target.addresses().hasKeptCallerOf(call))
                || (needsOwnership(call)
                        && (target.handovers() != call.handovers()
                                || !target.isHeldBy(call.caller())
                                || target.hasComeBackTo(call.caller())));
    }

    private static boolean needsOwnership(Call call) {
        return call.kind().caller == CallKind.Caller.HOLDER && call.target().authority() != call.caller();
    }

    private static void take(ArrayDeque<Call> queue, Call call, String happened) {
        Call next = queue.poll();
        if (!call.equals(next)) {
            throw new Violation(
                    PROMISE, call + " " + happened + " when " + (next == null ? "nothing" : next) + " was due");
        }
    }

    private ArrayDeque<Call> queue(int player, boolean isToServer) {
        return awaited.computeIfAbsent(new Stream(player, isToServer), key -> new ArrayDeque<>());
    }
}
