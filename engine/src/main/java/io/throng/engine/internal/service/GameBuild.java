package io.throng.engine.internal.service;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.throng.base.internal.text.SetupException;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.CodeSource;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.zip.ZipFile;

/** Tells one build of a game from another, even if the two differ only in their code. */
final class GameBuild {
    private GameBuild() {}

    /**
     * A fingerprint of the jar that a class came from, or 0 if it came from none. It leaves out the files' times and META-INF, so that
     * the same source usually gives the same fingerprint each time that it is built.
     */
    static long of(Class<?> game) {
        CodeSource source = game.getProtectionDomain().getCodeSource();
        try {
            return (source == null || !source.getLocation().getProtocol().equals("file"))
                    ? 0
                    : of(Path.of(source.getLocation().toURI()));
        } catch (IOException | URISyntaxException e) {
            throw new SetupException(
                    "cannot read the game's jar (" + e + "); leave it in place while the engine starts", e);
        }
    }

    static long of(Path jar) throws IOException {
        if (Files.isDirectory(jar)) {
            return 0;
        }
        try (var file = new ZipFile(jar.toFile())) {
            String contents = file.stream()
                    .filter(entry -> !entry.isDirectory() && !entry.getName().startsWith("META-INF/"))
                    .map(entry -> entry.getName() + " " + entry.getCrc())
                    .sorted()
                    .collect(Collectors.joining("\n"));
            return UUID.nameUUIDFromBytes(contents.getBytes(UTF_8)).getLeastSignificantBits();
        }
    }
}
