package io.throng.loadtest.internal.scenario;

import io.throng.loadtest.internal.motion.Crowd;
import io.throng.loadtest.internal.motion.Motion;
import io.throng.model.Pose;
import io.throng.model.Rotation;
import io.throng.model.Vector3;
import io.throng.replay.Recorder;
import io.throng.replay.Take;
import java.util.List;
import java.util.stream.IntStream;

/** Ten seconds of a workload's movement, recorded at 30 Hz, 1 cm and 8 bits an angle. */
public final class FieldTake {
    private static final int RATE_HZ = 30;
    private static final int SECONDS = 10;
    private static final int FILE_BYTES = 1 << 20;

    private FieldTake() {}

    /** A recording of enough actors for its file to exceed 1 MiB. */
    public static Take large(Crowd crowd) {
        for (long actors = 500; ; ) {
            Take take = of(crowd, (int) actors);
            int bytes = take.encode().id().size();
            if (bytes > FILE_BYTES) {
                return take;
            }
            actors = actors * FILE_BYTES / bytes * 103 / 100 + 1;
        }
    }

    static Take of(Crowd crowd, int actors) {
        var recorder = new Recorder(RATE_HZ, 0.01, 8);
        List<Motion> motions =
                IntStream.range(0, actors).mapToObj(crowd::motion).toList();
        for (Motion motion : motions) {
            recorder.add(
                    "Wanderer",
                    () -> new Pose(new Vector3(motion.x(), motion.y(), motion.z()), new Rotation(motion.yaw(), 0, 0)));
        }
        for (int frame = 0; frame <= SECONDS * RATE_HZ; frame++) {
            recorder.sample((double) frame / RATE_HZ);
            motions.forEach(motion -> motion.advance(1.0 / RATE_HZ));
        }
        return recorder.stop();
    }
}
