package io.throng.gateway.internal.metering;

import io.throng.gateway.internal.mirror.Mirror;
import io.throng.link.internal.readings.RecentRatio;
import io.throng.link.internal.readings.Timings;
import io.throng.model.Level;
import io.throng.model.internal.types.Levels;
import io.throng.protocol.internal.state.ActorCodecs;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToLongFunction;

/** The {@link Meter meters} of a gateway's senders, read as one. Use it only between send passes. */
public final class Meters {
    private final Mirror mirror;
    private final List<Meter> meters = new ArrayList<>();
    private final RecentRatio[] rateShares = new RecentRatio[Levels.COUNT];

    // By level, its newest frame at the last reading, and the time of the first reading that found that frame.
    private final int[] framesRead = new int[Levels.COUNT];
    private final long[] framesReadNs = new long[Levels.COUNT];

    public Meters(Mirror mirror) {
        this.mirror = mirror;
        Arrays.fill(framesRead, Integer.MIN_VALUE);
        Arrays.setAll(rateShares, unused -> new RecentRatio(1));
    }

    /** For one sender, with codecs that no other sender uses. */
    public Meter newMeter(ActorCodecs own) {
        var meter = new Meter(mirror, own, 1 + meters.size());
        meters.add(meter);
        return meter;
    }

    public void setClients(int clients) {
        for (int i = 0; i < meters.size(); i++) {
            meters.get(i).setClients(clients);
        }
    }

    /** The tick that the mirror has reached. */
    public int tick() {
        return mirror.tick();
    }

    public Traffic read(long nowNs) {
        var roundTrips = new Timings();
        meters.forEach(meter -> roundTrips.addAll(meter.roundTrips));
        return new Traffic(
                Levels.ALL.stream().map(level -> read(level, nowNs)).toList(),
                sum(meter -> meter.eventBytes),
                Breakdown.read(meters.stream().map(Meter::breakdown).toList()),
                roundTrips.read());
    }

    private Traffic.OfLevel read(Level level, long nowNs) {
        int index = Levels.index(level);
        long due = sum(meter -> meter.refreshesDue[index]);
        long served = sum(meter -> meter.refreshesServed[index]);
        // A refresh may be served in the window after the one in which it fell due, so the ratio can exceed 1.
        double share = Math.min(1, rateShares[index].update(served, due, countedUntilNs(level, nowNs)));
        return new Traffic.OfLevel(level, sum(meter -> meter.bytes[index]), due, served, share);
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

    private long sum(ToLongFunction<Meter> count) {
        return meters.stream().mapToLong(count).sum();
    }
}
