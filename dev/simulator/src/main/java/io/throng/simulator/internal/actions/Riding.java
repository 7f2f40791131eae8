package io.throng.simulator.internal.actions;

import io.throng.engine.internal.counters.EngineCounter;
import io.throng.model.Vector3;
import io.throng.simulator.internal.game.PoseVariable;
import io.throng.simulator.internal.game.Seat;
import io.throng.simulator.internal.game.Subject;
import io.throng.simulator.internal.stage.Invariant;
import io.throng.simulator.internal.stage.Move;
import io.throng.simulator.internal.stage.Stage;
import io.throng.simulator.internal.stage.Violation;
import io.throng.simulator.internal.truth.Life;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/** Puts actors on one another and takes them off, and tries what must be refused. */
public final class Riding implements Invariant {
    private static final int MAX_DEPTH = 8;
    private static final int MAX_OFFSET_CM = 300;

    private final Stage stage;
    private final List<Life> destroyed = new ArrayList<>();
    private final Map<Life, Life> parents = new LinkedHashMap<>();
    private final Runnable countRefusal;

    public Riding(Stage stage) {
        this.stage = stage;
        countRefusal = stage.counts.checker("refused-attachments");
    }

    public List<Move> moves() {
        return List.of(
                attaching("attach", 2, life -> true, rider -> stage.anyMover(life -> true)),
                attaching("attach-held", 0.7, life -> life.addressee() != 0, rider -> stage.anyMover(life -> true)),
                attaching("attach-to-held", 0.7, life -> true, rider -> stage.anyMover(life -> life.addressee() != 0)),
                attaching("attach-in-a-cycle", 0.5, life -> true, rider -> stage.anyMover(life -> life.isOn(rider))),
                attaching("attach-to-destroyed", 0.2, life -> true, rider -> stage.any(destroyed, life -> true)),
                Move.on("stack", 0.15, () -> stage.anyMover(life -> true), this::stack),
                Move.on("detach", 2, () -> stage.anyMover(life -> life.depth() > 0), this::detach),
                Move.on(
                        "detach-held",
                        1.5,
                        () -> stage.anyMover(life -> life.addressee() != 0 && life.depth() > 0),
                        this::detach));
    }

    /** When an actor is destroyed, the model expects its riders to be detached where they are. */
    @Override
    public void onEnd(int side, Subject actor) {
        if (side == SERVER && actor.pose().isPresent()) {
            Life gone = stage.lifeOf(actor);
            destroyed.add(gone);
            // The model destroys a leaving player's actors all at once, but the engine does so one by one.
            parents.keySet().removeIf(life -> !life.actor().isAlive() || life.equals(gone));
            parents.keySet().stream()
                    .filter(life -> gone.equals(parents.get(life))
                            && poseOf(life).movement().isAttached())
                    .toList()
                    .forEach(this::getOff);
        }
    }

    private Move attaching(
            String name, double perSecond, Predicate<Life> riders, Function<Life, Optional<Life>> parents) {
        return new Move(name, perSecond, () -> {
            Optional<Life> rider = stage.anyMover(riders);
            Optional<Life> parent = rider.flatMap(parents);
            parent.ifPresent(chosen -> attach(rider.orElseThrow(), chosen));
            return parent.isPresent();
        });
    }

    /** Tries to build a stack of riders one deeper than the limit. */
    private void stack(Life base) {
        Life top = base;
        for (int added = 0; added <= MAX_DEPTH; added++) {
            Life below = top;
            top = stage.anyMover(life -> !below.isOn(life)).orElse(base);
            attach(top, below);
        }
    }

    private void attach(Life rider, Life parent) {
        int height = stage.truth.living().stream()
                .filter(life -> life.isOn(rider))
                .mapToInt(life -> life.depth() - rider.depth())
                .max()
                .orElseThrow();
        boolean isAllowed = parent.isAlive() && !parent.isOn(rider) && parent.depth() + 1 + height <= MAX_DEPTH;
        // Right angles are what games use, and where rotations have their singularities.
        var seat = new Seat(
                parent.actor().id(),
                new Vector3(metres(), metres(), metres()),
                stage.random.nextBoolean() ? 90 * stage.random.nextInt(-2, 2) : stage.random.nextInt(-180, 180));
        PoseVariable pose = poseOf(rider);
        List<Object> before = List.of(pose.read(), pose.inWorld());
        long refusals = stage.counted(EngineCounter.ATTACHMENTS_REFUSED);
        boolean isRefused = false;
        try {
            pose.movement().attachTo(poseOf(parent).movement(), seat.offset(), seat.yaw());
        } catch (IllegalArgumentException e) {
            isRefused = true;
        }
        long counted = stage.counted(EngineCounter.ATTACHMENTS_REFUSED) - refusals;
        String what = "attaching " + rider + " to " + parent;
        if (isRefused == isAllowed || counted != (isAllowed ? 0 : 1)) {
            throw new Violation(
                    "riders",
                    what + " was " + (isRefused ? "refused" : "allowed") + ", and counted " + counted + " refusals");
        }
        if (isAllowed) {
            stage.truth.jump(rider, seat, parent);
            parents.put(rider, parent);
        } else if (before.equals(List.of(pose.read(), pose.inWorld()))) {
            countRefusal.run();
        } else {
            throw new Violation("riders", what + " was refused, yet moved it");
        }
    }

    private void detach(Life rider) {
        getOff(rider);
        poseOf(rider).movement().detach();
    }

    private void getOff(Life rider) {
        parents.remove(rider);
        stage.truth.jump(rider, poseOf(rider).inWorld(), null);
    }

    private double metres() {
        return stage.random.nextInt(-MAX_OFFSET_CM, MAX_OFFSET_CM + 1) / 100.0;
    }

    private static PoseVariable poseOf(Life life) {
        return life.actor().pose().orElseThrow();
    }
}
