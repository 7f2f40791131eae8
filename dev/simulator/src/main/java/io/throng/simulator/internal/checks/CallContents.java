package io.throng.simulator.internal.checks;

import static java.util.Objects.requireNonNull;

import io.throng.simulator.internal.game.CallKind;
import io.throng.simulator.internal.game.Note;
import io.throng.simulator.internal.game.Subject;
import io.throng.simulator.internal.stage.Invariant;
import io.throng.simulator.internal.stage.Stage;
import io.throng.simulator.internal.stage.Violation;
import io.throng.simulator.internal.truth.Call;
import io.throng.simulator.internal.truth.Life;
import io.throng.simulator.internal.truth.Truth;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Every call runs at most once on a side, as it was made: the same actor, RPC, argument and caller. */
public final class CallContents implements Invariant {
    private record Run(int side, int serial) {}

    private final Stage stage;
    private final Set<Run> runs = new HashSet<>();
    private final Map<CallKind, Runnable> counters = new EnumMap<>(CallKind.class);

    public CallContents(Stage stage) {
        this.stage = stage;
        for (CallKind kind : CallKind.values()) {
            counters.put(kind, stage.counts.checker("ran-" + kind.label()));
        }
    }

    @Override
    public void onCall(int side, int caller, Subject actor, CallKind kind, Note note) {
        Call call = stage.truth
                .findCall(note.serial())
                .orElseThrow(() -> new Violation("calls", Truth.nameOf(side) + " ran a call that nobody made"));
        String ran = call + " ran on " + Truth.nameOf(side);
        if (!runs.add(new Run(side, call.serial()))) {
            throw new Violation("calls", ran + " twice");
        }
        if (call.kind() != kind
                || (call.caller() == SERVER ? SERVER : stage.player(call.caller()).account) != caller
                || call.target().actor().id() != actor.id()
                || (side == SERVER) != (kind.target == CallKind.Target.SERVER)) {
            throw new Violation(
                    "calls", ran + " as " + kind.label() + " on " + actor + " from " + Truth.nameOf(caller));
        }
        if (!call.text().equals(note.text()) || !namesItsCrate(side, call, note)) {
            throw new Violation("calls", ran + " with " + note + ", not " + call.crate() + " and " + call.text());
        }
        requireNonNull(counters.get(kind)).run();
    }

    private static boolean namesItsCrate(int side, Call call, Note note) {
        Life meant = call.crate();
        return note.crate()
                .map(crate -> meant != null && meant.actor().id() == crate.id())
                .orElse(meant == null || !meant.isAlive() || (side != SERVER && meant.lossesOf(side) > 0));
    }
}
