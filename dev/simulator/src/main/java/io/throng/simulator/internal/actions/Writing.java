package io.throng.simulator.internal.actions;

import io.throng.model.Condition;
import io.throng.simulator.internal.game.Board;
import io.throng.simulator.internal.game.Field;
import io.throng.simulator.internal.game.Kart;
import io.throng.simulator.internal.game.PoseField;
import io.throng.simulator.internal.game.Witness;
import io.throng.simulator.internal.stage.Move;
import io.throng.simulator.internal.stage.Player;
import io.throng.simulator.internal.stage.Stage;
import io.throng.simulator.internal.truth.Life;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Writes properties, on the server and on clients. */
public final class Writing {
    private static final int STRIDE_MS = 32;

    private final Stage stage;

    public Writing(Stage stage) {
        this.stage = stage;
    }

    public List<Move> moves() {
        return List.of(
                new Move("server-write", 80, () -> writeAny(Witness.SERVER, life -> true)),
                new Move("server-write-owned", 25, () -> writeAny(Witness.SERVER, life -> life.owningPlayer() != 0)),
                new Move(
                        "client-write",
                        30,
                        () -> stage.anyPlayer(Player::canAct)
                                .filter(player -> writeAny(player.number, life -> life.authority() == player.number))
                                .isPresent()),
                Move.on("server-walk", 6, () -> anyMover(life -> life.authority() == 0), this::startWalk),
                Move.on("client-walk", 2, () -> anyMover(life -> life.authority() != 0), this::startWalk),
                new Move(
                        "server-write-for-group",
                        10,
                        () -> stage.anyLife(life -> life.actor() instanceof Board || life.authority() != 0)
                                .flatMap(life -> stage.any(
                                                life.actor().fields(), field -> field.condition() == Condition.GROUP)
                                        .filter(field -> write(life, field)))
                                .isPresent()),
                new Move("disturb-kart", 1, () -> writeAny(Witness.SERVER, life -> life.actor() instanceof Kart)),
                Move.on(
                        "teleport-carrier",
                        0.5,
                        () -> anyMover(life -> life.depth() > 0).flatMap(Life::carrier),
                        this::teleport),
                Move.on("teleport", 1, () -> anyMover(life -> life.authority() == 0), this::teleport),
                Move.on("teleport-client", 0.7, () -> anyMover(life -> life.authority() != 0), this::teleport));
    }

    private Optional<Life> anyMover(Predicate<Life> test) {
        return stage.anyLife(life -> life.actor().pose().isPresent() && test.test(life));
    }

    private boolean writeAny(int side, Predicate<Life> test) {
        return stage.anyLife(test)
                .flatMap(life -> stage.any(
                                life.actor().fields(),
                                field -> life.writerOf(field) == side && field.condition() != Condition.INITIAL_ONLY)
                        .filter(field -> write(life, field)))
                .isPresent();
    }

    private void startWalk(Life life) {
        walk(life, stage.random.nextInt(5, 60));
    }

    private void walk(Life life, int strides) {
        if (strides > 0 && life.isAlive()) {
            write(life, life.actor().pose().orElseThrow());
            stage.agenda.after(STRIDE_MS, () -> walk(life, strides - 1));
        }
    }

    /** Has whichever side writes this field do so, if it can. */
    private boolean write(Life life, Field field) {
        if (life.writerOf(field) == Witness.SERVER) {
            stage.truth.record(life, field, field.write(stage.supply, life.latest(field)));
            return true;
        }
        Player player = stage.player(life.authority());
        Optional<Field> own = player.copyOf(life)
                .filter(copy -> player.canAct())
                .map(copy -> copy.fields().get(field.index()));
        // A client builds on what it sees, which a correction may have changed.
        own.ifPresent(copy -> life.clientWrites(field).add(copy.write(stage.supply, copy.read())));
        return own.isPresent();
    }

    private void teleport(Life life) {
        PoseField pose = life.actor().pose().orElseThrow();
        if (life.carrier().isPresent()) {
            // It gets off first, and its writer may be told of both.
            stage.truth.jump(life, pose.inWorld(), null);
        }
        stage.truth.jump(life, pose.teleport(stage.supply, life.latest(pose)), null);
    }
}
