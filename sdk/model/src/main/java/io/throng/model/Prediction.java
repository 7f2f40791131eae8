package io.throng.model;

import static java.util.Objects.requireNonNull;

import io.throng.base.internal.bits.BitReader;
import io.throng.model.internal.driving.Inputs;
import io.throng.model.internal.types.ActorValues;
import io.throng.model.internal.values.Poses;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The driver's side of a {@link Drive}. It keeps each recent input and the state that followed that input. When the server reports
 * a different state for an input, the prediction restarts from the server's state and replays the later inputs.
 */
final class Prediction<I extends Record> {
    private static final int KEPT = 256;
    private static final int MAX_STEPS_PER_POLL = 8;
    /** The time constant with which the shown pose blends into a correction. Beyond {@link #MAX_BLEND_METRES} it jumps instead. */
    private static final double BLEND_SECONDS = 0.1;

    private static final double MAX_BLEND_METRES = 5;

    boolean isStepping;
    boolean isReplaying;

    private final Drive<I> drive;
    private final MorpheusActor actor;
    private final Movement movement;
    private final List<I> inputs;
    private final @Nullable DrivenState[] states = new DrivenState[KEPT];
    private final double[] before = new double[Poses.SIZE];
    private final double[] gap = new double[Poses.SIZE];
    /** While predicting, the server's values, to which the properties are bound again when prediction stops. Otherwise null. */
    private @Nullable ActorValues replicated;

    private double gapTime;
    private int number;
    private int firstNumber;
    private int stateTick;
    private long lastTick = -1;

    Prediction(Drive<I> drive) {
        this.drive = drive;
        actor = drive.actor;
        movement = requireNonNull(actor.ownMovement);
        inputs = new ArrayList<>(Collections.nCopies(KEPT, drive.idle));
    }

    boolean isActive() {
        return replicated != null;
    }

    /** Records, sends and applies one input for each server tick that has passed since the last call. */
    void advance() {
        long tick = (long) (steady(actor.world().time()) * actor.world().tickHz());
        firstNumber = lastTick < 0 ? number + 1 : firstNumber;
        long due = lastTick < 0 ? 1 : Math.min(MAX_STEPS_PER_POLL, tick - lastTick);
        lastTick = tick;
        for (; due > 0; due--) {
            inputs.set(++number % KEPT, drive.input);
            var latest = new Inputs<>(
                    number,
                    IntStream.range(0, Inputs.CARRIED)
                            .mapToObj(back -> inputs.get(Math.floorMod(number - back, KEPT)))
                            .toList());
            actor.host().sendDrive(latest.encode(actor.id(), drive.givenTick(), drive.sentCodec));
            if (isActive()) {
                step(number);
            }
        }
    }

    /** Compares a state from the server with the prediction, and returns true if the prediction had to be corrected. */
    boolean reconcile(BitReader in) {
        int tick = in.readVarint();
        int applied = in.readVarint();
        if (lastTick < 0
                || !movement.isReplicated()
                || tick <= stateTick
                || applied < firstNumber
                || applied > number
                || number - applied >= KEPT) {
            return false;
        }
        stateTick = tick;
        DrivenState truth = DrivenState.read(actor, in);
        DrivenState predicted = isActive() ? states[applied % KEPT] : null;
        if (predicted != null && predicted.agreesWith(truth, actor)) {
            return false;
        }
        boolean wasActive = isActive();
        double now = actor.world().time();
        double[] shown = new double[Poses.SIZE];
        show(now, shown);
        long continuity = movement.continuity();
        if (!wasActive) {
            Arrays.fill(states, null);
            replicated = movement.storage();
            rebind(new ActorValues(replicated.type));
        }
        truth.restore(actor);
        states[applied % KEPT] = truth;
        movement.local(before);
        isReplaying = true;
        try {
            for (int replayed = applied + 1; replayed <= number; replayed++) {
                step(replayed);
            }
        } finally {
            isReplaying = false;
        }
        blendFrom(shown, continuity, now);
        return wasActive;
    }

    /** Each message repeats the last few inputs, which a server with new types may be unable to hold. */
    void forgetInputs() {
        Collections.fill(inputs, drive.idle);
    }

    void stop() {
        lastTick = -1;
        if (replicated != null) {
            ActorValues values = replicated;
            replicated = null;
            rebind(values);
        }
    }

    /** Fills in the pose to draw, interpolated between the last two steps. Returns the key of its parent, or 0. */
    int show(double time, double[] pose) {
        int parent = movement.local(pose);
        if (isActive()) {
            double share = Math.max(0, Math.min(1, steady(time) * actor.world().tickHz() - lastTick));
            double left = Math.exp(Math.min(0, gapTime - steady(time)) / BLEND_SECONDS);
            for (int axis = 0; axis < Poses.SIZE; axis++) {
                pose[axis] += left * gap[axis] - (1 - share) * Poses.step(axis, before[axis], pose[axis]);
            }
        }
        return parent;
    }

    /** The server ticks on while a client's game time waits for it, and needs the driver's inputs, so predicting leaves such waits out. */
    private double steady(double time) {
        return time + actor.host().heldSeconds();
    }

    private void blendFrom(double[] shown, long continuity, double now) {
        double[] corrected = new double[Poses.SIZE];
        Arrays.fill(gap, 0);
        gapTime = steady(now);
        show(now, corrected);
        if (movement.continuity() == continuity
                && Poses.toPose(shown)
                                .position()
                                .distanceTo(Poses.toPose(corrected).position())
                        <= MAX_BLEND_METRES) {
            Arrays.setAll(gap, axis -> Poses.step(axis, corrected[axis], shown[axis]));
        }
    }

    private void step(int stepped) {
        movement.local(before);
        long continuity = movement.continuity();
        isStepping = true;
        try {
            drive.step(inputs.get(stepped % KEPT));
        } finally {
            isStepping = false;
            states[stepped % KEPT] = DrivenState.of(actor);
            if (movement.continuity() != continuity) {
                movement.local(before);
                Arrays.fill(gap, 0);
            }
        }
    }

    private void rebind(ActorValues values) {
        DrivenState.parts(actor).forEach(part -> part.bind(values, part.boundIndex));
        actor.host().onPredicting(isActive());
    }
}
