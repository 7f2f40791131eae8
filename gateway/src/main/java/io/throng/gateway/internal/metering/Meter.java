package io.throng.gateway.internal.metering;

import io.throng.gateway.internal.mirror.Mirror;
import io.throng.link.internal.readings.RecentRatio;
import io.throng.link.internal.readings.Timings;
import io.throng.model.Level;
import io.throng.model.internal.types.Levels;
import io.throng.protocol.internal.packet.PacketLink;
import io.throng.protocol.internal.state.ActorCodecs;
import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * Counts what all of a gateway's clients are sent. It keeps nothing for each client, so its state stays in the cache.
 *
 * <p>Bytes by level are exact, and bytes by type and property are sampled. The meter marks bytes of the output at random gaps. A bunch
 * that holds a mark is analysed, and stands for the whole gap. A bunch's chance of being sampled is proportional to its size, so the
 * estimate has no bias.
 */
public final class Meter {
    /** A client of the standard profile then causes a sample about every twelve seconds. */
    private static final int MEAN_GAP_BYTES = 256 * 1024;
    /** Gaps start at this share of the bytes so far, so that a small world soon has an estimate too. */
    private static final int EARLY_GAP_DIVISOR = 256;

    /** With more clients than this the gaps grow, so that sampling costs no more and is no less exact. */
    private static final int SAMPLED_CLIENTS = 250;

    private static final int MIN_GAP_BYTES = 64;
    private static final int MEAN_PASSES_BETWEEN_RTT_SAMPLES = 32;

    // Only the estimates depend on this generator, so a fixed seed is enough.
    private final SplittableRandom random = new SplittableRandom(1);
    private final long[] bytes = new long[Levels.COUNT];
    private final long[] nextMark = new long[Levels.COUNT];
    private final long[] refreshesDue = new long[Levels.COUNT];
    private final long[] refreshesServed = new long[Levels.COUNT];
    private final RecentRatio[] rateShares = new RecentRatio[Levels.COUNT];

    // By level, its newest frame at the last reading, and the time of the first reading that found that frame.
    private final int[] framesRead = new int[Levels.COUNT];
    private final long[] framesReadNs = new long[Levels.COUNT];

    private final Timings roundTrips = new Timings();
    private final Mirror mirror;
    private final Breakdown breakdown;
    private long meanGapBytes = MEAN_GAP_BYTES;
    private long eventBytes;
    private int passesUntilRttSample;

    public Meter(Mirror mirror, ActorCodecs codecs) {
        this.mirror = mirror;
        breakdown = new Breakdown(mirror, codecs);
        Arrays.fill(framesRead, Integer.MIN_VALUE);
        Arrays.setAll(rateShares, unused -> new RecentRatio(1));
    }

    public void setClients(int clients) {
        meanGapBytes = (long) MEAN_GAP_BYTES * Math.max(clients, SAMPLED_CLIENTS) / SAMPLED_CLIENTS;
    }

    /** Counts a bunch of state. If this returns true, the caller is to describe it to the {@link #breakdown}. */
    public boolean onBunch(Level level, int length) {
        int index = Levels.index(level);
        bytes[index] += length;
        if (bytes[index] <= nextMark[index]) {
            return false;
        }
        breakdown.expect(level, passMarks(index));
        return true;
    }

    public Breakdown breakdown() {
        return breakdown;
    }

    public void onEvents(int length) {
        eventBytes += length;
    }

    /**
     * Counts the refreshes of pages or blocks that a client was due at the level's full rate, and those that were served. A refresh
     * with nothing to send counts as served.
     */
    public void onRefreshes(Level level, long due, long served) {
        refreshesDue[Levels.index(level)] += due;
        refreshesServed[Levels.index(level)] += served;
    }

    /** Call it for each client in a pass. It samples the round trips of a few clients. */
    public void onPass(PacketLink link) {
        if (--passesUntilRttSample < 0) {
            passesUntilRttSample = random.nextInt(2 * MEAN_PASSES_BETWEEN_RTT_SAMPLES - 1);
            long roundTripNs = link.roundTripNs();
            if (roundTripNs > 0) {
                roundTrips.add(roundTripNs);
            }
        }
    }

    /** The tick that the mirror has reached. */
    public int tick() {
        return mirror.tick();
    }

    public Traffic read(long nowNs) {
        return new Traffic(
                Levels.ALL.stream().map(level -> read(level, nowNs)).toList(),
                eventBytes,
                breakdown.read(),
                roundTrips.read());
    }

    private Traffic.OfLevel read(Level level, long nowNs) {
        int index = Levels.index(level);
        // A refresh may be served in the window after the one in which it fell due, so the ratio can exceed 1.
        double share = Math.min(
                1, rateShares[index].update(refreshesServed[index], refreshesDue[index], countedUntilNs(level, nowNs)));
        return new Traffic.OfLevel(level, bytes[index], refreshesDue[index], refreshesServed[index], share);
    }

    /**
     * The time up to which a level's refreshes have been counted. They are counted only when the level has a frame. A very slow
     * gateway may have no frame for seconds, and must not seem idle meanwhile.
     */
    private long countedUntilNs(Level level, long nowNs) {
        int index = Levels.index(level);
        if (level == Level.BACKGROUND) {
            return nowNs;
        }
        int newest = mirror.frames(level).newest();
        framesReadNs[index] = newest == framesRead[index] ? framesReadNs[index] : nowNs;
        framesRead[index] = newest;
        return framesReadNs[index];
    }

    /** Returns the bytes that the marks just passed stand for. */
    private long passMarks(int index) {
        long from = nextMark[index];
        long mean = Math.max(MIN_GAP_BYTES, Math.min(meanGapBytes, from / EARLY_GAP_DIVISOR));
        while (nextMark[index] < bytes[index]) {
            nextMark[index] += random.nextLong(mean / 2, mean + mean / 2);
        }
        return nextMark[index] - from;
    }
}
