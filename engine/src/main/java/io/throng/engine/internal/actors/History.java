package io.throng.engine.internal.actors;

import io.throng.model.internal.values.Poses;
import io.throng.model.internal.values.Units;
import java.util.Arrays;
import org.agrona.collections.IntArrayList;

/**
 * Where the rewindable actors were on each tick of the last second. Each tick has an array of poses, which starts as a
 * copy of the previous tick's. Copying costs far less than visiting the actors that have not moved.
 */
public final class History {
    // Each slot has five ints: x, y, z, yaw with pitch, and roll with the JUMPED flag.
    private static final int STRIDE = 5;
    private static final int JUMPED = 1 << 16;
    private static final double ROUNDING_TICKS = 1e-6;

    private final int[][] frames;
    private final int tickHz;
    private final double metresPerUnit;
    private final IntArrayList teleported = new IntArrayList();
    private final IntArrayList jumped = new IntArrayList();
    private int[] frame = {};
    private int tick;

    public History(int tickHz, double metresPerUnit) {
        this.tickHz = tickHz;
        this.metresPerUnit = metresPerUnit;
        frames = new int[tickHz + 2][0];
    }

    public void begin(int next) {
        int[] last = frame;
        tick = next;
        frame = frameOf(tick).length == last.length ? frameOf(tick) : new int[last.length];
        frames[tick % frames.length] = frame;
        System.arraycopy(last, 0, frame, 0, last.length);
        while (!jumped.isEmpty()) {
            frame[jumped.popInt()] &= ~JUMPED;
        }
    }

    /** Records an actor that rides on nothing, so that its fields are already its pose in the world. */
    public void record(int slot, int[] fields, int from, int movementFields) {
        int at = place(slot);
        frame[at] = fields[from];
        frame[at + 1] = fields[from + 1];
        frame[at + 2] = fields[from + 2];
        frame[at + 3] = fields[from + 3] | (movementFields > 4 ? fields[from + 4] << 16 : 0);
        frame[at + 4] = movementFields > 5 ? fields[from + 5] : 0;
    }

    /** Records the pose in the world that clients are told for an actor, if it is rewindable. */
    public void record(ServerActor actor) {
        if (actor.actorClass.isRewindable() && actor.parent == null) {
            record(actor.slot(), actor.publishedMovement(), 0, actor.values.type.movementFields());
        } else if (actor.actorClass.isRewindable()) {
            double[] pose = publishedPose(actor);
            int[] fields = new int[Poses.SIZE];
            Arrays.setAll(fields, axis -> axis < Poses.YAW ? units(pose[axis]) : Units.angle(pose[axis]));
            record(actor.slot(), fields, 0, fields.length);
        }
    }

    private double[] publishedPose(ServerActor actor) {
        int fields = actor.values.type.movementFields();
        double[] pose = new double[Poses.SIZE];
        Poses.read(actor.publishedMovement(), fields, metresPerUnit, pose);
        if (actor.parent != null) {
            Poses.toWorld(pose, fields - Poses.YAW, publishedPose(actor.parent));
        }
        return pose;
    }

    /** Notes a teleport of the actor and its present riders, so that {@link #read} does not interpolate across it. */
    public void onTeleported(ServerActor actor) {
        if (actor.actorClass.isRewindable()) {
            teleported.addInt(actor.slot());
        }
        actor.riders.forEach(this::onTeleported);
    }

    /** Call this once the tick's poses have all been recorded. */
    public void end() {
        while (!teleported.isEmpty()) {
            int at = place(teleported.popInt()) + 4;
            frame[at] |= JUMPED;
            jumped.addInt(at);
        }
    }

    /**
     * Fills {@code pose} by interpolating between the two ticks around {@code time}. The time is clamped to the last
     * second, and to no earlier than {@code firstTick}.
     */
    public void read(int slot, int firstTick, double time, double[] pose) {
        // Rounding can put a tick's exact time just before that tick, and so before a teleport on it.
        double nearest = Math.rint(time * tickHz);
        double ticks = Math.abs(time * tickHz - nearest) < ROUNDING_TICKS ? nearest : time * tickHz;
        double exact = Math.max(Math.max(firstTick, tick - tickHz), Math.min(tick, ticks));
        int[] from = frameOf((int) exact);
        int[] to = frameOf(Math.min(tick, (int) exact + 1));
        int at = slot * STRIDE;
        double share = (to[at + 4] & JUMPED) != 0 ? 0 : exact - (int) exact;
        for (int axis = 0; axis < Poses.SIZE; axis++) {
            double start = value(from, at, axis);
            pose[axis] = start + share * Poses.step(axis, start, value(to, at, axis));
        }
    }

    private double value(int[] in, int at, int axis) {
        return axis < Poses.YAW
                ? in[at + axis] * metresPerUnit
                : Units.degrees(axis == 3 ? in[at + 3] : axis == 4 ? in[at + 3] >>> 16 : in[at + 4]);
    }

    private int units(double metres) {
        return (int) Math.rint(metres / metresPerUnit);
    }

    private int place(int slot) {
        if (slot * STRIDE >= frame.length) {
            frame = Arrays.copyOf(frame, (slot + slot / 8 + 64) * STRIDE);
            frames[tick % frames.length] = frame;
        }
        return slot * STRIDE;
    }

    private int[] frameOf(int number) {
        return frames[number % frames.length];
    }
}
