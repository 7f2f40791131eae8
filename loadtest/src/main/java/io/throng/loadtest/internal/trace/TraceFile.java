package io.throng.loadtest.internal.trace;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import io.throng.base.internal.text.SetupException;
import io.throng.loadtest.internal.trace.TraceText.Line;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Loads a file as one track for each person. The order of its rows makes no difference to the result. */
final class TraceFile {
    private TraceFile() {}

    /** At least one track. People who were seen only once have no movement to follow and are left out. */
    static List<Track> load(TraceOptions options) {
        Problems problems = new Problems(options.file());
        List<Row> rows;
        try {
            rows = rowsOf(options, problems);
        } catch (OutOfMemoryError e) {
            throw SetupException.outOfMemory(options.file());
        }

        Map<String, List<Row>> people = rows.stream().collect(groupingBy(Row::id, TreeMap::new, toList()));
        double firstFrame = rows.stream().mapToDouble(Row::frame).min().orElse(0);
        List<Track> tracks = new ArrayList<>();
        for (List<Row> person : people.values()) {
            List<Row> samples = onePerFrame(person, problems);
            if (samples.size() > 1) {
                tracks.add(new Track(samples, firstFrame, options.fps()));
            }
        }
        if (tracks.isEmpty()) {
            throw problems.inFile(
                    "nobody appears in more than one frame, so there is no movement",
                    "use a longer recording, or " + Columns.NAME_THEM);
        }
        Plausibility.checkExtent(rows, problems);
        Plausibility.checkSpeed(rows, options, problems);
        return tracks;
    }

    /** A method of its own, so that the file's text can be collected once the rows are parsed. */
    private static List<Row> rowsOf(TraceOptions options, Problems problems) {
        List<Line> lines = TraceText.read(options.file(), problems);
        Layout layout = Layout.of(lines, options, problems);
        List<Row> rows = new RowReader(layout, options.unitsPerMetre(), problems).read(lines);
        if (layout.assumed()) {
            Plausibility.checkDefaultOrder(rows, problems);
        }
        return rows;
    }

    private static List<Row> onePerFrame(List<Row> person, Problems problems) {
        person.sort(Comparator.comparingDouble(Row::frame));
        List<Row> samples = new ArrayList<>(List.of(person.get(0)));
        for (Row row : person) {
            Row last = samples.get(samples.size() - 1);
            if (row.frame() != last.frame()) {
                samples.add(row);
            } else if (row.distanceTo(last) != 0 || row.z() != last.z()) {
                throw problems.atLine(
                        row.line(),
                        "id " + Problems.quote(row.id()) + " is somewhere else in the same frame on line "
                                + last.line(),
                        "remove one of the two rows, or " + Columns.NAME_THEM);
            }
        }
        return samples;
    }
}
