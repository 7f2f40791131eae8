package io.throng.cli.internal;

import io.throng.link.internal.aeron.LinkSettings;
import io.throng.model.internal.settings.SetupException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How an engine and its gateways find each other. */
final class LinkOptions {
    @Option(
            names = "--aeron-dir",
            paramLabel = "DIR",
            description =
                    "The media driver's folder. Over IPC, engine and gateways name the same one. (default: in shared memory)")
    @Nullable
    Path directory;

    @Option(
            names = "--link",
            paramLabel = "HOST:PORT",
            description =
                    "Link engine and gateways over UDP at this address of the engine's, instead of over IPC. It is neither encrypted nor authenticated.")
    @Nullable
    InetSocketAddress udp;

    @Option(names = "--external-driver", description = "Use the media driver that already runs in --aeron-dir.")
    boolean externalDriver;

    @Option(names = "--spin", description = "Spin instead of sleeping when idle. Each thread then takes a whole core.")
    boolean spin;

    LinkSettings forEngine() {
        if (udp != null && udp.getPort() == 0) {
            throw new SetupException("--link has port 0, which gateways could not find; choose a port");
        }
        return new LinkSettings(
                directory == null ? LinkSettings.directoryNamed("engine") : directory, udp, externalDriver, spin);
    }

    /** Over UDP a gateway runs a driver of its own, which must not be in the engine's folder. */
    LinkSettings forGateway(int index) {
        LinkSettings engine = forEngine();
        if (udp == null || externalDriver) {
            return engine;
        }
        String own = "gateway-" + ProcessHandle.current().pid() + "-" + index;
        return new LinkSettings(
                directory == null ? LinkSettings.directoryNamed(own) : Path.of(directory + "-" + own),
                udp,
                false,
                spin);
    }
}
