package io.throng.replay;

import io.throng.model.Payload;
import io.throng.model.PayloadId;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleSupplier;

/** A recording file that has been checked and is ready to play. It cannot change, so any thread may use it. */
public final class Recording {
    public static final int MAX_FRAMES = 1 << 20;
    public static final int MAX_ACTORS = 1 << 16;
    public static final int MAX_INFLATED_BYTES = 64 << 20;

    /** The version of the files that this release writes. It reads those and every earlier one. */
    public static final int VERSION = Envelope.VERSION;

    /** What a recording holds, and how finely. */
    public record Header(int rateHz, int frames, int actors, double precisionMetres, int angleBits) {
        public Header {
            check("the rate in Hz", rateHz, 1, 240);
            check("the number of frames", frames, 0, MAX_FRAMES);
            check("the number of actors", actors, 0, MAX_ACTORS);
            check("the precision in metres", precisionMetres, 0.0001, 100);
            check("the bits for an angle", angleBits, 1, 16);
        }

        /** From the first frame to the last. */
        public double seconds() {
            return Math.max(0, frames - 1) / (double) rateHz;
        }

        private static void check(String what, Number value, Number min, Number max) {
            if (!(value.doubleValue() >= min.doubleValue() && value.doubleValue() <= max.doubleValue())) {
                throw new IllegalArgumentException(what + " is " + value + ", not from " + min + " to " + max);
            }
        }
    }

    private final Payload file;
    private final int version;
    private final Header header;
    private final byte[] body;
    private final int[] trackStarts;

    private Recording(Payload file) {
        this.file = file;
        var envelope = new Envelope(file.buffer());
        version = envelope.version;
        header = envelope.header;
        body = envelope.body;
        if (header.actors > body.length) {
            throw ReplayException.corrupt("its body is too short for " + header.actors + " actors");
        }
        trackStarts = new int[header.actors];
        var in = new BodyReader(body, 0, body.length);
        for (int track = 0; track < trackStarts.length; track++) {
            trackStarts[track] = in.position();
            new TrackCodec(in, header, version).check();
        }
        if (in.hasMore()) {
            throw ReplayException.corrupt("bytes follow its last track");
        }
    }

    /**
     * Inflates and checks a whole file, so do it off the game's thread.
     *
     * @throws ReplayException with the reason, if it is not a sound recording
     */
    public static Recording of(Payload file) {
        return new Recording(file);
    }

    /** As {@link #of}, from disk. */
    public static Recording read(Path file) throws IOException {
        return of(load(file));
    }

    public Payload file() {
        return file;
    }

    public PayloadId id() {
        return file.id();
    }

    /** The version of this file's format, from 1 to {@link #VERSION}. */
    public int version() {
        return version;
    }

    public Header header() {
        return header;
    }

    /**
     * A new ghost for each recorded actor. {@code seconds} gives the playback time. While it is negative, every ghost
     * is hidden.
     */
    public List<Ghost> ghosts(DoubleSupplier seconds) {
        return Arrays.stream(trackStarts)
                .mapToObj(start -> new Ghost(
                        header,
                        seconds,
                        () -> new TrackCodec(new BodyReader(body, start, body.length), header, version)))
                .toList();
    }

    static Payload load(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(Payload.MAX_BYTES + 1);
            if (bytes.length > Payload.MAX_BYTES) {
                throw new ReplayException(
                        ReplayException.Reason.TOO_LARGE, "the file is over " + Payload.MAX_BYTES + " bytes");
            }
            return Payload.of(bytes);
        }
    }
}
