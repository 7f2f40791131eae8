package io.throng.simulator.internal.actions;

import io.throng.simulator.internal.game.CallKind;
import io.throng.simulator.internal.game.Crate;
import io.throng.simulator.internal.game.Note;
import io.throng.simulator.internal.game.Subject;
import io.throng.simulator.internal.game.Witness;
import io.throng.simulator.internal.stage.Move;
import io.throng.simulator.internal.stage.Player;
import io.throng.simulator.internal.stage.Stage;
import io.throng.simulator.internal.truth.Call;
import io.throng.simulator.internal.truth.Life;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Makes RPCs of every kind. */
public final class Calling {
    private static final double CALLS_PER_SECOND = 5;
    private static final int MAX_RELIABLE_CHARS = 4000;
    private static final int MAX_UNRELIABLE_CHARS = 900;

    private final Stage stage;

    public Calling(Stage stage) {
        this.stage = stage;
    }

    public List<Move> moves() {
        return movesOf(kind -> true);
    }

    public List<Move> serverMoves() {
        return movesOf(kind -> kind.caller == CallKind.Caller.SERVER);
    }

    private List<Move> movesOf(Predicate<CallKind> test) {
        return Stream.of(CallKind.values())
                .filter(test)
                .map(kind -> new Move(
                        "call-" + kind.label(),
                        kind.target == CallKind.Target.RADIUS ? CALLS_PER_SECOND / 2 : CALLS_PER_SECOND,
                        () -> kind.caller == CallKind.Caller.SERVER ? fromServer(kind) : fromClient(kind),
                        kind.caller == CallKind.Caller.SERVER))
                .toList();
    }

    private boolean fromServer(CallKind kind) {
        // Favour actors that a player controls, since those are sure to be in a foreground.
        boolean wantsHeld = kind.target == CallKind.Target.CLIENT || stage.random.nextBoolean();
        Optional<Life> target = stage.anyLife(life -> kind.target == CallKind.Target.GROUP
                ? life.addresses().areCallsAddressed()
                : kind.target == CallKind.Target.RADIUS
                        ? life.actor().declares(kind)
                        : (!wantsHeld && !life.actor().isPrivate())
                                || hasAddressee(life)
                                || (kind.isMulticast() && life.isBoosted()));
        target.ifPresent(life -> call(kind, Witness.SERVER, life.actor()));
        return target.isPresent();
    }

    private boolean hasAddressee(Life life) {
        return life.addressee() != 0
                && stage.player(life.addressee()).openConnection().isPresent();
    }

    private boolean fromClient(CallKind kind) {
        Optional<Player> caller = stage.anyPlayer(Player::canWatch);
        Optional<Subject> target = caller.flatMap(player ->
                stage.any(player.world().actors(Subject.class), copy -> copy.declares(kind) && suits(kind, copy)));
        target.ifPresent(copy -> call(kind, caller.orElseThrow().number, copy));
        return target.isPresent();
    }

    private boolean suits(CallKind kind, Subject copy) {
        return switch (kind.caller) {
            case AUTHORITY -> copy.hasAuthority();
            case HOLDER -> copy.hasAuthority() || copy.isOwned();
            case ANY_CLIENT ->
                kind.target == CallKind.Target.SERVER || stage.lifeOf(copy).addressee() != 0;
            case SERVER -> false;
        };
    }

    void call(CallKind kind, int side, Subject copy) {
        Optional<Crate> crate = stage.random.nextInt(3) == 0
                ? stage.any(copy.world().actors(Crate.class), each -> true)
                : Optional.empty();
        String text = stage.supply.text(kind.isReliable ? MAX_RELIABLE_CHARS : MAX_UNRELIABLE_CHARS);
        Call call = stage.truth.call(
                kind, side, stage.lifeOf(copy), text, crate.map(stage::lifeOf).orElse(null));
        stage.checks.all.onSend(call);
        copy.call(kind, new Note(call.serial(), text, crate));
    }
}
