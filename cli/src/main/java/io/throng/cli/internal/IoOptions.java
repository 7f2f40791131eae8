package io.throng.cli.internal;

import io.throng.gateway.internal.udp.IoPath;
import picocli.CommandLine.Option;

/** The flag that {@code gateway}, {@code up} and {@code loadtest} share. */
final class IoOptions {
    @Option(
            names = "--portable-io",
            description = "Use only the JDK's sockets and cipher, instead of batched system calls and OpenSSL.")
    boolean isPortable;

    IoPath path() {
        return IoPath.choose(isPortable);
    }
}
