package io.throng.loadtest.internal.child;

import io.throng.link.internal.aeron.ClusterSecret;
import io.throng.link.internal.aeron.LinkSettings;
import io.throng.link.internal.aeron.PortRange;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * A child's end of the engine link, in a form that can be sent to it.
 *
 * @param directory the folder of the media driver that the child uses
 * @param udpPort the engine's port on loopback, or 0 for IPC
 * @param enginePorts over UDP, the ports of all the engines that the run will have, starting with the first engine's
 * @param secret the cluster's key, which only UDP uses
 */
@SuppressWarnings("ArrayRecordComponent")
public record ChildLink(Path directory, int udpPort, List<Integer> enginePorts, byte[] secret) {
    /** For the engine that starts the world, which this many others will follow. */
    public static ChildLink forEngine(Path directory, boolean isUdp, int followers, byte[] secret) {
        List<Integer> ports = Stream.generate(PortRange::findFreePair)
                .distinct()
                .limit(isUdp ? 1 + followers : 0)
                .toList();
        return new ChildLink(directory, isUdp ? ports.get(0) : 0, ports, secret);
    }

    /** For an engine that follows this link's, counted from 1. It takes a folder beside that engine's. */
    public ChildLink forFollower(int number) {
        return udpPort == 0 ? this : new ChildLink(directory, enginePorts.get(number), enginePorts, secret);
    }

    /** Over UDP a gateway runs a media driver of its own, in a folder beside the engine's. */
    public ChildLink forGateway(int index) {
        return udpPort == 0
                ? this
                : new ChildLink(
                        directory.resolveSibling(directory.getFileName() + "-" + index), udpPort, enginePorts, secret);
    }

    public LinkSettings settings() {
        if (udpPort == 0) {
            return new LinkSettings(directory, null, false, false);
        }
        return new LinkSettings(directory, onLoopback(udpPort), new ClusterSecret(List.of(secret)), false, false)
                .withEngines(enginePorts.stream().map(ChildLink::onLoopback).toList());
    }

    private static InetSocketAddress onLoopback(int port) {
        return new InetSocketAddress(InetAddress.getLoopbackAddress(), port);
    }
}
