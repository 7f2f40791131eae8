package io.throng.fuzz;

import static io.throng.fuzz.Oracle.check;

import io.throng.model.Payload;
import io.throng.model.Pose;
import io.throng.model.Rotation;
import io.throng.model.Vector3;
import io.throng.replay.Ghost;
import io.throng.replay.Recorder;
import io.throng.replay.Recording;
import io.throng.replay.ReplayException;
import io.throng.replay.Track;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Consumer;
import java.util.zip.CRC32;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterOutputStream;

/** A recording's file. One that is accepted must then play, forward and back, without any exception. */
final class ReplayTarget implements Target {
    private static final int SIZES_AT = 25;
    private static final int HEADER_BYTES = 33;
    private static final int CHECKSUM_BYTES = 4;

    /** A copy of {@code version-1-jumps.replay}, since the recorder writes only the newest version. */
    private static final byte[] VERSION_1 = HexFormat.of()
            .parseHex("5448525001000a0007000000020000007b14ae47e17a843f083c00000035000000789c63ce4a2d616063663860c70006"
                    + "2cb989e9a90c6c7c0c13980ff0302d64fbd0cc76bd9b8d0324b581733d279c01a20174fe0bdb5e465095");

    /** Chosen by an input's first byte. No mutated file would pass its checksum and few would inflate, so the target can add both. */
    private enum Form {
        FILE,
        WITHOUT_CHECKSUM,
        /** The header up to its sizes, and the body before compression. */
        INFLATED
    }

    @Override
    public List<byte[]> seeds() {
        List<byte[]> seeds = new ArrayList<>();
        for (byte[] file : List.of(record(0), record(1), record(3), withChecksum(deflate(inflate(VERSION_1))))) {
            byte[] inflated = inflate(file);
            check(Arrays.equals(withChecksum(deflate(inflated)), file), "the file's layout has changed");
            seeds.add(Frame.join(List.of(Frame.of(Form.FILE, file))));
            seeds.add(Frame.join(
                    List.of(Frame.of(Form.WITHOUT_CHECKSUM, Arrays.copyOf(file, file.length - CHECKSUM_BYTES)))));
            seeds.add(Frame.join(List.of(Frame.of(Form.INFLATED, inflated))));
        }
        return seeds;
    }

    @Override
    public Consumer<byte[]> prepare() {
        return input -> {
            if (input.length == 0) {
                return;
            }
            var frame = new Frame(input[0] & 0xFF, Arrays.copyOfRange(input, 1, input.length));
            byte[] file =
                    switch (frame.action(Form.values())) {
                        case FILE -> frame.body();
                        case WITHOUT_CHECKSUM -> withChecksum(frame.body());
                        case INFLATED -> withChecksum(deflate(frame.body()));
                    };
            Recording recording;
            try {
                recording = Recording.of(Payload.of(file));
            } catch (ReplayException declared) {
                return;
            }
            play(recording);
        };
    }

    private static void play(Recording recording) {
        double[] seconds = {0};
        for (Ghost ghost : recording.ghosts(() -> seconds[0])) {
            for (double share : new double[] {-1, 0.37, 2, 0.1}) {
                seconds[0] = share * recording.header().seconds();
                Vector3 at = ghost.pose().position();
                check(Double.isFinite(at.x() + at.y() + at.z()), "a ghost is nowhere");
                ghost.properties().forEach(ghost::value);
            }
        }
    }

    private static byte[] record(int actors) {
        var recorder = new Recorder();
        int[] frame = {0};
        List<Track> tracks = new ArrayList<>();
        for (int actor = 0; actor < actors; actor++) {
            Track track = recorder.add(
                            "runner",
                            () -> new Pose(new Vector3(frame[0], frame[0] % 3, 1), new Rotation(frame[0], 0, 9)))
                    .property("flag", () -> frame[0] > 2)
                    .property("whole", () -> frame[0] / 4)
                    .property("number", () -> frame[0] > 4 ? 0.5 : 0.25)
                    .property("text", () -> frame[0] > 3 ? "b" : "a")
                    .property("vector", () -> Vector3.ZERO);
            tracks.add(track);
        }
        for (; frame[0] < 8; frame[0]++) {
            if (frame[0] % 3 == 0) {
                tracks.forEach(Track::teleport);
            }
            recorder.sample(frame[0] / 30.0);
        }
        return recorder.stop().encode().file().toBytes();
    }

    private static byte[] withChecksum(byte[] start) {
        var crc = new CRC32();
        crc.update(start);
        return buffer(start.length + CHECKSUM_BYTES)
                .put(start)
                .putInt((int) crc.getValue())
                .array();
    }

    private static byte[] deflate(byte[] inflated) {
        int header = Math.min(SIZES_AT, inflated.length);
        var body = new ByteArrayOutputStream();
        try (var out = new DeflaterOutputStream(body)) {
            out.write(inflated, header, inflated.length - header);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return buffer(HEADER_BYTES + body.size())
                .put(Arrays.copyOf(inflated, SIZES_AT))
                .putInt(inflated.length - header)
                .putInt(body.size())
                .put(body.toByteArray())
                .array();
    }

    private static byte[] inflate(byte[] file) {
        var inflated = new ByteArrayOutputStream();
        inflated.write(file, 0, SIZES_AT);
        try (var out = new InflaterOutputStream(inflated)) {
            out.write(file, HEADER_BYTES, file.length - HEADER_BYTES - CHECKSUM_BYTES);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return inflated.toByteArray();
    }

    private static ByteBuffer buffer(int length) {
        return ByteBuffer.allocate(length).order(ByteOrder.LITTLE_ENDIAN);
    }
}
