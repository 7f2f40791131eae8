package io.throng.loadtest.internal.run;

import io.throng.engine.internal.takeover.RoleStatus;
import io.throng.link.internal.aeron.LinkSettings;
import io.throng.loadtest.internal.child.Child;
import io.throng.loadtest.internal.child.ChildLink;
import io.throng.loadtest.internal.child.EngineChild;
import io.throng.loadtest.internal.child.GatewayChild;
import io.throng.loadtest.internal.child.Nearest;
import io.throng.loadtest.internal.report.Figures;
import io.throng.loadtest.internal.scenario.Scenario;
import io.throng.protocol.internal.seal.TokenKey;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.agrona.IoUtil;
import org.jspecify.annotations.Nullable;

/** The engine and gateway processes of one run. They and their folders go when this is closed, or when the JVM exits. */
final class Cluster implements Servers, AutoCloseable {
    private static final String PREFIX =
            LinkSettings.directoryNamed("loadtest-").getFileName().toString();

    final Engines engines;
    final List<Child> gateways = new CopyOnWriteArrayList<>();
    final List<String> addresses = new ArrayList<>();
    final TokenKey key;

    private final LoadSettings settings;

    // What a gateway had used, counted and sent when it was killed.
    private double killedCpuSeconds;
    private Map<String, Long> killedCounters = Map.of();
    private final List<GatewayChild.Rates> killedRates = new ArrayList<>();

    Cluster(LoadSettings settings) {
        this.settings = settings;
        folders("\\d{1,9}").filter(Cluster::isAbandoned).forEach(LinkSettings::removeDirectory);
        byte[] keyBytes = newKey();
        var link = ChildLink.forEngine(
                settings.sharedMemory().resolve(PREFIX + ProcessHandle.current().pid()),
                settings.engineLink() == EngineLink.UDP,
                (settings.hasStandby() ? 1 : 0) + (settings.workload().scenario() == Scenario.HANDOVER ? 1 : 0),
                newKey());
        key = new TokenKey(keyBytes);
        engines = new Engines(settings, link);
        Runtime.getRuntime().addShutdownHook(new Thread(this::close));
        try {
            for (int i = 1; i <= settings.gateways(); i++) {
                gateways.add(new Child("gateway-" + i, GatewayChild.class, settings.out()));
            }
            engines.startWorld();
            // Under churn, a bot that is leaving is still connected when its replacement joins.
            int maxClients = Math.min(100_000, 2 * settings.workload().bots() + 16);
            for (int i = 0; i < gateways.size(); i++) {
                gateways.get(i)
                        .send(
                                GatewayChild.START,
                                new GatewayChild.Start(
                                        keyBytes,
                                        maxClients,
                                        settings.gatewayThreads(),
                                        settings.portableIo(),
                                        settings.warmUpSeconds() > 0,
                                        link.forGateway(i)));
            }

            gateways.forEach(gateway -> addresses.add(gateway.await(String.class)));
            if (settings.hasStandby()) {
                engines.addStandby();
            }
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    /** Kills or suspends the first gateway. */
    void inject(Fault fault) {
        if (fault == Fault.KILL) {
            Child killed = gateways.remove(0);
            killedCounters = killed.counters();
            killedRates.add(ratesOf(killed));
            killedCpuSeconds = killed.cpuSeconds();
            killed.kill();
        } else {
            gateways.get(0).suspend();
        }
    }

    void wake() {
        gateways.forEach(Child::resume);
    }

    @Override
    public EngineChild.Progress progress() {
        return engines.progress();
    }

    @Override
    public List<Nearest> nearest(Set<Long> viewers) {
        return List.of(engines.ask(EngineChild.NEAREST, viewers, Nearest[].class));
    }

    @Override
    public double engineCpuSeconds() {
        return engines.cpuSeconds();
    }

    @Override
    public double standbyCpuSeconds() {
        return engines.standbyCpuSeconds();
    }

    @Override
    public @Nullable RoleStatus standbyStatus() {
        return engines.standbyStatus();
    }

    @Override
    public void checkAlive() {
        engines.checkAlive();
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

    /** Each gateway's rates since this was last called. A killed gateway's are up to its death. */
    List<GatewayChild.Rates> sent() {
        return Stream.concat(killedRates.stream(), gateways.stream().map(Cluster::ratesOf))
                .toList();
    }

    private static GatewayChild.Rates ratesOf(Child gateway) {
        return gateway.ask(GatewayChild.SENT, "", GatewayChild.Rates.class);
    }

    Figures.Rss peakResident() {
        return new Figures.Rss(
                engines.peakResidentMb(),
                gateways.stream().mapToDouble(Child::peakResidentMb).max().orElseThrow());
    }

    /** The sums of the engines' counters, and of the gateways'. */
    @Override
    public Map<String, Long> counters() {
        Map<String, Long> all = new TreeMap<>();
        engines.counters().forEach((label, count) -> all.put("engine." + label, count));
        killedCounters.forEach((label, count) -> all.put("gateway." + label, count));
        for (Child gateway : gateways) {
            gateway.counters().forEach((label, count) -> all.merge("gateway." + label, count, Long::sum));
        }
        return all;
    }

    @Override
    public synchronized void close() {
        gateways.forEach(Child::close);
        engines.close();
        // A process that was killed could not remove its own folder.
        folders(Long.toString(ProcessHandle.current().pid())).forEach(LinkSettings::removeDirectory);
        IoUtil.delete(settings.scratch().toFile(), true);
    }

    static byte[] newKey() {
        byte[] key = new byte[TokenKey.BYTES];
        new SecureRandom().nextBytes(key);
        return key;
    }

    /**
     * The media drivers' folders of the runs whose process ids match: {@code DIR} for the first engine, {@code DIR.2} and so on for
     * further engines, and {@code DIR-0} and so on for gateways. A folder is listed even if only its lock file is left.
     */
    private Stream<Path> folders(String pidPattern) {
        String[] names = settings.sharedMemory().toFile().list();
        return Stream.of(names == null ? new String[0] : names)
                .map(name -> name.replaceFirst("\\.lock$", ""))
                .filter(name -> name.matches(PREFIX + pidPattern + "([-.]\\d+)?"))
                .distinct()
                .map(settings.sharedMemory()::resolve);
    }

    /** Whether the folder is of an earlier run that was killed outright, which could not remove it. */
    private static boolean isAbandoned(Path folder) {
        String pid = folder.getFileName().toString().substring(PREFIX.length()).replaceFirst("[-.].*", "");
        return ProcessHandle.of(Long.parseLong(pid)).isEmpty() && LinkSettings.isAbandoned(folder);
    }
}
