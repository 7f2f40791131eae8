package io.throng.loadtest.internal.run;

import io.throng.link.internal.readings.LinkCounter;
import io.throng.loadtest.internal.bots.ReplayMeter;
import io.throng.loadtest.internal.bots.Roster;
import io.throng.loadtest.internal.bots.Swarm;
import io.throng.loadtest.internal.report.Figures;
import io.throng.model.Vector3;
import io.throng.replay.Bloodstain;
import io.throng.replay.Orchestrator;
import io.throng.replay.ReplayPort;
import io.throng.replay.Take;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The replay scenario's script: one full bot uploads a recording, leaves a bloodstain, and has it played twice. */
final class ReplayRun implements ScenarioRun {
    private static final int PATIENCE_SECONDS = 180;

    private final Cluster cluster;
    private final Swarm swarm;
    private final CompletableFuture<Bloodstain> bloodstain;
    private final ReplayPort port;
    private final long startNs = System.nanoTime();
    private volatile int fileBytes;
    private volatile long firstTouchNs;
    private @Nullable CompletableFuture<Orchestrator> playing;
    private long bytesBeforeSecond = -1;
    private boolean isFinished;
    private @Nullable String failure;

    ReplayRun(Cluster cluster, Swarm swarm, Take take) {
        this.cluster = cluster;
        this.swarm = swarm;
        port = swarm.ask(Roster::firstFullPort);
        bloodstain = swarm.ask(unused -> port.upload(take).thenCompose(id -> {
            fileBytes = id.size();
            return port.leaveBloodstain(id, Vector3.ZERO);
        }));
        playing = swarm.ask(unused -> bloodstain.thenCompose(stain -> {
            firstTouchNs = System.nanoTime();
            return port.touch(stain);
        }));
    }

    /** Moves the script on, and returns true once it is over. */
    @Override
    public boolean poll() {
        CompletableFuture<Orchestrator> now = playing;
        if (now == null) {
            return true;
        }
        if (now.isCompletedExceptionally()) {
            failure = "the replay failed: "
                    + now.handle((unused, thrown) -> thrown).join();
            playing = null;
        } else if (System.nanoTime() - startNs > PATIENCE_SECONDS * 1_000_000_000L) {
            failure = "the replay had not played twice after " + PATIENCE_SECONDS + " s";
            playing = null;
        } else if (now.isDone() && !swarm.ask(unused -> now.join().isAlive())) {
            isFinished = bytesBeforeSecond >= 0;
            bytesBeforeSecond = isFinished ? bytesBeforeSecond : payloadBytes("engine") + payloadBytes("gateway");
            playing = isFinished ? null : swarm.ask(unused -> port.touch(bloodstain.join()));
        }
        return playing == null;
    }

    private Figures.Replay figures() {
        long engineBytes = payloadBytes("engine");
        double secondBytes = isFinished ? engineBytes + payloadBytes("gateway") - bytesBeforeSecond : Double.NaN;
        return swarm.ask(bots -> {
            ReplayMeter meter = bots.meter().replay;
            double seconds = meter.delivered == 0 ? Double.NaN : (meter.lastDeliveredNs - firstTouchNs) / 1e9;
            return new Figures.Replay(fileBytes, meter.delivered, seconds, engineBytes, secondBytes, meter.skewMs);
        });
    }

    private List<String> failures() {
        return Stream.concat(
                        Stream.ofNullable(failure),
                        swarm
                                .ask(bots -> bots.meter().replay.failures.stream()
                                        .distinct()
                                        .toList())
                                .stream())
                .toList();
    }

    private long payloadBytes(String process) {
        return cluster.counters().getOrDefault(process + "." + LinkCounter.PAYLOAD_BYTES_SENT.label(), 0L);
    }

    @Override
    public Findings finish() {
        return new Findings(figures(), null, null, null, null, failures());
    }
}
