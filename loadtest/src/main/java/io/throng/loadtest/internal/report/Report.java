package io.throng.loadtest.internal.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.throng.base.internal.text.SetupException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Writes out a load test's results. A folder that cannot be written is a {@link SetupException}. */
public final class Report {
    private Report() {}

    /**
     * Creates the folder and tries writing to it, so that a bad {@code --out} fails before the run. Removes any earlier
     * report, which would otherwise make an interrupted run seem to have passed.
     */
    public static void prepare(Path dir) {
        try {
            Files.createDirectories(dir);
            Files.delete(Files.createTempFile(dir, ".probe", null));
            Files.deleteIfExists(dir.resolve("summary.json"));
            Files.deleteIfExists(dir.resolve("report.html"));
            for (Timing timing : Timing.values()) {
                Files.deleteIfExists(dir.resolve(timing.fileStem + ".hlog"));
                Files.deleteIfExists(dir.resolve(timing.fileStem + ".hgrm"));
            }
        } catch (IOException e) {
            throw unwritable(dir, e);
        }
    }

    /** Replaces the files of any earlier report. {@code summary.json} is written last. */
    public static void write(Results results, Path dir) {
        try {
            Files.createDirectories(dir);
            for (Timing timing : Timing.values()) {
                Distribution distribution = Distribution.of(results, timing);
                save(dir.resolve(timing.fileStem + ".hlog"), HistogramFiles.log(distribution));
                save(dir.resolve(timing.fileStem + ".hgrm"), HistogramFiles.percentiles(distribution));
            }
            save(dir.resolve("report.html"), Page.of(results));
            save(dir.resolve("summary.json"), SummaryJson.of(results));
        } catch (IOException e) {
            throw unwritable(dir, e);
        }
    }

    /** A short table for the terminal, which ends with the two verdicts and a newline. */
    public static String table(Results results) {
        return TerminalTable.of(results);
    }

    /** {@code Files.writeString} would throw on half a surrogate pair in a user's text, and the report would be lost. */
    private static void save(Path file, String text) throws IOException {
        Files.write(file, text.getBytes(UTF_8));
    }

    private static SetupException unwritable(Path dir, IOException e) {
        return new SetupException(
                Text.printable("cannot write the report to " + dir + ": " + reason(e)
                        + "; give --out a folder that you can write to"),
                e);
    }

    /** These three exceptions have only a path for a message. */
    private static String reason(IOException e) {
        if (e instanceof FileAlreadyExistsException exists) {
            return exists.getFile() + " is a file";
        }
        if (e instanceof AccessDeniedException denied) {
            return "no permission for " + denied.getFile();
        }
        if (e instanceof NoSuchFileException missing) {
            return missing.getFile() + " cannot be created";
        }
        return String.valueOf(e.getMessage());
    }
}
