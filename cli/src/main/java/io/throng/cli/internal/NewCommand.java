package io.throng.cli.internal;

import static java.util.Objects.requireNonNull;

import io.throng.base.internal.text.SetupException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "new", description = "Writes a small game as a Maven project, to start your own from.")
final class NewCommand extends Subcommand {
    @Parameters(
            paramLabel = "FOLDER",
            showDefaultValue = CommandLine.Help.Visibility.NEVER,
            description = "A new or empty folder, which also names the game.")
    Path folder = Path.of("");

    @Override
    public Integer call() {
        Path root = folder.toAbsolutePath().normalize();
        var starter = Starter.named(String.valueOf(root.getFileName()));
        try {
            checkEmpty(root);
            write(
                    root,
                    starter.files(
                            Installation.version(), Installation.repository().toUri()));
        } catch (IOException e) {
            throw new SetupException(
                    "cannot write to " + root + " (" + e + "); name a folder that you can write to", e);
        }
        String jar = "target/" + starter.name() + ".jar";
        out().println("Wrote a game in " + root.toString().replaceAll("\\p{Cc}+", " ") + ". In that folder:");
        out().println("  mvn package");
        out().println("  throng up --game " + jar);
        out().println("  throng loadtest --game " + jar);
        return CommandLine.ExitCode.OK;
    }

    private void checkEmpty(Path root) throws IOException {
        if (Files.isDirectory(root)) {
            try (Stream<Path> entries = Files.list(root)) {
                entries.findFirst().ifPresent(entry -> {
                    throw new SetupException(root + " is not empty: it has " + entry.getFileName()
                            + ". Nothing was changed; name a new or empty folder");
                });
            }
        } else if (Files.exists(root, LinkOption.NOFOLLOW_LINKS)) {
            throw new SetupException(root + " is not a folder. Nothing was changed; name a new or empty folder");
        }
    }

    /** If a write fails, this deletes what it has created, so that the command can be repeated. */
    private static void write(Path root, Map<String, String> files) throws IOException {
        Deque<Path> made = new ArrayDeque<>();
        try {
            for (Map.Entry<String, String> file : files.entrySet()) {
                Path path = root.resolve(file.getKey());
                makeFolder(requireNonNull(path.getParent()), made);
                made.push(Files.createFile(path));
                Files.writeString(path, file.getValue());
            }
        } catch (IOException e) {
            for (Path path : made) {
                Files.deleteIfExists(path);
            }
            throw e;
        }
    }

    private static void makeFolder(Path path, Deque<Path> made) throws IOException {
        if (!Files.isDirectory(path)) {
            makeFolder(requireNonNull(path.getParent()), made);
            made.push(Files.createDirectory(path));
        }
    }
}
