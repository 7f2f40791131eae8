package io.throng.cli.internal;

import io.throng.base.internal.text.SetupException;
import io.throng.replay.Recording;
import io.throng.replay.ReplayException;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "replay",
        description = "Reads the file of a ghost replay. For an event's recording, use 'playback'.",
        subcommands = {ReplayCommand.Info.class, ReplayCommand.Export.class})
final class ReplayCommand {
    private abstract static class Reading extends Subcommand {
        @Parameters(
                paramLabel = "FILE",
                description = "A .replay file.",
                showDefaultValue = CommandLine.Help.Visibility.NEVER)
        Path file = Path.of("");

        abstract void print(Recording recording, PrintWriter out);

        @Override
        public final Integer call() {
            try {
                print(Recording.read(file), out());
            } catch (ReplayException e) {
                throw new SetupException(file + ": " + e.getMessage(), e);
            } catch (IOException e) {
                throw new SetupException("cannot read " + file + " (" + e + "); check the path", e);
            }
            if (ReplayText.hasFailed(out())) {
                throw new SetupException("the output could not all be written");
            }
            return CommandLine.ExitCode.OK;
        }
    }

    @Command(name = "info", description = "Checks a replay, and says what it holds.")
    static final class Info extends Reading {
        @Override
        void print(Recording recording, PrintWriter out) {
            ReplayText.describe(recording, out);
        }
    }

    @Command(name = "export", description = "Prints a replay as CSV: a row for each actor on each frame.")
    static final class Export extends Reading {
        @Override
        void print(Recording recording, PrintWriter out) {
            ReplayText.export(recording, out);
        }
    }
}
