package io.throng.loadtest.internal.trace;

import static java.util.stream.Collectors.groupingBy;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;

/** Refuses rows that parse but cannot be people, which is how wrong columns, units and frame rates show. */
final class Plausibility {
    /** Four times a sprinter's speed, but less than a stroll comes to if centimetres are read as metres. */
    private static final double FASTEST_METRES_PER_SECOND = 40;

    private static final double FARTHEST_METRES = 10_000;

    /** The medians over all steps from one sample of a person to the next; infinite if there are none. */
    private record Gait(double metresPerStep, double metresPerFrame) {}

    private Plausibility() {}

    /** Refuses a file whose first two columns seem swapped. Read in the wrong order, a "person" jumps about the whole crowd. */
    static void checkDefaultOrder(List<Row> rows, Problems problems) {
        if (!Numbers.isNumber(rows.get(0).id())) {
            return;
        }
        Gait asRead = gait(rows, Row::id, Row::frame);
        Gait swapped = gait(rows, Row::frame, row -> Double.parseDouble(row.id()));
        if (2 * swapped.metresPerStep < asRead.metresPerStep && 2 * swapped.metresPerFrame < asRead.metresPerFrame) {
            throw problems.inFile(
                    "the columns are ambiguous: there is no header, and the rows look like id,frame,x,y, not the"
                            + " default frame,id,x,y",
                    "say which with --trace-columns");
        }
    }

    static void checkSpeed(List<Row> rows, TraceOptions options, Problems problems) {
        double speed = gait(rows, Row::id, Row::frame).metresPerFrame * options.fps();
        if (speed > FASTEST_METRES_PER_SECOND) {
            throw problems.inFile(
                    String.format(Locale.ROOT, "read this way, people typically move at %.0f m/s", speed),
                    "check --trace-unit, --trace-fps and --trace-columns");
        }
    }

    /** One stray position would stretch every tile and thin the whole crowd out. */
    static void checkExtent(List<Row> rows, Problems problems) {
        double x = median(rows.stream().mapToDouble(Row::x));
        double y = median(rows.stream().mapToDouble(Row::y));
        double z = median(rows.stream().mapToDouble(Row::z));
        for (Row row : rows) {
            if (Math.hypot(Math.hypot(row.x() - x, row.y() - y), row.z() - z) > FARTHEST_METRES) {
                throw problems.atLine(
                        row.line(),
                        "the position is over 10 km from the middle of the crowd",
                        "correct or remove the row, or check --trace-unit");
            }
        }
    }

    private static Gait gait(List<Row> rows, Function<Row, Object> person, ToDoubleFunction<Row> frame) {
        DoubleStream.Builder steps = DoubleStream.builder();
        DoubleStream.Builder speeds = DoubleStream.builder();
        for (List<Row> track : rows.stream().collect(groupingBy(person)).values()) {
            track.sort(Comparator.comparingDouble(frame));
            for (int i = 1; i < track.size(); i++) {
                double frames = frame.applyAsDouble(track.get(i)) - frame.applyAsDouble(track.get(i - 1));
                if (frames > 0) {
                    double metres = track.get(i).distanceTo(track.get(i - 1));
                    steps.add(metres);
                    speeds.add(metres / frames);
                }
            }
        }
        return new Gait(median(steps.build()), median(speeds.build()));
    }

    private static double median(DoubleStream values) {
        double[] sorted = values.sorted().toArray();
        return sorted.length == 0 ? Double.POSITIVE_INFINITY : sorted[(sorted.length - 1) / 2];
    }
}
