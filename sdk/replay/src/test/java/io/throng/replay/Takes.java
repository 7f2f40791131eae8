package io.throng.replay;

import io.throng.model.Pose;
import io.throng.model.Rotation;
import io.throng.model.Vector3;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/** Recordings of made-up movement. */
final class Takes {
    private Takes() {}

    static Pose circling(int actor, double seconds) {
        double angle = seconds * (1 + actor % 7) / 4;
        return new Pose(
                new Vector3(actor + 5 * Math.cos(angle), 5 * Math.sin(angle), Math.max(0, Math.sin(3 * seconds))),
                new Rotation(Math.IEEEremainder(Math.toDegrees(angle), 360), 10, 0));
    }

    static Take circling(int actors, int seconds) {
        return of(actors, seconds, (actor, time) -> circling(actor, time));
    }

    /** About 1.4 kB for each actor and ten seconds. */
    static Take noisy(int actors, int seconds, long seed) {
        var random = new SplittableRandom(seed);
        return of(
                actors,
                seconds,
                (actor, time) -> new Pose(
                        new Vector3(random.nextDouble(3), random.nextDouble(3), random.nextDouble(3)), Rotation.NONE));
    }

    /** One ghost's x at each of some frames, which may have fractions, rounded to a millimetre. */
    static double[] xAt(Recording recording, int actor, double... frames) {
        double[] now = {0};
        Ghost ghost = recording.ghosts(() -> now[0]).get(actor);
        return Arrays.stream(frames)
                .map(frame -> {
                    now[0] = frame / recording.header().rateHz();
                    return Math.round(ghost.pose().position().x() * 1000) / 1000.0;
                })
                .toArray();
    }

    static Take of(int actors, int seconds, BiFunction<Integer, Double, Pose> poses) {
        var recorder = new Recorder();
        double[] now = {0};
        IntStream.range(0, actors).forEach(actor -> recorder.add("runner", () -> poses.apply(actor, now[0])));
        for (int frame = 0; frame <= 30 * seconds; frame++) {
            now[0] = frame / 30.0;
            recorder.sample(now[0]);
        }
        return recorder.stop();
    }
}
