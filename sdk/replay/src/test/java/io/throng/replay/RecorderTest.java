package io.throng.replay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.throng.model.Pose;
import io.throng.model.Rotation;
import io.throng.model.Vector3;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class RecorderTest {
    enum Stance {
        STANDING,
        PRONE
    }

    private double now;
    private double x;

    @Test
    void playedPosesMatchWithinThePrecisionInAnyOrderOfFrames() {
        List<Ghost> ghosts = Takes.circling(20, 10).encode().ghosts(() -> now);
        var random = new SplittableRandom(1);
        for (int look = 0; look < 600; look++) {
            now = (look <= 300 ? look : random.nextInt(301)) / 30.0;
            for (int actor = 0; actor < 20; actor++) {
                Pose truth = Takes.circling(actor, now);
                Pose played = ghosts.get(actor).pose();
                assertThat(ghosts.get(actor).isVisible()).isTrue();
                assertThat(played.position())
                        .usingRecursiveComparison()
                        .withEqualsForType((a, b) -> Math.abs(a - b) <= 0.005001, Double.class)
                        .isEqualTo(truth.position());
                assertThat(Math.IEEEremainder(
                                played.rotation().yaw() - truth.rotation().yaw(), 360))
                        .isCloseTo(0, within(180.001 / 256));
                assertThat(played.rotation().pitch()).isCloseTo(10, within(180.0 / 256));
            }
        }
    }

    @Test
    void aClearedRecorderHoldsNothingFromBeforeAndCarriesOn() {
        var recorder = new Recorder(2, 0.01, 8);
        Supplier<Pose> pose = () -> new Pose(new Vector3(x, 0, 0), Rotation.NONE);
        Track knight = recorder.add("knight", pose).property("isFirstLife", () -> x < 0);
        Track slain = recorder.add("slain", pose);
        x = -50;
        recorder.sample(0);
        knight.teleport();
        recorder.sample(1);
        slain.end();

        recorder.clear();
        for (x = 0; x <= 2; x++) {
            recorder.sample(5 + x);
        }

        List<Ghost> ghosts = recorder.take().encode().ghosts(() -> now);
        assertThat(ghosts).extracting(Ghost::label).containsExactly("knight");
        for (now = 0; now <= 2; now += 0.25) {
            assertThat(ghosts.get(0).pose().position().x()).isCloseTo(now, within(0.001));
            assertThat(ghosts.get(0).value("isFirstLife")).contains(false);
        }
    }

    @Test
    void unevenSamplesGiveEvenFramesAndPlayingBetweenFramesTurnsTheShortWay() {
        var recorder = new Recorder();
        recorder.add(
                "car",
                () -> new Pose(new Vector3(6 * now, 0, 0), new Rotation(Math.IEEEremainder(200 * now, 360), 0, 0)));
        var random = new SplittableRandom(1);
        for (; now < 5; now += random.nextDouble(0.001, 0.12)) {
            recorder.sample(1000 + now);
        }
        Ghost car = recorder.stop().encode().ghosts(() -> now).get(0);

        for (now = 0; now < 4.8; now += 0.007) {
            assertThat(car.pose().position().x()).isCloseTo(6 * now, within(0.0051));
            assertThat(Math.IEEEremainder(car.pose().rotation().yaw() - 200 * now, 360))
                    .isCloseTo(0, within(0.71));
        }
    }

    @Test
    void aMoveIsGlidedAcrossHoweverFastItIs() {
        var recorder = new Recorder(1, 0.01, 8);
        recorder.add("jet", this::pose);
        sample(recorder, 0, 0);
        sample(recorder, 2, 800);

        assertThat(Takes.xAt(recorder.take().encode(), 0, 0.5, 1, 1.5)).containsExactly(200, 400, 600);
    }

    @Test
    void aDeclaredTeleportIsAJumpHoweverShortItIs() {
        var recorder = new Recorder(1, 0.01, 8);
        Track mage = recorder.add("mage", this::pose);
        sample(recorder, 0, 0);
        mage.teleport();
        sample(recorder, 3, 2);
        sample(recorder, 4, 3);

        assertThat(Takes.xAt(recorder.take().encode(), 0, 1.5, 2.9, 3, 3.5)).containsExactly(0, 0, 2, 2.5);
    }

    @Test
    void aTeleportJumpsToTheFirstFrameThatShowsIt() {
        var recorder = new Recorder(1, 0.01, 8);
        Track mage = recorder.add("mage", this::pose);
        // The teleports come before the first sample, twice between two frames, and just after a sample at the same
        // time.
        for (double[] timeAndX : new double[][] {{0, 0}, {1.25, 5}, {1.5, 2}}) {
            mage.teleport();
            sample(recorder, timeAndX[0], timeAndX[1]);
        }
        assertThat(Takes.xAt(recorder.take().encode(), 0, 1)).containsExactly(0);
        sample(recorder, 3, 5);
        mage.teleport();
        sample(recorder, 3, 9);
        sample(recorder, 4, 9);

        assertThat(Takes.xAt(recorder.take().encode(), 0, 1.5, 2, 2.5, 3.5, 4)).containsExactly(0, 3, 4, 5, 9);
    }

    @Test
    void jumpsKeepTheirPlacesAsOldFramesAreDropped() {
        var recorder = new Recorder(1, 0.01, 8).keepLast(Duration.ofSeconds(4));
        Track mage = recorder.add("mage", this::pose);
        for (int frame = 0; frame < 30; frame++) {
            if (frame % 3 == 0) {
                mage.teleport();
            }
            sample(recorder, frame, frame);
            Recording kept = recorder.take().encode();
            int first = Math.max(0, frame - 4);
            for (int to = first + 1; to <= frame; to++) {
                assertThat(Takes.xAt(kept, 0, to - first - 0.5)).containsExactly(to - (to % 3 == 0 ? 1 : 0.5));
            }
        }
    }

    @Test
    void onlyTheLastSecondsAreKeptWithThePropertiesAsTheyThenWere() {
        var recorder = new Recorder().keepLast(Duration.ofSeconds(2));
        recorder.add("scout", () -> new Pose(new Vector3(now, 0, 0), Rotation.NONE))
                .property("stance", () -> now < 3 ? Stance.STANDING : Stance.PRONE)
                .property("second", () -> (int) now);
        Track early = recorder.add("early", () -> Takes.circling(0, now));
        Track brief = null;
        for (int frame = 0; frame <= 1800; frame++) {
            now = frame / 30.0;
            brief = frame == 1755 ? recorder.add("brief", () -> Takes.circling(0, now)) : brief;
            recorder.sample(now);
            if (frame == 100 || frame == 1785) {
                (frame == 100 ? early : brief).end();
            }
        }

        Recording recording = recorder.take().encode();
        List<Ghost> ghosts = recording.ghosts(() -> now);

        assertThat(recording.header().seconds()).isEqualTo(2);
        assertThat(ghosts).extracting(Ghost::label).containsExactly("scout", "brief");
        List<String> seen = new ArrayList<>();
        for (double time : new double[] {-0.1, 2, 0, 1, 1.6}) {
            now = time;
            Ghost scout = ghosts.get(0);
            seen.add(Math.round(scout.pose().position().x() * 10) + " "
                    + scout.value("stance").get() + " " + scout.value("second").get() + " " + scout.isVisible() + " "
                    + ghosts.get(1).isVisible());
        }
        assertThat(seen)
                .containsExactly(
                        "580 PRONE 58 false false",
                        "600 PRONE 60 true false",
                        "580 PRONE 58 true false",
                        "590 PRONE 59 true true",
                        "596 PRONE 59 true false");
    }

    @Test
    void anEmptyRecordingIsSoundAndMistakesAreNamed() {
        var recorder = new Recorder();
        assertThat(recorder.take().encode().ghosts(() -> 0)).isEmpty();
        Track track = recorder.add("lost", () -> new Pose(new Vector3(now, 0, 0), Rotation.NONE));
        recorder.sample(5);

        assertThatThrownBy(() -> recorder.sample(4)).hasMessageContaining("before the last sample");
        assertThatThrownBy(() -> track.property("list", List::of)).hasMessageContaining("lost.list is []");
        assertThatThrownBy(() -> new Recorder(0, 0.01, 8)).hasMessageContaining("rate in Hz is 0");
        now = Double.NaN;
        assertThatThrownBy(() -> recorder.sample(6)).hasMessageContaining("lost cannot be recorded");
        assertThat(recorder.take().encode().header().actors()).isOne();
    }

    private Pose pose() {
        return new Pose(new Vector3(x, 0, 0), Rotation.NONE);
    }

    private void sample(Recorder recorder, double seconds, double newX) {
        x = newX;
        recorder.sample(seconds);
    }
}
