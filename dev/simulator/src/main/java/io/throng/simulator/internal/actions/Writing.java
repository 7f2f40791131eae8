package io.throng.simulator.internal.actions;

import io.throng.model.Condition;
import io.throng.simulator.internal.game.Board;
import io.throng.simulator.internal.game.Kart;
import io.throng.simulator.internal.game.PoseVariable;
import io.throng.simulator.internal.game.Variable;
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
                                        .filter(player ->
                                                writeAny(player.number, life -> life.authority() == player.number))
                                        .isPresent())
                        .byClients(),
                Move.on("server-walk", 6, () -> stage.anyMover(life -> life.authority() == 0), this::startWalk),
                Move.on("client-walk", 2, () -> stage.anyMover(life -> life.authority() != 0), this::startWalk)
                        .byClients(),
                new Move(
                        "server-write-for-group",
                        10,
                        () -> stage.anyLife(life -> life.actor() instanceof Board || life.authority() != 0)
                                .flatMap(life -> stage.any(
                                                life.actor().variables(),
                                                variable -> variable.condition() == Condition.GROUP)
                                        .filter(variable -> write(life, variable)))
                                .isPresent()),
                new Move("disturb-kart", 1, () -> writeAny(Witness.SERVER, life -> life.actor() instanceof Kart)),
                Move.on(
                        "teleport-carrier",
                        0.5,
                        () -> stage.anyMover(life -> life.depth() > 0).flatMap(Life::carrier),
                        this::teleport),
                Move.on("teleport", 1, () -> stage.anyMover(life -> life.authority() == 0), this::teleport),
                Move.on("teleport-client", 0.7, () -> stage.anyMover(life -> life.authority() != 0), this::teleport));
    }

    private boolean writeAny(int side, Predicate<Life> test) {
        return stage.anyLife(test)
                .flatMap(life -> stage.any(
                                life.actor().variables(),
                                variable -> life.writerOf(variable) == side
                                        && variable.condition() != Condition.INITIAL_ONLY)
                        .filter(variable -> write(life, variable)))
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

    /** Has whichever side writes this variable do so, if it can. */
    private boolean write(Life life, Variable variable) {
        if (life.writerOf(variable) == Witness.SERVER) {
            if (!stage.timeline.canServerAct()) {
                return false;
            }
            stage.truth.record(life, variable, variable.write(stage.supply, life.latest(variable)));
            return true;
        }
        Player player = stage.player(life.authority());
        Optional<Variable> own = player.copyOf(life)
                .filter(copy -> player.canAct())
                .map(copy -> copy.variables().get(variable.index()));
        // A client builds on what it sees, which a correction may have changed.
        own.ifPresent(copy -> life.clientWrites(variable).add(copy.write(stage.supply, copy.read())));
        return own.isPresent();
    }

    private void teleport(Life life) {
        PoseVariable pose = life.actor().pose().orElseThrow();
        if (life.carrier().isPresent()) {
            // A teleport first detaches a rider, and the rider's writer may be told of both poses.
            stage.truth.jump(life, pose.inWorld(), null);
        }
        stage.truth.jump(life, pose.teleport(stage.supply, life.latest(pose)), null);
    }
}
