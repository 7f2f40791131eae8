package io.throng.simulator.internal.actions;

import io.throng.engine.internal.counters.EngineCounter;
import io.throng.model.Pose;
import io.throng.model.Rotation;
import io.throng.model.Takeover;
import io.throng.model.Vector3;
import io.throng.simulator.internal.game.Kart;
import io.throng.simulator.internal.game.PoseVariable;
import io.throng.simulator.internal.game.Seat;
import io.throng.simulator.internal.game.Subject;
import io.throng.simulator.internal.stage.Invariant;
import io.throng.simulator.internal.stage.Move;
import io.throng.simulator.internal.stage.Player;
import io.throng.simulator.internal.stage.Stage;
import io.throng.simulator.internal.stage.Violation;
import io.throng.simulator.internal.truth.Life;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;

/** Puts actors on one another and takes them off, and tries what must be refused. */
public final class Riding implements Invariant {
    private static final int MAX_DEPTH = 8;
    private static final int MAX_OFFSET_CM = 300;

    private final Stage stage;
    private final List<Life> destroyed = new ArrayList<>();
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
                Move.on("step-on", 1, () -> stage.anyMover(life -> true), this::stepOn),
                byClient("client-step-on", 3, this::stepOntoAny),
                byClient("client-step-off", 2, (player, own) -> own.stepOff()),
                byClient("client-teleport", 1, (player, own) -> own.blink(stage.supply)),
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
            stage.server().actors(Subject.class).stream()
                    .filter(other -> other.pose()
                            .flatMap(pose -> pose.movement().parent())
                            .equals(Optional.of(actor)))
                    .map(stage::lifeOf)
                    .forEach(this::getOff);
        }
    }

    /** Hiding an actor detaches its riders too. */
    @Override
    public void onHiding(Life hidden) {
        stage.truth.living().stream()
                .filter(life -> life.carrier().equals(Optional.of(hidden)))
                .forEach(this::getOff);
    }

    /** A game cannot hold an actor of another engine's. */
    @Override
    public void onTakeover(Takeover takeover) {
        destroyed.clear();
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
        boolean isAllowed = mayRide(rider, parent);
        // Right angles are what games use, and where rotations have their singularities.
        var seat = new Seat(
                parent.actor().id(),
                new Pose(
                        new Vector3(metres(), metres(), metres()),
                        new Rotation(
                                stage.random.nextBoolean()
                                        ? 90 * stage.random.nextInt(-2, 2)
                                        : stage.random.nextInt(-180, 180),
                                0,
                                0)),
                false);
        PoseVariable pose = poseOf(rider);
        List<Object> before = List.of(pose.read(), pose.inWorld());
        long refusals = stage.counted(EngineCounter.ATTACHMENTS_REFUSED);
        boolean isRefused = false;
        try {
            pose.movement()
                    .attachTo(
                            poseOf(parent).movement(),
                            seat.local().position(),
                            seat.local().rotation().yaw());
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
        if (poseOf(rider).movement().isOnBase()) {
            stage.truth.step(rider, poseOf(rider).inWorld(), null);
        } else {
            stage.truth.jump(rider, poseOf(rider).inWorld(), null);
        }
    }

    /** On the server. A kart is left out, since its model knows only the ground. */
    private void stepOn(Life rider) {
        stage.anyMover(base -> !(rider.actor() instanceof Kart)
                        && poseOf(base).isBase()
                        && mayRide(rider, base)
                        && !rider.carrier().equals(Optional.of(base)))
                .ifPresent(base -> stage.truth.step(rider, poseOf(rider).stepOnto(poseOf(base)), base));
    }

    /** Has the client that moves an actor do something with its copy. The server may refuse it. */
    private Move byClient(String name, double perSecond, BiFunction<Player, PoseVariable, Object> action) {
        return Move.on(
                        name,
                        perSecond,
                        () -> stage.anyMover(life -> life.writerOf(poseOf(life)) != SERVER
                                && stage.player(life.authority()).canAct()),
                        life -> {
                            Player player = stage.player(life.authority());
                            player.copyOf(life)
                                    .flatMap(Subject::pose)
                                    .ifPresent(own -> life.clientWrites(own).add(action.apply(player, own)));
                        })
                .byClients();
    }

    private Object stepOntoAny(Player player, PoseVariable own) {
        return stage.any(
                        player.world().actors(Subject.class),
                        copy -> copy.pose()
                                .filter(base -> base.isBase() && !base.equals(own))
                                .isPresent())
                .flatMap(Subject::pose)
                .map(own::stepOnto)
                .orElseGet(own::read);
    }

    private boolean mayRide(Life rider, Life parent) {
        int height = stage.truth.living().stream()
                .filter(life -> life.isOn(rider))
                .mapToInt(life -> life.depth() - rider.depth())
                .max()
                .orElseThrow();
        return parent.isAlive()
                && !parent.isHidden()
                && !parent.isOn(rider)
                && parent.depth() + 1 + height <= MAX_DEPTH;
    }

    private double metres() {
        return stage.random.nextInt(-MAX_OFFSET_CM, MAX_OFFSET_CM + 1) / 100.0;
    }

    private static PoseVariable poseOf(Life life) {
        return life.actor().pose().orElseThrow();
    }
}
