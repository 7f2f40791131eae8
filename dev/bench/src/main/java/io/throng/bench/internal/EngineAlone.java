package io.throng.bench.internal;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.throng.engine.internal.core.EngineSettings;
import io.throng.engine.internal.service.EngineService;
import io.throng.link.internal.aeron.LinkSettings;
import io.throng.model.internal.settings.Profile;
import io.throng.model.internal.settings.WorldLimits;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.Recorder;

/**
 * Feeds an engine over Aeron from stand-in gateways, with more and more connections until it no longer holds its tick or
 * falls behind its input. Prints JSON.
 */
public final class EngineAlone {
    private static final int GATEWAYS = 2;
    private static final int STEP = 10_000;
    private static final int ALWAYS_MEASURED = 20_000;
    private static final double LEAST_TICK_HZ = 29.5;
    private static final double LEAST_WRITE_SHARE = 0.98;
    private static final int WARM_UP_SECONDS = 3;
    private static final int SECONDS = 8;
    private static final long JOIN_NS = 20_000_000_000L;

    private record Totals(int tick, long movesAllowed, int movesSent, int writesSent, long atNs) {}

    private final VettedGame game = new VettedGame();
    private final Recorder tickUs = new Recorder(3);
    private final List<StandInGateway> gateways = new ArrayList<>();
    private final EngineService engine;

    private EngineAlone(LinkSettings link) {
        engine = new EngineService(
                game, new EngineSettings(Profile.STANDARD.settings()), link, ns -> tickUs.recordValue(ns / 1000));
    }

    public static void main(String[] args) throws InterruptedException {
        var link = new LinkSettings(
                LinkSettings.claimDirectory(LinkSettings.directoryNamed("bench"), 0), null, false, false);
        var bench = new EngineAlone(link);
        try {
            for (int number = 0; number < GATEWAYS; number++) {
                bench.gateways.add(new StandInGateway(
                        number, link, Profile.STANDARD.settings().metresPerUnit()));
            }
            System.out.println(bench.climb());
        } finally {
            bench.gateways.forEach(StandInGateway::close);
            bench.engine.close();
        }
    }

    private ObjectNode climb() throws InterruptedException {
        ObjectNode result = JsonNodeFactory.instance.objectNode().put("held", 0);
        ObjectNode steps = result.putObject("steps");
        for (int connections = STEP;
                connections <= ALWAYS_MEASURED
                        || (!result.has("past") && connections <= WorldLimits.DEFAULT.maxPlayers());
                connections += STEP) {
            ObjectNode step = measure(connections);
            steps.set(Integer.toString(connections), step);
            if (step.get("tickHz").asDouble() < LEAST_TICK_HZ
                    || step.get("writeShare").asDouble() < LEAST_WRITE_SHARE) {
                result.putIfAbsent("past", step);
            } else if (!result.has("past")) {
                result.put("held", connections);
            }
        }
        return result;
    }

    private ObjectNode measure(int connections) throws InterruptedException {
        gateways.forEach(gateway -> gateway.wanted = connections / GATEWAYS);
        for (long startNs = System.nanoTime();
                sum(gateway -> gateway.playing) < connections && System.nanoTime() - startNs < JOIN_NS; ) {
            Thread.sleep(100);
        }
        // Collect now, as a load test does, so that new connections are not promoted during the measurement.
        System.gc();
        TimeUnit.SECONDS.sleep(WARM_UP_SECONDS);
        Totals before = totals();
        int resyncsBefore = sum(gateway -> gateway.resyncs);
        tickUs.reset();
        gateways.forEach(gateway -> gateway.rpcUs.reset());
        TimeUnit.SECONDS.sleep(SECONDS);
        Totals after = totals();
        var rpcUs = new Histogram(3);
        gateways.forEach(gateway -> rpcUs.add(gateway.rpcUs.getIntervalHistogram()));
        double seconds = (after.atNs - before.atNs) / 1e9;
        // Writes that the stand-in gateways were too slow to send also count as not applied.
        double sentShare = (after.writesSent - before.writesSent)
                / seconds
                / connections
                / Profile.STANDARD.settings().tickHz();
        return JsonNodeFactory.instance
                .objectNode()
                .put("tickHz", (after.tick - before.tick) / seconds)
                .put("tickMsP50", tickUs.getIntervalHistogram().getValueAtPercentile(50) / 1000.0)
                .put(
                        "writeShare",
                        sentShare * (after.movesAllowed - before.movesAllowed) / (after.movesSent - before.movesSent))
                .put("rpcMsP99", rpcUs.getTotalCount() == 0 ? Double.NaN : rpcUs.getValueAtPercentile(99) / 1000.0)
                .put("resyncs", sum(gateway -> gateway.resyncs) - resyncsBefore);
    }

    private Totals totals() {
        Stream.concat(Stream.of(engine.failure()), gateways.stream().map(gateway -> gateway.failure))
                .filter(CompletableFuture::isDone)
                .forEach(failure -> {
                    throw new IllegalStateException("the benchmark broke", failure.join());
                });
        return engine.ask(world -> new Totals(
                        world.tick(),
                        game.movesAllowed,
                        sum(gateway -> gateway.moves),
                        sum(gateway -> gateway.writes),
                        System.nanoTime()))
                .join();
    }

    private int sum(Function<StandInGateway, AtomicInteger> count) {
        return gateways.stream().map(count).mapToInt(AtomicInteger::get).sum();
    }
}
