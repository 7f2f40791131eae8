package io.throng.loadtest.internal.run;

import io.throng.base.internal.text.SetupException;
import io.throng.gateway.internal.metering.Traffic;
import io.throng.link.internal.aeron.LinkSettings;
import io.throng.loadtest.internal.child.Child;
import io.throng.loadtest.internal.child.ChildLink;
import io.throng.loadtest.internal.child.EngineChild;
import io.throng.loadtest.internal.child.GatewayChild;
import io.throng.loadtest.internal.child.Nearest;
import io.throng.loadtest.internal.report.Figures;
import io.throng.protocol.internal.seal.TokenKey;
import java.io.File;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.SocketException;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The engine and gateway processes of one run. They and their folders go when this is closed, or when the JVM exits. */
final class Cluster implements Servers, AutoCloseable {
    private static final String PREFIX =
            LinkSettings.directoryNamed("loadtest-").getFileName().toString();

    final Child engine;
    final List<Child> gateways = new CopyOnWriteArrayList<>();
    final List<String> addresses = new ArrayList<>();
    final TokenKey key;

    private final Path directory;
    private final List<Path> gatewayDirectories = new CopyOnWriteArrayList<>();
    private double killedCpuSeconds;
    private @Nullable Child stopped;

    Cluster(LoadSettings settings) {
        directory =
                settings.sharedMemory().resolve(PREFIX + ProcessHandle.current().pid());
        sweepAbandoned(settings.sharedMemory());
        byte[] keyBytes = newKey();
        var link = new ChildLink(directory, settings.engineLink() == EngineLink.UDP ? freePort() : 0, newKey());
        key = new TokenKey(keyBytes);
        engine = new Child("engine", EngineChild.class, settings.out());
        Runtime.getRuntime().addShutdownHook(new Thread(this::close));
        try {
            for (int i = 1; i <= settings.gateways(); i++) {
                gateways.add(new Child("gateway-" + i, GatewayChild.class, settings.out()));
            }
            engine.ask(
                    EngineChild.START,
                    new EngineChild.Start(
                            settings.workload(),
                            settings.replication(),
                            link,
                            settings.recordings(),
                            settings.game() == null ? null : settings.game().source()),
                    Boolean.class);
            // Under churn, a bot that is leaving is still connected when its replacement joins.
            int maxClients = Math.min(100_000, 2 * settings.workload().bots() + 16);
            for (int i = 0; i < gateways.size(); i++) {
                gateways.get(i)
                        .send(
                                GatewayChild.START,
                                new GatewayChild.Start(
                                        keyBytes, maxClients, settings.portableIo(), forGateway(link, i)));
            }

            gateways.forEach(gateway -> addresses.add(gateway.await(String.class)));
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    /** Kills or suspends the first gateway. */
    void inject(Fault fault) {
        if (fault == Fault.KILL) {
            Child killed = gateways.remove(0);
            killedCpuSeconds = killed.cpuSeconds();
            killed.kill();
        } else {
            stopped = gateways.get(0);
            stopped.signal("STOP");
        }
    }

    synchronized void wake() {
        if (stopped != null) {
            stopped.signal("CONT");
            stopped = null;
        }
    }

    @Override
    public EngineChild.Progress progress() {
        return engine.ask(EngineChild.PROGRESS, "", EngineChild.Progress.class);
    }

    @Override
    public List<Nearest> nearest(Set<Long> viewers) {
        return List.of(engine.ask(EngineChild.NEAREST, viewers, Nearest[].class));
    }

    @Override
    public double engineCpuSeconds() {
        return engine.cpuSeconds();
    }

    @Override
    public void checkAlive() {
        engine.checkAlive();
        gateways.forEach(Child::checkAlive);
    }

    @Override
    public double gatewayCpuSeconds() {
        return killedCpuSeconds
                + gateways.stream().mapToDouble(Child::cpuSeconds).sum();
    }

    double gatewayMemoryMb() {
        return gateways.stream()
                .mapToDouble(gateway -> gateway.ask(Child.MEMORY, "", Double.class))
                .sum();
    }

    /** Each gateway's bytes a second, by property, since this was last called. */
    List<Traffic.OfProperty> sent() {
        return gateways.stream()
                .flatMap(gateway -> Stream.of(gateway.ask(GatewayChild.SENT, "", Traffic.OfProperty[].class)))
                .toList();
    }

    Figures.Rss peakResident() {
        return new Figures.Rss(
                engine.peakResidentMb(),
                gateways.stream().mapToDouble(Child::peakResidentMb).max().orElseThrow());
    }

    /** The counters of the engine, and the sums of those of the gateways. */
    Map<String, Long> counters() {
        Map<String, Long> all = new TreeMap<>();
        engine.counters().forEach((label, count) -> all.put("engine." + label, count));
        for (Child gateway : gateways) {
            gateway.counters().forEach((label, count) -> all.merge("gateway." + label, count, Long::sum));
        }
        return all;
    }

    @Override
    public synchronized void close() {
        wake();
        gateways.forEach(Child::close);
        engine.close();
        // A process that was killed could not remove its own folder.
        LinkSettings.removeDirectory(directory);
        gatewayDirectories.forEach(LinkSettings::removeDirectory);
    }

    /** Over UDP a gateway runs a media driver of its own, in a folder beside the engine's. */
    private ChildLink forGateway(ChildLink engineLink, int index) {
        if (engineLink.udpPort() == 0) {
            return engineLink;
        }
        Path own = directory.resolveSibling(directory.getFileName() + "-" + index);
        gatewayDirectories.add(own);
        return new ChildLink(own, engineLink.udpPort(), engineLink.secret());
    }

    static byte[] newKey() {
        byte[] key = new byte[TokenKey.BYTES];
        new SecureRandom().nextBytes(key);
        return key;
    }

    private static int freePort() {
        try (var socket = new DatagramSocket(0, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        } catch (SocketException e) {
            throw new SetupException("cannot find a UDP port on loopback for the engine link: " + e.getMessage(), e);
        }
    }

    /** Removes the folders of earlier runs that were killed outright, which could not do that themselves. */
    private static void sweepAbandoned(Path parent) {
        File[] folders = parent.toFile().listFiles((unused, name) -> name.matches(PREFIX + "\\d{1,9}(-\\d+)?"));
        for (File folder : folders == null ? new File[0] : folders) {
            String pid = folder.getName().substring(PREFIX.length()).replaceFirst("-.*", "");
            if (ProcessHandle.of(Long.parseLong(pid)).isEmpty() && LinkSettings.isAbandoned(folder.toPath())) {
                LinkSettings.removeDirectory(folder.toPath());
            }
        }
    }
}
