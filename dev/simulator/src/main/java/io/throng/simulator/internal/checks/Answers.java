package io.throng.simulator.internal.checks;

import io.throng.model.CallRefusal;
import io.throng.simulator.internal.game.CallKind;
import io.throng.simulator.internal.game.Note;
import io.throng.simulator.internal.game.Subject;
import io.throng.simulator.internal.stage.Invariant;
import io.throng.simulator.internal.stage.Stage;
import io.throng.simulator.internal.stage.Violation;
import io.throng.simulator.internal.truth.Call;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;

/** A client's reliable call gets through to the server's game, or its caller is told once why not. */
public final class Answers implements Invariant {
    private static final String PROMISE = "refusals";

    /** The refusals that come after the game has vetted the call, when the engine tries to relay it. */
    private static final Set<CallRefusal> AFTER_VETTING = Set.of(CallRefusal.OVER_RELAY_LIMIT, CallRefusal.NO_RECEIVER);

    private final Stage stage;
    private final Set<Call> unanswered = new LinkedHashSet<>();
    private final Set<Call> refused = new HashSet<>();
    private final Runnable countRefusal;

    public Answers(Stage stage) {
        this.stage = stage;
        countRefusal = stage.counts.checker("refused-calls");
    }

    @Override
    public void onSend(Call call) {
        if (call.caller() != SERVER && call.kind().isReliable) {
            unanswered.add(call);
        }
    }

    @Override
    public void onArrival(int caller, Subject actor, CallKind kind, Note note) {
        Call call = stage.truth.callOf(note);
        unanswered.remove(call);
        if (refused.contains(call)) {
            throw new Violation(PROMISE, call + " got through after its caller was told that it had been refused");
        }
    }

    @Override
    public void onRefused(int player, Note note, CallRefusal reason) {
        if (reason == CallRefusal.DISCONNECTED && stage.player(player).isGone()) {
            return;
        }
        Call call = stage.truth.callOf(note);
        boolean hadArrived = !unanswered.remove(call);
        if (call.caller() != player || !refused.add(call)) {
            throw new Violation(PROMISE, "the refusal of " + call + " was reported twice, or to another client");
        }
        if (hadArrived != AFTER_VETTING.contains(reason)) {
            throw new Violation(PROMISE, call + (hadArrived ? " got through, and" : "") + " was refused as " + reason);
        }
        countRefusal.run();
    }

    @Override
    public Optional<Violation> unsettled() {
        return unanswered.stream()
                .filter(call -> !stage.player(call.caller()).isGone())
                .findFirst()
                .map(call -> new Violation(PROMISE, call + " never got through, and its caller was not told"));
    }
}
