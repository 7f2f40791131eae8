package io.throng.starter;

import io.throng.client.Bot;
import io.throng.client.ThrongClient;
import java.util.random.RandomGenerator;

/** What each of the load test's players does: it strolls, and cheers about once a second. */
public final class WalkerBot implements Bot {
    @Override
    public void start(ThrongClient client, RandomGenerator random) {
        client.own(Walker.class).orElseThrow().placeAtRandom(random);
    }

    @Override
    public void tick(ThrongClient client, RandomGenerator random, double seconds) {
        Walker me = client.own(Walker.class).orElseThrow();
        me.stroll(random, seconds);
        if (random.nextDouble() < seconds) {
            me.cheer.call(new Walker.Cheer(me.nearest()));
        }
    }
}
