package io.throng.replay;

import io.throng.model.Pose;
import io.throng.model.Rotation;
import io.throng.model.Vector3;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One thing that a {@link Recorder} records. */
public final class Track {
    private static final int AXES = TrackCodec.AXES;

    private record Watched(Supplier<?> source, List<TrackCodec.Change> changes) {}

    private final String label;
    private final Supplier<Pose> source;
    private final BooleanSupplier isAlive;

    /** Says whether there has been a teleport since it was last asked. */
    private final BooleanSupplier hasTeleported;

    private final Recording.Header format;
    private final Map<String, Watched> properties = new LinkedHashMap<>();

    /** The frames that are jumped to. The last one may not have been filled in yet. */
    private final NavigableSet<Long> jumps = new TreeSet<>();

    /** The last sample, in quantisation steps. Angles are not wrapped, so that passing 180 degrees is not a jump. */
    private double[] last = {};

    private double lastFrame;
    private int[] samples = {};
    private long firstFrame;
    private int count;
    private boolean hasEnded;
    private boolean isTeleportDeclared;

    Track(
            String label,
            Supplier<Pose> source,
            BooleanSupplier isAlive,
            BooleanSupplier hasTeleported,
            Recording.Header format) {
        this.label = label;
        this.source = source;
        this.isAlive = isAlive;
        this.hasTeleported = hasTeleported;
        this.format = format;
    }

    /**
     * Records a value too, as in {@code property("health", knight.health::get)}. Only its changes are stored.
     *
     * @param value gives a boolean, a finite number, a String, an enum or a Vector3
     */
    public Track property(String name, Supplier<?> value) {
        storable(name, value.get());
        if (properties.size() == TrackCodec.MAX_PROPERTIES || properties.containsKey(name)) {
            throw new IllegalArgumentException(
                    label + "." + name + " is recorded twice, or is one more than " + TrackCodec.MAX_PROPERTIES);
        }
        properties.put(Recorder.checkText(name), new Watched(value, new ArrayList<>()));
        return this;
    }

    /**
     * Declares a teleport between the last sample and the next, so the ghost jumps there instead of gliding. A track that records an
     * actor notices the actor's teleports without this call.
     */
    public void teleport() {
        isTeleportDeclared = true;
    }

    /** Stops recording this track. Its ghost is hidden from this point on. */
    public void end() {
        hasEnded = true;
    }

    /** Forgets every sample, so that the next one is the first. */
    void clear() {
        last = new double[0];
        firstFrame = 0;
        count = 0;
        jumps.clear();
        properties.values().forEach(watched -> watched.changes.clear());
    }

    boolean hasEndedBefore(long frame) {
        return hasEnded && firstFrame + count <= frame;
    }

    /**
     * Fills in the frames up to {@code frames}, by interpolating between the last sample and a new one taken at {@code
     * frame}.
     */
    void sample(double frame, long frames, long firstKept) {
        hasEnded = hasEnded || !isAlive.getAsBoolean();
        if (hasEnded) {
            return;
        }
        double[] now = steps(source.get());
        long nextFrame = (long) Math.ceil(frame - Ghost.FRAME_SLACK);
        if (last.length == 0) {
            last = now;
            firstFrame = nextFrame;
        }
        forget(firstKept);
        boolean isTeleport = hasTeleported.getAsBoolean() || isTeleportDeclared;
        isTeleportDeclared = false;
        if (isTeleport) {
            // An earlier sample at the same time may have filled in the present frame already.
            jumps.add(Math.max(nextFrame, firstFrame + count));
        }
        int before = count;
        for (; firstFrame + count < frames; count++) {
            double early = frame - (firstFrame + count);
            append(now, early < Ghost.FRAME_SLACK ? 0 : isTeleport ? 1 : early / (frame - lastFrame));
        }
        last = now;
        lastFrame = frame;
        if (count > before && !properties.isEmpty()) {
            properties.forEach(this::noteValue);
        }
    }

