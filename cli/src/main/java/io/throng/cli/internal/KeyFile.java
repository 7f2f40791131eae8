package io.throng.cli.internal;

import io.throng.protocol.internal.seal.TokenKey;
import io.throng.tokens.internal.KeyFiles;
import io.throng.tokens.internal.KeyWatch;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.slf4j.LoggerFactory;
import picocli.CommandLine.Option;

/** The flag that names the token keys. */
final class KeyFile {
    @Option(
            names = "--key-file",
            paramLabel = "FILE",
            description =
                    "The file of keys that seal connect tokens. If the file is missing, 'up', 'token' and an engine without --link create it, and a gateway waits for it.")
    Path path = Path.of(System.getProperty("user.home"), ".throng", "token.key");

    Path existing() {
        KeyFiles.createIfMissing(path);
        return path;
    }

    void makeIfMissing(Services services) {
        if (!Files.exists(path)) {
            services.announce(
                    "Made new token keys in " + existing() + ". Tokens from any other key file will be refused.");
        }
    }

    /**
     * Passes the keys to {@code listener} now and every second, once the file exists. It may be created after the
     * engine starts.
     */
    void follow(Services services, Consumer<TokenKey> listener) {
        var watch = KeyWatch.whenMade(path);
        Runnable look = () -> {
            watch.refresh();
            watch.present().ifPresent(listener);
        };
        look.run();
        services.everySecond(look);
    }

    /**
     * Waits for the file. A gateway must not create keys, since it would then refuse every token that the backend
     * mints.
     */
    Path await() {
        if (!Files.exists(path)) {
            LoggerFactory.getLogger(KeyFile.class)
                    .warn(
                            "Waiting for the token keys in {}; put a copy of the backend's there, or name it with --key-file",
                            path);
        }
        while (!Files.exists(path)) {
            LockSupport.parkNanos(250_000_000);
        }
        return path;
    }
}
