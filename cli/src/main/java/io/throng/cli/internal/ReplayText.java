package io.throng.cli.internal;

import io.throng.base.internal.text.Escapes;
import io.throng.base.internal.text.SetupException;
import io.throng.model.Pose;
import io.throng.model.Rotation;
import io.throng.model.Vector3;
import io.throng.replay.Ghost;
import io.throng.replay.Recording;
import java.io.PrintWriter;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Prints a recording as text. Its labels and values may come from players, so they are escaped before a terminal or a
 * spreadsheet sees them.
 */
final class ReplayText {
    private static final int SHOWN = 20;
    private static final int MAX_COLUMNS = 1024;

    private ReplayText() {}

    static void describe(Recording recording, PrintWriter out) {
        Recording.Header header = recording.header();
        List<Ghost> ghosts = recording.ghosts(() -> 0);
        Map<String, Long> labels =
                ghosts.stream().collect(Collectors.groupingBy(Ghost::label, TreeMap::new, Collectors.counting()));
        out.println("SHA-256     " + recording.id().sha256());
        out.println("Size        " + recording.id().size() + " bytes");
        out.println("Version     " + recording.version());
        out.println("Length      " + round(header.seconds(), 3) + " s: " + header.frames() + " frames at "
                + header.rateHz() + " Hz");
        out.println(
                "Precision   " + round(header.precisionMetres(), 9) + " m, " + header.angleBits() + " bits an angle");
        out.println("Actors      " + header.actors() + (labels.isEmpty() ? "" : ": ")
                + abbreviate(labels.entrySet().stream()
                        .map(each -> each.getValue() + " " + each.getKey())
                        .toList()));
        out.println("Properties  " + (properties(ghosts).isEmpty() ? "none" : abbreviate(properties(ghosts))));
    }

    static void export(Recording recording, PrintWriter out) {
        Recording.Header header = recording.header();
        double[] seconds = {0};
        List<Ghost> ghosts = recording.ghosts(() -> seconds[0]);
        List<String> properties = properties(ghosts);
        if (properties.size() > MAX_COLUMNS) {
            throw new SetupException("the recording has " + properties.size()
                    + " different properties, and CSV is written for " + MAX_COLUMNS + " at most");
        }
        out.print("frame,seconds,actor,label,x,y,z,yaw,pitch,roll");
        properties.forEach(name -> out.print("," + cell("property." + name)));
        out.print('\n');
        for (int frame = 0; frame < header.frames() && !hasFailed(out); frame++) {
            seconds[0] = (double) frame / header.rateHz();
            for (int actor = 0; actor < ghosts.size(); actor++) {
                Ghost ghost = ghosts.get(actor);
                if (ghost.isVisible()) {
                    out.print(frame + "," + round(seconds[0], 6) + "," + actor + "," + cell(ghost.label()) + ","
                            + numbers(ghost.pose()));
                    properties.forEach(name -> out.print(
                            "," + ghost.value(name).map(ReplayText::cell).orElse("")));
                    out.print('\n');
                }
            }
        }
    }

    /**
     * {@code System.out} swallows its I/O errors, so a writer that wraps it never sees them, and both have to be asked.
     */
    static boolean hasFailed(PrintWriter out) {
        return out.checkError() || System.out.checkError();
    }

    private static List<String> properties(List<Ghost> ghosts) {
        return ghosts.stream()
                .flatMap(ghost -> ghost.properties().stream())
                .distinct()
                .toList();
    }

    private static String numbers(Pose pose) {
        Vector3 at = pose.position();
        Rotation turned = pose.rotation();
        return Stream.of(at.x(), at.y(), at.z(), turned.yaw(), turned.pitch(), turned.roll())
                .map(value -> round(value, 6))
                .collect(Collectors.joining(","));
    }

    /**
     * Text is always quoted, and has an apostrophe put before it if a spreadsheet would run it as a formula. A character that
     * could steer a terminal is written as its Unicode escape.
     */
    private static String cell(Object value) {
        if (value instanceof Vector3 vector) {
            return "\"(" + vector.x() + " " + vector.y() + " " + vector.z() + ")\"";
        }
        return value instanceof String text
                ? '"'
                        + Escapes.lines(text.replaceFirst("^(?=\\s*[=+\\-@]|[\t\r'])", "'"))
                                .replace("\"", "\"\"")
                        + '"'
                : value.toString();
    }

    private static String round(double value, int places) {
        return BigDecimal.valueOf(value)
                .setScale(places, RoundingMode.HALF_EVEN)
                .stripTrailingZeros()
                .toPlainString();
    }

    private static String abbreviate(List<String> names) {
        return names.stream()
                        .limit(SHOWN)
                        .map(name -> name.substring(0, Math.min(name.length(), 60))
                                .replaceAll("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]", "?"))
                        .collect(Collectors.joining(", "))
                + (names.size() > SHOWN ? ", and " + (names.size() - SHOWN) + " more" : "");
    }
}
