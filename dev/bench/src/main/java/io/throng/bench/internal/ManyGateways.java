package io.throng.bench.internal;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.throng.engine.internal.core.EngineSettings;
import io.throng.engine.internal.counters.EngineCounter;
import io.throng.engine.internal.service.EngineService;
import io.throng.link.internal.aeron.LinkSettings;
import io.throng.loadtest.internal.child.Child;
import io.throng.loadtest.internal.child.ChildLink;
import io.throng.model.internal.settings.Profile;
import io.throng.protocol.internal.seal.TokenKey;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.Recorder;

/**
 * Links an engine over UDP to 16 processes that stand in for gateways, with 10,000 moving players among them. It measures them as they
 * are, then while one of them is stopped, then while all attach again at once, and last after the engine has stalled. Prints JSON.
 */
public final class ManyGateways {
    private static final int GATEWAYS = 16;
    private static final int PLAYERS = 10_000;
    private static final int JOIN_SECONDS = 120;
    private static final int WARM_UP_SECONDS = 40;
    private static final int SECONDS = 15;
    private static final int RECOVERY_SECONDS = 10;

    private final Recorder tickUs = new Recorder(3);
    private final List<Child> gateways = new ArrayList<>();
    private final EngineService engine;

    private ManyGateways(LinkSettings link) {
        engine = new EngineService(
                new VettedGame(),
                new EngineSettings(Profile.STANDARD.settings()),
                link,
                ns -> tickUs.recordValue(ns / 1000));
    }

    public static void main(String[] args) throws InterruptedException, IOException {
        byte[] secret = new byte[TokenKey.BYTES];
        new SecureRandom().nextBytes(secret);
        var link = ChildLink.forEngine(
                LinkSettings.claimDirectory(LinkSettings.directoryNamed("bench"), 0), true, 0, secret);
        Path logs = Files.createDirectories(Path.of(args[0]));
        var bench = new ManyGateways(link.settings());
        try {
            for (int number = 0; number < GATEWAYS; number++) {
                var child = new Child("stand-in-" + number, StandInChild.class, logs);
                bench.gateways.add(child);
                child.ask(
                        StandInChild.START,
                        new StandInChild.Start(number, PLAYERS / GATEWAYS, link.forGateway(number)),
                        Boolean.class);
            }
            System.out.println(bench.run());
        } finally {
            bench.gateways.forEach(Child::dismiss);
            bench.gateways.forEach(Child::close);
            bench.engine.close();
        }
    }

    private ObjectNode run() throws InterruptedException, IOException {
        for (int second = 0;
                reports(gateways).stream()
                                .mapToInt(StandInChild.Report::playing)
                                .sum()
                        < PLAYERS;
                second++) {
            if (second == JOIN_SECONDS) {
                throw new IllegalStateException("the players have not all joined; see the stand-ins' logs");
            }
            TimeUnit.SECONDS.sleep(1);
        }
        System.gc();
        TimeUnit.SECONDS.sleep(WARM_UP_SECONDS);

        ObjectNode result = JsonNodeFactory.instance.objectNode();
        result.set("steady", measure(gateways, () -> {}));
        Child slow = gateways.get(0);
        result.set("oneStopped", measure(gateways.subList(1, GATEWAYS), slow::suspend));
        result.set("oneWaking", measure(gateways.subList(1, GATEWAYS), slow::resume));
        result.set(
                "allAttaching",
                measure(gateways, () -> gateways.forEach(each -> each.tell(StandInChild.REATTACH, ""))));
        stallThisProcess();
        TimeUnit.SECONDS.sleep(RECOVERY_SECONDS);
        result.set("afterStall", measure(gateways, () -> {}));
        return result;
    }

    /** The gateways then send all that has piled up at once, which overflows the engine's socket. */
    private static void stallThisProcess() throws IOException, InterruptedException {
        String pid = Long.toString(ProcessHandle.current().pid());
        if (new ProcessBuilder("sh", "-c", "kill -STOP $0 && sleep 1.5; kill -CONT $0", pid)
                        .start()
                        .waitFor()
                != 0) {
            throw new IOException("cannot stop and continue this process");
        }
    }

    /** Gives the engine's figures, and the worst of the {@code watched} gateways'. */
    private ObjectNode measure(List<Child> watched, Runnable event) throws InterruptedException {
        var unused = reports(watched);
        tickUs.reset();
        Totals before = totals();
        event.run();
        TimeUnit.SECONDS.sleep(SECONDS);
        Totals after = totals();
        Histogram ticks = tickUs.getIntervalHistogram();
        List<StandInChild.Report> reports = reports(watched);
        double seconds = (after.atNs - before.atNs) / 1e9;
        return JsonNodeFactory.instance
                .objectNode()
                .put("tickHz", (after.tick - before.tick) / seconds)
                .put("tickMsP50", ticks.getValueAtPercentile(50) / 1000.0)
                .put("tickMsMax", ticks.getMaxValue() / 1000.0)
                .put("engineCores", (after.cpuSeconds - before.cpuSeconds) / seconds)
                .put("snapshots", after.snapshots - before.snapshots)
                .put(
                        "gapMsP99",
                        reports.stream()
                                .mapToDouble(StandInChild.Report::gapMsP99)
                                .max()
                                .orElseThrow())
                .put(
                        "gapMsMax",
                        reports.stream()
                                .mapToDouble(StandInChild.Report::gapMsMax)
                                .max()
                                .orElseThrow())
                .put(
                        "fewestTicksHz",
                        reports.stream()
                                        .mapToLong(StandInChild.Report::ticks)
                                        .min()
                                        .orElseThrow()
                                / seconds)
                .put(
                        "resyncs",
                        reports.stream().mapToInt(StandInChild.Report::resyncs).sum());
    }

    private static List<StandInChild.Report> reports(List<Child> some) {
        some.forEach(child -> child.send(StandInChild.REPORT, ""));
        return some.stream()
                .map(child -> child.await(StandInChild.Report.class))
                .toList();
    }

    private Totals totals() {
        double cpuSeconds = Child.cpuSeconds(ProcessHandle.current());
        return engine.ask(world -> new Totals(
                        world.tick(),
                        world.parts.counters.get(EngineCounter.SNAPSHOTS_BUILT),
                        cpuSeconds,
                        System.nanoTime()))
                .join();
    }

    private record Totals(int tick, long snapshots, double cpuSeconds, long atNs) {}
}
