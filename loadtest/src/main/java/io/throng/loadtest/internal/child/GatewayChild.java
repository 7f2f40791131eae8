package io.throng.loadtest.internal.child;

import io.throng.gateway.internal.core.GatewaySettings;
import io.throng.gateway.internal.service.GatewayService;
import io.throng.link.internal.aeron.LinkSettings;
import io.throng.model.internal.settings.Addresses;
import io.throng.protocol.internal.seal.TokenKey;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;

/** A gateway's process in a load test: the production service, on any free loopback port. */
public final class GatewayChild {
    /** Answered with the address that it listens on. */
    public static final String START = "start";

    public static final String COUNTERS = "counters";

    @SuppressWarnings("ArrayRecordComponent")
    public record Start(byte[] key, int maxClients, Path aeronDirectory) {}

    private GatewayChild() {}

    public static void main(String[] args) throws IOException {
        var parent = new Parent();
        parent.on(START, Start.class, start -> {
                    var gateway = new GatewayService(
                            new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
                            new GatewaySettings(new TokenKey(start.key), start.maxClients),
                            null,
                            new LinkSettings(start.aeronDirectory, null, false, false),
                            Duration.ofSeconds(GatewayService.DEFAULT_WARM_UP_SECONDS));
                    Parent.supervise(gateway::close, gateway.failure());
                    parent.on(
                            COUNTERS,
                            String.class,
                            unused -> new Counts(gateway.counters().join()));
                    return Addresses.format(gateway.address());
                })
                .serve();
    }
}