    Optional<TrackCodec.Data> copyFrom(long firstKept) {
        long from = Math.max(firstKept, firstFrame);
        if (from >= firstFrame + count) {
            return Optional.empty();
        }
        Map<String, List<TrackCodec.Change>> changes = new LinkedHashMap<>();
        properties.forEach((name, watched) -> changes.put(
                name,
                watched.changes.stream()
                        .skip(superseded(watched.changes, from))
                        .map(change -> new TrackCodec.Change(Math.max(0, change.frame() - from), change.value()))
                        .toList()));
        int[] kept = Arrays.copyOfRange(samples, (int) (from - firstFrame) * AXES, count * AXES);
        int[] keptJumps = jumps.subSet(from, false, firstFrame + count, false).stream()
                .mapToInt(jump -> (int) (jump - from))
                .toArray();
        return Optional.of(new TrackCodec.Data(label, (int) (from - firstKept), kept, keptJumps, changes));
    }

    private void append(double[] now, double shareOfLast) {
        if ((count + 1) * AXES > samples.length) {
            samples = Arrays.copyOf(samples, (count + count / 2 + 16) * AXES);
        }
        for (int axis = 0; axis < AXES; axis++) {
            samples[count * AXES + axis] = (int) Math.round(now[axis] + shareOfLast * (last[axis] - now[axis]));
        }
    }

    /**
     * Drops the frames before {@code firstKept}, but only once they are half of the array, so the cost per frame stays
     * constant.
     */
    private void forget(long firstKept) {
        long stale = firstKept - firstFrame;
        if (stale > count / 2) {
            int dropped = (int) Math.min(stale, count);
            count -= dropped;
            System.arraycopy(samples, dropped * AXES, samples, 0, count * AXES);
            firstFrame = firstKept;
            jumps.headSet(firstKept).clear();
            properties
                    .values()
                    .forEach(watched -> watched.changes
                            .subList(0, superseded(watched.changes, firstKept))
                            .clear());
        }
    }

    private void noteValue(String name, Watched watched) {
        Object value = storable(name, watched.source.get());
        List<TrackCodec.Change> changes = watched.changes;
        if (changes.isEmpty() || !changes.get(changes.size() - 1).value().equals(value)) {
            changes.add(new TrackCodec.Change(firstFrame + count - 1, value));
        }
    }

    /** How many changes have been replaced by this frame. */
    private static int superseded(List<TrackCodec.Change> changes, long frame) {
        int index = 0;
        while (index + 1 < changes.size() && changes.get(index + 1).frame() <= frame) {
            index++;
        }
        return index;
    }

    private double[] steps(Pose pose) {
        Vector3 at = pose.position();
        Rotation turned = pose.rotation();
        double[] steps = {at.x(), at.y(), at.z(), turned.yaw(), turned.pitch(), turned.roll()};
        double turn = 1 << format.angleBits();
        for (int axis = 0; axis < AXES; axis++) {
            boolean isAngle = axis >= TrackCodec.FIRST_ANGLE;
            steps[axis] = isAngle ? steps[axis] / 360 * turn : steps[axis] / format.precisionMetres();
            if (!(Math.abs(steps[axis]) < 1 << 30)) {
                throw new IllegalArgumentException(
                        label + " cannot be recorded at " + pose + ": that is not finite, or too far out");
            }
            if (isAngle && last.length > 0) {
                steps[axis] += Math.rint((last[axis] - steps[axis]) / turn) * turn;
            }
        }
        return steps;
    }

    private Object storable(String name, @Nullable Object value) {
        if (value instanceof Boolean || value instanceof Long) {
            return value;
        } else if (value instanceof Integer || value instanceof Short || value instanceof Byte) {
            return ((Number) value).longValue();
        } else if (value instanceof Number number && Double.isFinite(number.doubleValue())) {
            return number.doubleValue();
        } else if (value instanceof Vector3 vector && Double.isFinite(vector.x() + vector.y() + vector.z())) {
            return vector;
        } else if (value instanceof Enum<?> constant) {
            return constant.name();
        } else if (value instanceof String text) {
            return Recorder.checkText(text);
        }
        throw new IllegalArgumentException(label + "." + name + " is " + value
                + ", which cannot be recorded; give a boolean, a finite number, a String, an enum or a Vector3");
    }
}
