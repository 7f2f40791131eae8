package io.throng.loadtest.internal.bots;

import io.throng.replay.Orchestrator;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What the bots see of the replay scenario. The swarm's thread only. */
public final class ReplayMeter {
    /** How many bots have the whole file. */
    public int delivered;

    public long lastDeliveredNs;

    /** The widest gap between two full bots' playback times at one moment. */
    public double skewMs = Double.NaN;

    public final List<String> failures = new ArrayList<>();

    /** For each full bot: its playback time less this machine's clock, in seconds, when it was last polled. */
    private final Map<FullClient, Double> leads = new HashMap<>();

    private long orchestratorId;

    void onDelivered() {
        delivered++;
        lastDeliveredNs = System.nanoTime();
    }

    void onPlaying(FullClient bot, Orchestrator orchestrator, long nowNs) {
        if (orchestrator.id() != orchestratorId) {
            orchestratorId = orchestrator.id();
            leads.clear();
        }
        leads.put(bot, orchestrator.seconds() - nowNs / 1e9);
        double gapMs = 1000 * (Collections.max(leads.values()) - Collections.min(leads.values()));
        skewMs = gapMs <= skewMs ? skewMs : gapMs;
    }
}
