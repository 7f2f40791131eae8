package io.throng.loadtest.internal.child;

import io.throng.link.internal.aeron.ClusterSecret;
import io.throng.link.internal.aeron.LinkSettings;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;

/**
 * A child's end of the engine link, in a form that can be sent to it.
 *
 * @param directory the folder of the media driver that the child uses
 * @param udpPort the engine's port on loopback, or 0 for IPC
 * @param secret the cluster's key, which only UDP uses
 */
@SuppressWarnings("ArrayRecordComponent")
public record ChildLink(Path directory, int udpPort, byte[] secret) {
    LinkSettings settings() {
        if (udpPort == 0) {
            return new LinkSettings(directory, null, false, false);
        }
        var engine = new InetSocketAddress(InetAddress.getLoopbackAddress(), udpPort);
        return new LinkSettings(directory, engine, new ClusterSecret(List.of(secret)), false, false);
    }
}
