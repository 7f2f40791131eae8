package io.throng.cli.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.nio.file.Path;

/** The Throng that is running: an unpacked archive, or a checkout's build folder. */
final class Installation {
    private Installation() {}

    static String version() {
        return resource("version.txt").strip();
    }

    /** The SDK's artifacts, as a Maven repository. */
    static Path repository() {
        try {
            return Path.of(Installation.class
                            .getProtectionDomain()
                            .getCodeSource()
                            .getLocation()
                            .toURI())
                    .resolveSibling("repository");
        } catch (URISyntaxException e) {
            throw new IllegalStateException("the command's own jar has no path", e);
        }
    }

    static String resource(String name) {
        try (InputStream in = requireNonNull(Installation.class.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
