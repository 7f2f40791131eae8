package io.throng.simulator.internal.checks;

import io.throng.model.Level;
import io.throng.model.Pose;
import io.throng.simulator.internal.game.Field;
import io.throng.simulator.internal.game.PoseField;
import io.throng.simulator.internal.game.Seat;
import io.throng.simulator.internal.game.Sight;
import io.throng.simulator.internal.game.Subject;
import io.throng.simulator.internal.stage.Invariant;
import io.throng.simulator.internal.stage.Stage;
import io.throng.simulator.internal.stage.Violation;
import io.throng.simulator.internal.truth.Life;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * The server takes only what a client wrote, in order, and nothing that was forbidden or predates a teleport. What it
 * takes joins the model. The writer's own copy changes only by a correction.
 */
public final class ClientWrites implements Invariant {
    private static final String PROMISE = "client-writes";

    private final Stage stage;
    /** For each of the server's fields, which of the client's writes it last took. */
    private final Map<Field, Integer> taken = new HashMap<>();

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
        for (Field field : actor.fields()) {
            if (side != SERVER && life.writerOf(field) == side) {
                expectFromServer(life, field, field.read(), stage.sight(stage.player(side), Level.FOREGROUND));
                life.clientWrites(field).add(field.read());
            }
        }
    }

    @Override
    public void onChange(int side, Subject actor, Field field) {
        Life life = stage.lifeOf(actor);
        int writer = life.writerOf(field);
        if (writer != SERVER && side == SERVER) {
            onTaken(life, field, field.read());
        } else if (writer != SERVER && side == writer) {
            onCorrected(life, field, field.read());
        }
    }

    private void onTaken(Life life, Field field, Object value) {
        String what = "the server took " + life + "." + field.name() + " as " + value;
        if (life.latest(field) instanceof Seat) {
            throw new Violation(PROMISE, what + ", though it rides");
        }
        List<Object> writes = life.clientWrites(field);
        int write = IntStream.range(taken.getOrDefault(field, 0), writes.size())
                .filter(index -> field.shows(writes.get(index), value, Sight.EXACT))
                .findFirst()
                .orElseThrow(() -> new Violation(
                        PROMISE, what + ", which its client has not written since " + life.latest(field)));
        if (field.forbids(value)) {
            throw new Violation(PROMISE, what + ", which the game forbids");
        }
        if (value instanceof Pose pose && !PoseField.areOnOneStorey(pose, (Pose) life.latest(field))) {
            throw new Violation(PROMISE, what + ", which was written before its last teleport");
        }
        taken.put(field, write);
        stage.truth.record(life, field, value);
        countWrite.run();
    }

    private void onCorrected(Life life, Field field, Object value) {
        if (!field.isCorrectable()) {
            throw new Violation(PROMISE, "the writer's own " + life + "." + field.name() + " was changed to " + value);
        }
        expectFromServer(life, field, value, Sight.EXACT);
        countCorrection.run();
    }

    private static void expectFromServer(Life life, Field field, Object value, Sight sight) {
        if (life.versions(field).stream().noneMatch(version -> field.shows(version.value(), value, sight))) {
            throw new Violation(
                    "real-values",
                    "the writer of " + life + "." + field.name() + " was given " + value
                            + ", which the server never had");
        }
    }
}
