package io.throng.cli.internal;

import io.throng.tokens.internal.KeyFiles;
import java.nio.file.Path;
import picocli.CommandLine.Option;

/** The flag that names the token keys. */
final class KeyFile {
    @Option(
            names = "--key-file",
            paramLabel = "FILE",
            description = "The keys that seal connect tokens. They are made if a server or a token needs them.")
    Path path = Path.of(System.getProperty("user.home"), ".throng", "token.key");

    Path existing() {
        KeyFiles.createIfMissing(path);
        return path;
    }
}
