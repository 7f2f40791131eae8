package io.throng.simulator.internal.stage;

import io.throng.model.CallRefusal;
import io.throng.model.Connection;
import io.throng.simulator.internal.game.Aim;
import io.throng.simulator.internal.game.CallKind;
import io.throng.simulator.internal.game.Kart;
import io.throng.simulator.internal.game.Note;
import io.throng.simulator.internal.game.Pedals;
import io.throng.simulator.internal.game.Subject;
import io.throng.simulator.internal.game.Variable;
import io.throng.simulator.internal.truth.Call;
import io.throng.simulator.internal.truth.Press;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Shows everything to every invariant, and keeps the first failure, since Throng swallows what a game's hook throws. */
public final class Jury implements Invariant {
    private final List<Invariant> members = new ArrayList<>();
    private @Nullable Throwable failure;

    public void add(Invariant member) {
        members.add(member);
    }

    public void fail(Throwable cause) {
        failure = failure == null ? cause : failure;
    }

    public Optional<Throwable> failure() {
        return Optional.ofNullable(failure);
    }

    @Override
    public void onJoin(int player, Connection connection) {
        tell(member -> member.onJoin(player, connection));
    }

    @Override
    public void onLeave(int player) {
        tell(member -> member.onLeave(player));
    }

    @Override
    public void onServerTick() {
        tell(Invariant::onServerTick);
    }

    @Override
    public void onJoined(int player) {
        tell(member -> member.onJoined(player));
    }

    @Override
    public void onBegin(int side, Subject actor) {
        tell(member -> member.onBegin(side, actor));
    }

    @Override
    public void onEnd(int side, Subject actor) {
        tell(member -> member.onEnd(side, actor));
    }

    @Override
    public void onLevel(int player, Subject actor) {
        tell(member -> member.onLevel(player, actor));
    }

    @Override
    public void onChange(int side, Subject actor, Variable variable) {
        tell(member -> member.onChange(side, actor, variable));
    }

    @Override
    public void onArrival(int caller, Subject actor, CallKind kind, Note note) {
        tell(member -> member.onArrival(caller, actor, kind, note));
    }

    @Override
    public void onCall(int side, int caller, Subject actor, CallKind kind, Note note) {
        tell(member -> member.onCall(side, caller, actor, kind, note));
    }

    @Override
    public void onRefused(int player, Note note, CallRefusal reason) {
        tell(member -> member.onRefused(player, note, reason));
    }

    @Override
    public void onStep(Kart kart, Pedals pedals) {
        tell(member -> member.onStep(kart, pedals));
    }

    @Override
    public void onMisprediction(int player, Kart kart) {
        tell(member -> member.onMisprediction(player, kart));
    }

    @Override
    public void onMark(int number) {
        tell(member -> member.onMark(number));
    }

    @Override
    public void onAim(Aim aim, double viewTime) {
        tell(member -> member.onAim(aim, viewTime));
    }

    @Override
    public void onAimRefused(Aim aim, CallRefusal reason) {
        tell(member -> member.onAimRefused(aim, reason));
    }

    @Override
    public void onConnect(Player player) {
        tell(member -> member.onConnect(player));
    }

    @Override
    public void onSend(Call call) {
        tell(member -> member.onSend(call));
    }

    @Override
    public void onSentence(Player player) {
        tell(member -> member.onSentence(player));
    }

    @Override
    public void onServerInput(Press press) {
        tell(member -> member.onServerInput(press));
    }

    @Override
    public void afterStep() {
        tell(Invariant::afterStep);
    }

    @Override
    public Optional<Violation> unsettled() {
        return members.stream().flatMap(member -> member.unsettled().stream()).findFirst();
    }

    private void tell(Consumer<Invariant> news) {
        try {
            members.forEach(news);
        } catch (RuntimeException e) {
            fail(e);
        }
    }
}
