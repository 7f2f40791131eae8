package io.throng.starter;

import io.throng.client.ThrongClient;
import java.util.SplittableRandom;

/** A client. It has no thread of its own: the game's loop polls it once a frame. */
public final class Play {
    private static final int FRAMES = 300;
    private static final int FRAME_MS = 16;

    private Play() {}

    /** Joins with a token, strolls for five seconds, and leaves. */
    public static void main(String[] args) throws InterruptedException {
        if (args.length != 1) {
            throw new IllegalArgumentException("give it one argument: what 'throng token' prints");
        }
        var random = new SplittableRandom();
        try (ThrongClient client = ThrongClient.connect(args[0], new Game())) {
            for (int frame = 0; frame < FRAMES; Thread.sleep(FRAME_MS)) {
                client.poll();
                if (client.disconnect().isPresent()) {
                    throw new IllegalStateException(client.disconnect().get().toString());
                }
                if (client.state() == ThrongClient.State.PLAYING) {
                    Walker me = client.own(Walker.class).orElseThrow();
                    me.stroll(random, FRAME_MS / 1000.0);
                    client.flush();
                    if (frame++ % 60 == 0) {
                        System.out.printf(
                                "%s is at %.1f, %.1f among %d walkers%n",
                                me.name.get(),
                                me.movement.x(),
                                me.movement.y(),
                                client.world().actorCount());
                    }
                }
            }
        }
    }
}
