package io.throng.replay;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One actor's part of the body. Each of the pose's six axes is coded separately, as residuals: how far each frame is
 * from a prediction at constant speed. Most residuals are -1, 0 or 1, which deflates well.
 */
final class TrackCodec {
    static final int AXES = 6;
    static final int FIRST_ANGLE = 3;
    static final int MAX_PROPERTIES = 64;

    /** A property's value from a frame on. */
    record Change(long frame, Object value) {}

    /** {@code samples} has every axis of one frame and then of the next. Changes count frames from its first. */
    @SuppressWarnings("ArrayRecordComponent")
    record Data(String label, int firstFrame, int[] samples, Map<String, List<Change>> properties) {}

    final String label;
    final int firstFrame;
    final int frames;
    final Axis[] axes = new Axis[AXES];
    final Map<String, Changes> properties = new LinkedHashMap<>();

    /** Reads a track's layout, and leaves its values to be decoded as they are asked for. */
    TrackCodec(BodyReader in, int recordingFrames) {
        label = in.text();
        firstFrame = in.upTo(recordingFrames - 1, "a track's first frame");
        frames = in.upTo(recordingFrames - firstFrame - 1, "a track's length") + 1;
        Arrays.setAll(axes, unused -> new Axis(in.section()));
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
        properties.values().forEach(changes -> changes.at(frames - 1));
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
