package io.throng.loadtest.internal.trace;

import java.util.List;

/** One person's samples, two or more in order of time. Every actor that replays it shares the arrays, read-only. */
final class Track {
    /** When the person appears, from the start of the recording. */
    final double startSeconds;

    /** The time of each sample, from the person's first. */
    final double[] seconds;

    final double[] x;
    final double[] y;
    final double[] z;

    Track(List<Row> samples, double recordingStartFrame, double fps) {
        double firstFrame = samples.get(0).frame();
        startSeconds = (firstFrame - recordingStartFrame) / fps;
        seconds = samples.stream()
                .mapToDouble(row -> (row.frame() - firstFrame) / fps)
                .toArray();
        x = samples.stream().mapToDouble(Row::x).toArray();
        y = samples.stream().mapToDouble(Row::y).toArray();
        z = samples.stream().mapToDouble(Row::z).toArray();
    }

    double durationSeconds() {
        return seconds[seconds.length - 1];
    }

    double endSeconds() {
        return startSeconds + durationSeconds();
    }
}
