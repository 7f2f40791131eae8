package io.throng.loadtest.internal.bots;

import io.throng.loadtest.internal.motion.Motion;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.IntStream;

/** Each bot shoots twice a second at the nearest bot of the other team, and full bots count the shots that they see. */
public final class BattleScript extends Script {
    /** By each bot. */
    public static final int SHOTS_PER_SECOND = 2;

    private static final int SHOTS_PER_TARGET = 4;

    public long shotsSeen;

    private final long[] avatars;
    private final double[] places;
    private final int[] ticks;
    private final int[] targets;
    private final Set<FullClient> watching = new HashSet<>();
    private final int ticksPerShot;
    private final Meter meter;

    BattleScript(int bots, int tickHz, Meter meter) {
        avatars = new long[bots];
        places = new double[2 * bots];
        ticks = IntStream.range(0, bots).toArray();
        targets = IntStream.range(0, bots).toArray();
        ticksPerShot = Math.max(1, tickHz / SHOTS_PER_SECOND);
        this.meter = meter;
    }

    @Override
    void act(int bot, ArenaClient client, Motion motion, long nowNs) {
        avatars[bot] = client.avatarId();
        places[2 * bot] = motion.x();
        places[2 * bot + 1] = motion.y();
        if (++ticks[bot] % (SHOTS_PER_TARGET * ticksPerShot) == 0) {
            targets[bot] = nearestOpponent(bot);
        }
        if (ticks[bot] % ticksPerShot == 0) {
            int target = targets[bot];
            client.fire(
                    (float) Math.toDegrees(
                            Math.atan2(places[2 * target + 1] - motion.y(), places[2 * target] - motion.x())),
                    avatars[target]);
        }
        if (meter.isMeasuring && client instanceof FullClient full && watching.add(full)) {
            full.watchPlayers(line -> {}, tracer -> shotsSeen += meter.isMeasuring ? 1 : 0);
        }
    }

    private int nearestOpponent(int bot) {
        int nearest = bot;
        double least = Double.POSITIVE_INFINITY;
        for (int other = 1 - bot % 2; other < avatars.length; other += 2) {
            double x = places[2 * other] - places[2 * bot];
            double y = places[2 * other + 1] - places[2 * bot + 1];
            if (avatars[other] != 0 && x * x + y * y < least) {
                least = x * x + y * y;
                nearest = other;
            }
        }
        return nearest;
    }
}
