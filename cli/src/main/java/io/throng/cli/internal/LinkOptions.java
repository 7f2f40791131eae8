package io.throng.cli.internal;

import io.throng.base.internal.text.Addresses;
import io.throng.base.internal.text.SetupException;
import io.throng.link.internal.aeron.ClusterSecret;
import io.throng.link.internal.aeron.LinkSettings;
import io.throng.link.internal.aeron.PortRange;
import io.throng.tokens.internal.KeyFiles;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/** How an engine and its gateways find each other. */
final class LinkOptions {
    @Option(
            names = "--aeron-dir",
            paramLabel = "DIR",
            description =
                    "The folder of Aeron's media driver. Without --link, engine and gateways must name the same folder. (default: in shared memory)")
    @Nullable
    Path directory;

    @Option(
            names = "--link",
            converter = Converters.Unresolved.class,
            paramLabel = "HOST:PORT",
            description =
                    "Where the engine accepts gateways over UDP, instead of through shared memory. The engine answers from the next port, so it takes two.")
    @Nullable
    InetSocketAddress udp;

    @Option(
            names = "--engine",
            converter = Converters.Unresolved.class,
            paramLabel = "HOST:PORT",
            showDefaultValue = CommandLine.Help.Visibility.NEVER,
            description =
                    "An engine's --link address, to attach to it or follow it over UDP instead of shared memory. Repeat the flag for each address at which the world's engine may be, and give every engine and gateway the same list.")
    List<InetSocketAddress> engines = new ArrayList<>();

    @Option(
            names = "--link-ports",
            converter = Converters.Ports.class,
            paramLabel = "FIRST-LAST",
            description =
                    "The UDP ports from which to dial engines, for a firewall that passes only fixed ports. Allow four for each engine. (default: any)")
    @Nullable
    PortRange ports;

    @Option(
            names = "--cluster-key",
            paramLabel = "FILE",
            description =
                    "The file with the secret that protects the engine link over UDP. The engine creates the file if it is missing.")
    Path clusterKey = Path.of(System.getProperty("user.home"), ".throng", "cluster.key");

    @Option(names = "--external-driver", description = "Use the media driver that already runs in --aeron-dir.")
    boolean externalDriver;

    @Option(names = "--spin", description = "Spin instead of sleeping when idle. Each thread then takes a whole core.")
    boolean spin;

    /** Has gateways dial the {@code --engine} addresses, if there are any, whatever {@code --link} says that an engine listens on. */
    void dialEngines() {
        checkEngines();
        udp = engines.isEmpty() ? udp : engines.get(0);
    }

    /** A follower needs an address of its own and its primary's, or else neither. */
    void checkForFollower(String flag) {
        if ((udp == null) != engines.isEmpty()) {
            throw new SetupException(flag
                    + " over UDP needs both --link, where this engine will accept gateways, and --engine, where the running one does; add "
                    + (udp == null ? "--link" : "--engine"));
        }
    }

    /** A follower never makes a cluster key, which could not match. */
    void requireClusterKey() {
        if (udp != null) {
            var unused = secret();
        }
    }

    private void checkEngines() {
        if (engines.stream().anyMatch(engine -> engine.getPort() == 0)) {
            throw new SetupException("--engine has port 0; give the port of the engine's --link");
        }
    }

    LinkSettings forEngine() {
        if (udp == null) {
            return overIpc();
        }
        checkPort(udp);
        InetSocketAddress listen = Addresses.parse(udp.getHostString() + ":" + udp.getPort());
        checkEngines();
        KeyFiles.createIfMissing(clusterKey);
        return overUdp(engineDirectory(), listen);
    }

    /** Over UDP a gateway runs a driver of its own, which must not be in the engine's folder. */
    LinkSettings forGateway(int index) {
        if (udp == null) {
            return overIpc();
        }
        checkPort(udp);
        if (externalDriver) {
            return overUdp(engineDirectory(), udp);
        }
        Path stem = directory == null ? LinkSettings.directoryNamed("gateway") : Path.of(directory + "-gateway");
        return overUdp(LinkSettings.claimDirectory(stem, index), udp);
    }

    private LinkSettings overUdp(Path folder, InetSocketAddress engine) {
        return new LinkSettings(folder, engine, secret(), externalDriver, spin)
                .withEngines(engines)
                .withPorts(ports == null ? PortRange.ANY : ports);
    }

    private LinkSettings overIpc() {
        return new LinkSettings(engineDirectory(), null, externalDriver, spin);
    }

    private Path engineDirectory() {
        return directory == null ? LinkSettings.directoryNamed("engine") : directory;
    }

    private ClusterSecret secret() {
        // A gateway never creates the cluster key, since a new key could not match the engine's.
        if (!Files.exists(clusterKey)) {
            throw new SetupException("there is no cluster key at " + clusterKey
                    + "; copy it from the machine where 'throng engine --link' made it, or name it with --cluster-key");
        }
        return new ClusterSecret(KeyFiles.read(clusterKey));
    }

    private static void checkPort(InetSocketAddress link) {
        if (link.getPort() == 0) {
            throw new SetupException("--link has port 0, which gateways could not find; choose a port");
        }
    }
}
