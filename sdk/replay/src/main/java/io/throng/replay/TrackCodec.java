package io.throng.replay;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * One actor's part of the body. Each of the pose's six axes is coded separately, as residuals: how far each frame is
 * from a prediction at constant speed. Most residuals are -1, 0 or 1, which deflates well.
 */
final class TrackCodec {
    static final int AXES = 6;
    static final int FIRST_ANGLE = 3;
    static final int MAX_PROPERTIES = 64;

    /** Version 1 stores no jumps. In its files, a step between two frames is a jump if it is longer than this. */
    private static final double VERSION_1_JUMP_METRES = 10;

    /** A property's value from a frame on. */
    record Change(long frame, Object value) {}

    /**
     * {@code samples} has every axis of one frame and then of the next. {@code jumps} has the frames that the actor teleported to, in
     * order. Jumps and changes count frames from the track's first.
     */
    @SuppressWarnings("ArrayRecordComponent")
    record Data(String label, int firstFrame, int[] samples, int[] jumps, Map<String, List<Change>> properties) {}

    final String label;
    final int firstFrame;
    final int frames;
    final Axis[] axes = new Axis[AXES];
    final Map<String, Changes> properties = new LinkedHashMap<>();
    private final IntPredicate jumps;

    /** Reads a track's layout, and leaves its values to be decoded as they are asked for. */
    TrackCodec(BodyReader in, Recording.Header header, int version) {
        label = in.text();
        firstFrame = in.upTo(header.frames() - 1, "a track's first frame");
        frames = in.upTo(header.frames() - firstFrame - 1, "a track's length") + 1;
        Arrays.setAll(axes, unused -> new Axis(in.section()));
        jumps = version == 1 ? frame -> isLongStepTo(frame, header.precisionMetres()) : new Jumps(in.section(), frames);
        for (int count = in.upTo(MAX_PROPERTIES, "a track's count of properties"); count > 0; count--) {
            if (properties.put(in.text(), new Changes(in.section(), frames)) != null) {
                throw ReplayException.corrupt("a track has two properties of one name");
            }
        }
    }

    /** Decodes everything once, so that playing cannot fail. */
    void check() {
        for (Axis axis : axes) {
            axis.seek(frames - 1);
            if (axis.in.hasMore()) {
                throw ReplayException.corrupt("an axis is longer than its track");
            }
        }
        // Asking about the frame after the last one reads every jump.
        isJumpTo(frames);
        properties.values().forEach(changes -> changes.at(frames - 1));
    }

    /** Whether the actor teleported between the frame before and this one. */
    boolean isJumpTo(int frame) {
        return jumps.test(frame);
    }

    /** Finds version 1's jumps one at a time. A list could fill memory, since a few bytes can describe a million long steps. */
    private boolean isLongStepTo(int frame, double precisionMetres) {
        double squared = 0;
        for (int axis = 0; axis < FIRST_ANGLE; axis++) {
            axes[axis].seek(frame);
            double step = axes[axis].speed * precisionMetres;
            squared += step * step;
        }
        return squared > VERSION_1_JUMP_METRES * VERSION_1_JUMP_METRES;
    }

    static void write(BodyWriter out, Data track) {
        int frames = track.samples.length / AXES;
        out.text(track.label);
        out.unsigned(track.firstFrame);
        out.unsigned(frames - 1L);
        var section = new BodyWriter();
        for (int axis = 0; axis < AXES; axis++) {
            int last = 0;
            int speed = 0;
            int needed = 0;
            for (int frame = 0; frame < frames; frame++) {
                int value = track.samples[frame * AXES + axis];
                int residual = value - last - speed;
                section.signed(residual);
                needed = residual == 0 ? needed : section.length();
                speed = frame == 0 ? 0 : value - last;
                last = value;
            }
            section.truncate(needed);
            out.section(section);
        }
        int lastJump = 0;
        for (int jump : track.jumps) {
            section.unsigned(jump - lastJump - 1L);
            lastJump = jump;
        }
        out.section(section);
        out.unsigned(track.properties.size());
        track.properties.forEach((name, changes) -> {
            out.text(name);
            long next = 0;
            for (Change change : changes) {
                section.unsigned(change.frame - next);
                section.value(change.value);
                next = change.frame + 1;
            }
            out.section(section);
        });
    }

    /**
     * A cursor in one axis. Seeking forward decodes the frames passed, and seeking back starts again from the first
     * frame.
     */
    static final class Axis {
        int value;

        /** The value minus that of the frame before. */
        int speed;

        private final BodyReader in;
        private int frame = -1;

        private Axis(BodyReader in) {
            this.in = in;
        }

        void seek(int target) {
            if (target < frame || frame < 0) {
                in.rewind();
                frame = 0;
                value = in.hasMore() ? (int) in.signed() : 0;
                speed = 0;
            }
            for (; frame < target && in.hasMore(); frame++) {
                speed += (int) in.signed();
                value += speed;
            }
            value += speed * (target - frame);
            frame = target;
        }
    }

    /** A cursor in the frames that are jumped to, which seeks as an {@link Axis} does. */
    private static final class Jumps implements IntPredicate {
        private final BodyReader in;
        private final int frames;
        private int askedFrame = Integer.MAX_VALUE;
        private int nextJump;

        private Jumps(BodyReader in, int frames) {
            this.in = in;
            this.frames = frames;
        }

        @Override
        public boolean test(int frame) {
            if (frame < askedFrame) {
                in.rewind();
                nextJump = jumpAfter(0);
            }
            askedFrame = frame;
            while (nextJump < frame) {
                nextJump = jumpAfter(nextJump);
            }
            return nextJump == frame;
        }

        private int jumpAfter(int frame) {
            return in.hasMore() ? frame + 1 + in.upTo(frames - 2 - frame, "a jump's frame") : Integer.MAX_VALUE;
        }
    }

    /** A cursor in one property's changes, which seeks as an {@link Axis} does. */
    static final class Changes {
        private final BodyReader in;
        private final int frames;
        private @Nullable Object value;
        private int valueFrame = Integer.MAX_VALUE;
        private int nextFrame;

        private Changes(BodyReader in, int frames) {
            this.in = in;
            this.frames = frames;
        }

        @Nullable
        Object at(int frame) {
            if (frame < valueFrame) {
                in.rewind();
                value = null;
                valueFrame = -1;
                readNextFrame();
            }
            while (nextFrame <= frame) {
                value = in.value();
                valueFrame = nextFrame;
                readNextFrame();
            }
            return value;
        }

        private void readNextFrame() {
            int first = valueFrame + 1;
            nextFrame = in.hasMore() ? first + in.upTo(frames - 1 - first, "a change's frame") : Integer.MAX_VALUE;
        }
    }
}
