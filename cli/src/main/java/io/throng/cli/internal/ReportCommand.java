package io.throng.cli.internal;

import io.throng.base.internal.text.SetupException;
import io.throng.loadtest.internal.report.Merge;
import io.throng.loadtest.internal.report.Report;
import io.throng.loadtest.internal.report.Results;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "report", description = "Merges the reports of load tests that ran at once into one.")
final class ReportCommand extends Subcommand {
    @Parameters(
            paramLabel = "DIR",
            arity = "1..*",
            showDefaultValue = CommandLine.Help.Visibility.NEVER,
            description = "Each load test's --out folder.")
    List<Path> dirs = new ArrayList<>();

    @Option(names = "--out", paramLabel = "DIR", description = "Where the merged report goes.")
    Path out = Path.of("merged-report");

    @Override
    public Integer call() throws IOException {
        Results merged = Merge.of(dirs);
        for (Path dir : dirs) {
            if (Files.exists(out) && Files.isSameFile(dir, out)) {
                throw new SetupException(
                        "--out " + out + " is one of the reports, and would be overwritten; choose another");
            }
        }
        Report.write(merged, out);
        return print(merged, out, out());
    }

    /** Prints a load test's table and where its report is. Returns the exit status. */
    static int print(Results results, Path folder, PrintWriter out) {
        out.print(Report.table(results));
        out.println("Report: " + folder.resolve("report.html"));
        return results.passed() ? CommandLine.ExitCode.OK : CommandLine.ExitCode.SOFTWARE;
    }
}
