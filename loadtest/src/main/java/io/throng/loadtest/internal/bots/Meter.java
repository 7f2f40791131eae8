package io.throng.loadtest.internal.bots;

import io.throng.base.internal.counters.Counters;
import io.throng.client.Disconnect;
import io.throng.model.internal.types.Levels;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.HdrHistogram.Recorder;
import org.agrona.collections.Long2ObjectHashMap;

/** The measurements of all bots together. Any thread may read the recorders; only the swarm's thread may use the rest. */
public final class Meter {
    /**
     * How many full bots smooth the crowd, to measure the shown latency. Smoothing takes memory and CPU for every actor, and the
     * bots may share a machine with the servers.
     */
    public static final int MAX_SMOOTHING_BOTS = 4;

    public final Recorder foregroundUs = new Recorder(3);
    public final Recorder shownUs = new Recorder(3);
    public final Recorder rpcUs = new Recorder(3);
    public final Recorder joinUs = new Recorder(3);

    // Counted during the measured seconds.
    public final WireCount down = new WireCount();
    public final WireCount up = new WireCount();
    public double clientSeconds;
    public double worstKbps;

    /** The native bots' part of {@link #clientSeconds}, and the CPU that their processes used in it. */
    public double nativeSeconds;

    public double nativeCpuSeconds;

    // Counted during the measured seconds, by full bots that have joined. Arrays are indexed by level.
    public double fullSeconds;
    public final double[] heldSeconds = new double[Levels.COUNT];
    public final long[] updates = new long[Levels.COUNT];
    public final long[] stateBytes = new long[Levels.COUNT];
    public long eventBytes;
    /** The packets that the gateways sent, by their sequence numbers. */
    public long packetsSent;
    /** Those that arrived, and not after a packet of a later tick. */
    public long packetsOnTime;
    /** The part of {@link #fullSeconds} in which a bot's own avatar was among its moving actors. */
    public double ownSeconds;

    public final CallTally calls = new CallTally();

    // Counted during the whole run.
    public final ReplayMeter replay = new ReplayMeter();
    public int neverJoined;
    public int rogueReturns;
    /** For each bot that changed gateways, by avatar id: the last time at which it held every actor again. */
    public final Map<Long, Long> resumedNs = new HashMap<>();

    public long rpcsSent;
    public long rpcsLost;
    public long rpcsDuplicated;
    public final List<Disconnect> drops = new ArrayList<>();
    /** The exceptions that a user's {@code Bot} threw, each with its place in the code. */
    public final List<String> thrown = new ArrayList<>();

    /** The first error of each native bot that has had one. */
    public final List<String> nativeFailures = new ArrayList<>();

    final Counters counters = new Counters();
    final Long2ObjectHashMap<WriteLog> writeLogs = new Long2ObjectHashMap<>();
    boolean isMeasuring;
    int smoothingBots;

    private long startNs = Long.MAX_VALUE;
    private long endNs = Long.MAX_VALUE;

    public double measuredSeconds() {
        return (endNs - startNs) / 1e9;
    }

    void start(long nowNs) {
        isMeasuring = true;
        startNs = nowNs;
    }

    void stop(long nowNs) {
        isMeasuring = false;
        endNs = nowNs;
    }

    /** Records an action that fell due within the measurement, however late it finished. */
    void record(Recorder recorder, long dueNs, long nowNs) {
        if (dueNs >= startNs && dueNs < endNs) {
            recorder.recordValue(Math.max(0, nowNs - dueNs) / 1000);
        }
    }
}
