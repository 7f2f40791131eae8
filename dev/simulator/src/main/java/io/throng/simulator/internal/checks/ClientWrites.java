package io.throng.simulator.internal.checks;

import io.throng.model.Level;
import io.throng.model.Pose;
import io.throng.simulator.internal.game.PoseVariable;
import io.throng.simulator.internal.game.Seat;
import io.throng.simulator.internal.game.Sight;
import io.throng.simulator.internal.game.Subject;
import io.throng.simulator.internal.game.Variable;
import io.throng.simulator.internal.stage.Invariant;
import io.throng.simulator.internal.stage.Stage;
import io.throng.simulator.internal.stage.Violation;
import io.throng.simulator.internal.truth.Life;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Checks that the server accepts only values that a client wrote, in order, and none that is forbidden or predates a
 * teleport. Accepted values are added to the model. The writer's own copy may change only by a correction.
 */
public final class ClientWrites implements Invariant {
    private static final String PROMISE = "client-writes";

    private record Key(Life life, int variable) {}

    private final Stage stage;
    /** For each of the server's variables, the index of the client's write that the server last accepted. */
    private final Map<Key, Integer> taken = new HashMap<>();

    private final Runnable countWrite;
    private final Runnable countCorrection;

    public ClientWrites(Stage stage) {
        this.stage = stage;
        countWrite = stage.counts.checker("client-writes");
        countCorrection = stage.counts.checker("corrections");
    }

    /** A writer starts from the foreground's rounding of the server's values, and may send them back as they are. */
    @Override
    public void onBegin(int side, Subject actor) {
        Life life = stage.lifeOf(actor);
        for (Variable variable : actor.variables()) {
            if (side != SERVER && life.writerOf(variable) == side) {
                expectFromServer(life, variable, variable.read(), stage.sight(stage.player(side), Level.FOREGROUND));
                life.clientWrites(variable).add(variable.read());
                variable.onAuthority(life.latest(variable));
            }
        }
    }

    @Override
    public void onChange(int side, Subject actor, Variable variable) {
        Life life = stage.lifeOf(actor);
        int writer = life.writerOf(variable);
        if (writer != SERVER && side == SERVER) {
            onTaken(life, variable, variable.read());
        } else if (writer != SERVER && side == writer) {
            onCorrected(life, variable, variable.read());
        }
    }

    private void onTaken(Life life, Variable variable, Object value) {
        String what = "the server took " + life + "." + variable.name() + " as " + value;
        if (life.latest(variable) instanceof Seat seat && !seat.isOnFoot()) {
            throw new Violation(PROMISE, what + ", though it is in a seat");
        }
        List<Object> writes = life.clientWrites(variable);
        var key = new Key(life, variable.index());
        int write = IntStream.range(taken.getOrDefault(key, 0), writes.size())
                .filter(index -> variable.shows(writes.get(index), value, Sight.EXACT))
                .findFirst()
                .orElseThrow(() -> new Violation(
                        PROMISE, what + ", which its client has not written since " + life.latest(variable)));
        if (variable.forbids(value)) {
            throw new Violation(PROMISE, what + ", which the game forbids");
        }
        if (value instanceof Pose pose
                && life.latest(variable) instanceof Pose before
                && !PoseVariable.areOnOneStorey(pose, before)) {
            throw new Violation(PROMISE, what + ", which was written before its last teleport");
        }
        taken.put(key, write);
        if (variable instanceof PoseVariable) {
            Life base = value instanceof Seat seat
                    ? stage.truth.find(seat.parentId()).orElseThrow()
                    : null;
            if (base != null && (base.isOn(life) || !base.actor().isAlive() || base.isHidden())) {
                throw new Violation("riders", what + ", which is its own rider, or is destroyed or hidden");
            }
            stage.truth.step(life, value, base);
        } else {
            stage.truth.record(life, variable, value);
        }
        countWrite.run();
    }

    private void onCorrected(Life life, Variable variable, Object value) {
        if (!variable.isCorrectable()) {
            throw new Violation(
                    PROMISE, "the writer's own " + life + "." + variable.name() + " was changed to " + value);
        }
        // A seated actor's callback also runs when its parent moves, and it may still have the rounded values that it
        // began with.
        boolean isSeated = value instanceof Seat seat && !seat.isOnFoot();
        expectFromServer(
                life,
                variable,
                value,
                isSeated ? stage.sight(stage.player(life.authority()), Level.FOREGROUND) : Sight.EXACT);
        countCorrection.run();
    }

    private static void expectFromServer(Life life, Variable variable, Object value, Sight sight) {
        if (life.versions(variable).stream().noneMatch(version -> variable.shows(version.value(), value, sight))) {
            throw new Violation(
                    "real-values",
                    "the writer of " + life + "." + variable.name() + " was given " + value
                            + ", which the server never had");
        }
    }
}
