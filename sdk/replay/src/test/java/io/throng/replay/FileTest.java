package io.throng.replay;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.throng.model.Payload;
import io.throng.model.Pose;
import io.throng.model.Rotation;
import io.throng.model.Vector3;
import io.throng.replay.ReplayException.Reason;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.zip.CRC32;
import java.util.zip.InflaterInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FileTest {
    private static final int VERSION_AT = 4;
    private static final int INFLATED_AT = 25;
    private static final Path VERSION_2 = Path.of("src/test/resources/version-2.replay");

    private final byte[] sound = Takes.circling(2, 1).encode().file().toBytes();

    /** The fixture is never to be written again: it stands for every version-1 file that anyone has. */
    @Test
    void aVersionOneFileOpensWhole() throws IOException {
        Recording recording = Recording.read(Path.of("src/test/resources/version-1.replay"));
        double[] now = {1};
        List<Ghost> ghosts = recording.ghosts(() -> now[0]);
        Ghost knight = ghosts.get(0);

        assertThat(recording.header()).isEqualTo(new Recording.Header(10, 21, 2, 0.01, 8));
        assertThat(ghosts).extracting(Ghost::label).containsExactly("Knight", "Épée");
        assertThat(knight.pose()).isEqualTo(new Pose(new Vector3(3, -1, 0.5), new Rotation(90, -45, 0)));
        assertThat(knight.properties().stream()
                        .map(name -> name + "=" + knight.value(name).get()))
                .containsExactly(
                        "alive=true",
                        "health=-10",
                        "speed=0.25",
                        "name=Sir, \"A\"",
                        "scale=Vector3[x=1.0, y=1.0, z=2.5]");
        assertThat(ghosts.get(1).isVisible()).isFalse();
        now[0] = 2;
        assertThat(knight.pose()).isEqualTo(new Pose(new Vector3(6, -4, 0.5), new Rotation(-180, -45, 0)));
        assertThat(knight.value("alive")).contains(false);
        assertThat(ghosts.get(1).pose().position()).isEqualTo(new Vector3(7, 8, 9));
    }

    /**
     * The jet flies 40 m on each frame. The mage's steps are 2 m, 10 m, 10.01 m, 6 m along each axis, 500 m and 1 m. The code that
     * wrote version 1 made this file, and played it with these results.
     */
    @Test
    void aVersionOneFileJumpsAtEachStepOfOverTenMetres() throws IOException {
        Recording recording = Recording.read(Path.of("src/test/resources/version-1-jumps.replay"));

        assertThat(recording.version()).isOne();
        assertThat(Takes.xAt(recording, 0, 0.5, 1.5, 5.5, 6)).containsExactly(0, 40, 200, 240);
        assertThat(Takes.xAt(recording, 1, 0.5, 1.5, 2.5, 3.5, 4.5, 5.5, 2.5))
                .containsExactly(1, 7, 12, 22.01, 28.01, 528.51, 12);
    }

    @Test
    void aVersionTwoFileJumpsOnlyWhereItSaysSo() throws IOException {
        Recording recording = Recording.read(VERSION_2);

        assertThat(recording.version()).isEqualTo(2);
        assertThat(Takes.xAt(recording, 0, 0.5, 19.5)).containsExactly(20, 780);
        assertThat(Takes.xAt(recording, 1, 3.5, 4.5, 5.5, 6.5, 19.5, 20, 4.5, 0.5))
                .containsExactly(1.05, 1.2, 1.5, 1.95, 5.7, 6, 1.2, 0.15);
    }

    @Test
    void aJumpPastItsTracksEndIsRefused() {
        assertThat(reasonFor(threeFramesWith(1, 2))).isNull();
        assertThat(reasonFor(threeFramesWith(3))).isEqualTo(Reason.CORRUPT);
        assertThat(reasonFor(threeFramesWith(2, 3))).isEqualTo(Reason.CORRUPT);
    }

    /** The web client's tests record the same scene. Compressors differ, so the body is compared inflated. */
    @Test
    void versionTwoIsStillWhatIsWritten() throws IOException {
        Recording original = Recording.read(Path.of("src/test/resources/version-1.replay"));
        double[] now = {0};
        List<Ghost> waiting = new ArrayList<>(original.ghosts(() -> now[0]));
        var recorder = new Recorder(10, 0.01, 8);
        recorder.add("Jet", () -> new Pose(new Vector3(400 * now[0], 0, 0), Rotation.NONE));
        List<Track> tracks = new ArrayList<>();
        for (int frame = 0; frame < original.header().frames(); frame++) {
            now[0] = frame / 10.0;
            for (Ghost ghost : waiting.stream().filter(Ghost::isVisible).toList()) {
                waiting.remove(ghost);
                Track track = recorder.add(ghost.label(), ghost::pose);
                tracks.add(track);
                ghost.properties()
                        .forEach(name ->
                                track.property(name, () -> ghost.value(name).orElseThrow()));
            }
            if (frame == 5 || frame == 6 || frame == 20) {
                tracks.forEach(Track::teleport);
            }
            recorder.sample(now[0]);
        }

        assertThat(contentOf(recorder.take().encode())).isEqualTo(contentOf(Recording.read(VERSION_2)));
    }

    @Test
    void everyTruncationIsCalledThat() {
        for (int length = 0; length < sound.length; length++) {
            assertThat(reasonFor(Arrays.copyOf(sound, length))).isEqualTo(Reason.TRUNCATED);
        }
    }

    @Test
    void everyFlippedBitIsRefused() {
        for (int bit = 0; bit < 8 * sound.length; bit++) {
            byte[] damaged = sound.clone();
            damaged[bit / 8] ^= (byte) (1 << bit % 8);
            assertThat(reasonFor(damaged)).isNotNull();
        }
        assertThat(reasonFor(Arrays.copyOf(sound, sound.length + 1))).isEqualTo(Reason.CORRUPT);
        assertThat(reasonFor("frame,id,x,y".getBytes(UTF_8))).isEqualTo(Reason.NOT_A_RECORDING);
    }

    @Test
    void aNewerVersionIsCalledThatWhateverFollows() {
        assertThat(reasonFor(new byte[] {'T', 'H', 'R', 'P', 3, 0, 9})).isEqualTo(Reason.NEWER_VERSION);
    }

    @Test
    void aFileThatInflatesPastTheLimitOrPastWhatItStatesIsRefused() {
        byte[] zeros = new byte[Recording.MAX_INFLATED_BYTES + 1];
        byte[] bomb = Envelope.seal(new Recording.Header(30, 1, 1, 0.01, 8), zeros, zeros.length);
        assertThat(reasonFor(bomb)).isEqualTo(Reason.TOO_LARGE);

        ByteBuffer.wrap(bomb).order(ByteOrder.LITTLE_ENDIAN).putInt(INFLATED_AT, 100);
        correctChecksum(bomb);

        assertThat(reasonFor(bomb)).isEqualTo(Reason.TOO_LARGE);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void aDamagedBodyUnderARightChecksumIsRefusedOrPlaysWithoutFailing(int version) throws IOException {
        var envelope = new Envelope(Recording.load(Path.of("src/test/resources/version-" + version + ".replay"))
                .buffer());
        var random = new SplittableRandom(1);
        int refused = 0;
        for (int attempt = 0; attempt < 3000; attempt++) {
            byte[] body = envelope.body.clone();
            random.ints(1 + random.nextInt(3), 0, body.length).forEach(at -> body[at] = (byte) random.nextInt());
            byte[] file = Envelope.seal(envelope.header, body, body.length);
            file[VERSION_AT] = (byte) version;
            correctChecksum(file);
            if (reasonFor(file) != null) {
                refused++;
                continue;
            }
            for (Ghost ghost : Recording.of(Payload.of(file)).ghosts(() -> random.nextDouble(-1, 3))) {
                assertThat(ghost.pose().position().x()).isFinite();
                ghost.properties().forEach(ghost::value);
            }
        }
        assertThat(refused).isBetween(300, 2900);
    }

    private static void correctChecksum(byte[] file) {
        var crc = new CRC32();
        crc.update(file, 0, file.length - 4);
        ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN).putInt(file.length - 4, (int) crc.getValue());
    }

    private static byte[] threeFramesWith(int... jumps) {
        var body = new BodyWriter();
        TrackCodec.write(body, new TrackCodec.Data("mage", 0, new int[3 * TrackCodec.AXES], jumps, Map.of()));
        return Envelope.seal(new Recording.Header(30, 3, 1, 0.01, 8), body.array(), body.length());
    }

    private static Reason reasonFor(byte[] file) {
        try {
            Recording.of(Payload.of(file));
            return null;
        } catch (ReplayException e) {
            return e.reason();
        }
    }

    private static String contentOf(Recording recording) throws IOException {
        byte[] file = recording.file().toBytes();
        try (var body = new InflaterInputStream(new ByteArrayInputStream(file, INFLATED_AT + 8, file.length))) {
            return HexFormat.of().formatHex(file, 0, INFLATED_AT + 4)
                    + HexFormat.of().formatHex(body.readAllBytes());
        }
    }
}
