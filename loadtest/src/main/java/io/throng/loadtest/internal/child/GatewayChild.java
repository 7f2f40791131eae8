package io.throng.loadtest.internal.child;

import io.throng.base.internal.text.Addresses;
import io.throng.base.internal.text.SetupException;
import io.throng.gateway.internal.core.GatewaySettings;
import io.throng.gateway.internal.metering.Traffic;
import io.throng.gateway.internal.service.GatewayReading;
import io.throng.gateway.internal.service.GatewayService;
import io.throng.gateway.internal.udp.IoPath;
import io.throng.model.Level;
import io.throng.protocol.internal.seal.TokenKey;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A gateway's process in a load test: the production service, on any free loopback port. */
public final class GatewayChild {
    /** The command that starts the gateway. The answer is the address that it listens on. */
    public static final String START = "start";

    /** The command that asks for the {@link Rates} since the last time that it was asked. */
    public static final String SENT = "sent";

    @SuppressWarnings("ArrayRecordComponent")
    public record Start(byte[] key, int maxClients, int threads, boolean portableIo, boolean warmsUp, ChildLink link) {}

    /**
     * What a gateway has sent each second of each property, and what it has had from the engine, over some {@code seconds}.
     *
     * @param refreshes one for each level, or none if the gateway had no world
     */
    public record Rates(double seconds, List<Traffic.OfProperty> sent, double linkBytes, List<Refreshes> refreshes) {}

    /** How many refreshes of a level a gateway's clients were due, and how many it served. */
    public record Refreshes(Level level, long due, long served) {}

    private static final int READY_SECONDS = 20;

    private final GatewayService gateway;
    private GatewayReading marked;

    private GatewayChild(GatewayService gateway) {
        this.gateway = gateway;
        marked = gateway.reading();
    }

    public static void main(String[] args) throws IOException {
        var parent = new Parent();
        parent.on(START, Start.class, start -> {
                    var key = new TokenKey(start.key);
                    var gateway = new GatewayService(
                            new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
                            IoPath.choose(start.portableIo),
                            // The gateway admits every bot even when overloaded, since a load test measures overload.
                            new GatewaySettings(() -> key, start.maxClients, false, start.threads),
                            null,
                            start.link.settings(),
                            Duration.ofSeconds(start.warmsUp ? GatewayService.DEFAULT_WARM_UP_SECONDS : 0));
                    try {
                        gateway.ready()
                                .orTimeout(READY_SECONDS, TimeUnit.SECONDS)
                                .join();
                    } catch (CompletionException e) {
                        gateway.close();
                        throw e.getCause() instanceof SetupException cause
                                ? cause
                                : new SetupException(
                                        "the engine sent no snapshot in " + READY_SECONDS + " s; see its log", e);
                    }
                    Parent.supervise(gateway::close, gateway.failure());
                    parent.on(
                            Child.COUNTERS,
                            String.class,
                            unused -> gateway.counters().join());
                    var child = new GatewayChild(gateway);
                    parent.on(SENT, String.class, unused -> child.sent());
                    return Addresses.format(gateway.address());
                })
                .serve();
    }

    private Rates sent() {
        GatewayReading before = marked;
        marked = gateway.reading();
        double seconds = (marked.atNs() - before.atNs()) / 1e9;
        Map<List<Object>, Double> earlier =
                properties(before).collect(Collectors.toMap(GatewayChild::name, Traffic.OfProperty::bytes));
        List<Traffic.OfProperty> sent = properties(marked)
                .map(each -> new Traffic.OfProperty(
                        each.level(),
                        each.type(),
                        each.property(),
                        (each.bytes() - earlier.getOrDefault(name(each), 0.0)) / seconds))
                .filter(each -> each.bytes() > 0)
                .toList();
        return new Rates(
                seconds,
                sent,
                (marked.linkBytes() - before.linkBytes()) / seconds,
                refreshes(before.traffic(), marked.traffic()));
    }

    private static List<Refreshes> refreshes(@Nullable Traffic before, @Nullable Traffic after) {
        List<Refreshes> refreshes = new ArrayList<>();
        if (before != null && after != null) {
            for (int i = 0; i < after.levels().size(); i++) {
                Traffic.OfLevel from = before.levels().get(i);
                Traffic.OfLevel to = after.levels().get(i);
                refreshes.add(new Refreshes(
                        to.level(),
                        to.refreshesDue() - from.refreshesDue(),
                        to.refreshesServed() - from.refreshesServed()));
            }
        }
        return refreshes;
    }

    private static Stream<Traffic.OfProperty> properties(GatewayReading reading) {
        return reading.traffic() == null ? Stream.empty() : reading.traffic().properties().stream();
    }

    private static List<Object> name(Traffic.OfProperty property) {
        return List.of(property.level(), property.type(), property.property());
    }
}
