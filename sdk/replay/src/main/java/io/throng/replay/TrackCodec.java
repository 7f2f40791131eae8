package io.throng.replay;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One actor's part of the body. Each of the six channels of its pose is coded by itself, as how far each frame is from
 * carrying on at the same speed. That is mostly 0 or 1 either way, which deflates well.
 */
final class TrackCodec {
    static final int CHANNELS = 6;
    static final int FIRST_ANGLE = 3;
    static final int MAX_PROPERTIES = 64;

    /** A property's value from a frame on. */
    record Change(long frame, Object value) {}

    /** {@code samples} has every channel of one frame and then of the next. Changes count frames from its first. */
    @SuppressWarnings("ArrayRecordComponent")
    record Data(String label, int firstFrame, int[] samples, Map<String, List<Change>> properties) {}

    final String label;
    final int firstFrame;
    final int frames;
    final Channel[] channels = new Channel[CHANNELS];
    final Map<String, Changes> properties = new LinkedHashMap<>();

    /** Reads a track's layout, and leaves its values to be decoded as they are asked for. */
    TrackCodec(BodyReader in, int recordingFrames) {
        label = in.text();
        firstFrame = in.upTo(recordingFrames - 1, "a track's first frame");
        frames = in.upTo(recordingFrames - firstFrame - 1, "a track's length") + 1;
        Arrays.setAll(channels, unused -> new Channel(in.section()));
        for (int count = in.upTo(MAX_PROPERTIES, "a track's count of properties"); count > 0; count--) {
            if (properties.put(in.text(), new Changes(in.section(), frames)) != null) {
                throw ReplayException.corrupt("a track has two properties of one name");
            }
        }
    }

    /** Decodes everything once, so that playing cannot fail. */
    void check() {
        for (Channel channel : channels) {
            channel.seek(frames - 1);
            if (channel.in.hasMore()) {
                throw ReplayException.corrupt("a channel is longer than its track");
            }
        }
        properties.values().forEach(changes -> changes.at(frames - 1));
    }

    static void write(BodyWriter out, Data track) {
        int frames = track.samples.length / CHANNELS;
        out.text(track.label);
        out.unsigned(track.firstFrame);
        out.unsigned(frames - 1L);
        var section = new BodyWriter();
        for (int channel = 0; channel < CHANNELS; channel++) {
            int last = 0;
            int speed = 0;
            int needed = 0;
            for (int frame = 0; frame < frames; frame++) {
                int value = track.samples[frame * CHANNELS + channel];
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

    /** A place in one channel. Going forward costs the frames passed, and going back starts again from the first. */
    static final class Channel {
        int value;

        /** How far the value is from the frame before's. */
        int speed;

        private final BodyReader in;
        private int frame = -1;

        private Channel(BodyReader in) {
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

    /** A place among one property's changes, likewise. */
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
