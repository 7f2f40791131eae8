package io.throng.client;

import java.util.random.RandomGenerator;

/**
 * What a simulated player does in a load test. Put a public class with a public constructor that takes nothing in the
 * game's jar, and run {@code throng loadtest --game my-game.jar}. Each bot has an instance, a connection and a replica
 * of its own.
 *
 * <p>The load test polls, flushes and closes the client. All bots share one thread, so a bot must not block. If a bot
 * throws, it stands still from then on, and the run fails.
 *
 * <p>In a run of over 100 bots, most are <em>light</em>. A light bot keeps only its foreground up to date, and {@code
 * world().actors} gives it only the players that are in its foreground. It holds every other actor too, with values that
 * may be old.
 */
public interface Bot {
    /**
     * The data in this bot's token, for {@link io.throng.model.Admission#playerData}. Bots are numbered from 0, and bot
     * 7 has the player id {@code bot-7}.
     */
    default String playerData(int number) {
        return "";
    }

    /**
     * Runs once, when the client holds every actor.
     *
     * @param random this bot's own generator, seeded from {@code --seed}
     */
    default void start(ThrongClient client, RandomGenerator random) {}

    /** Runs at the world's tick rate, after {@link #start}. {@code seconds} is the length of a tick. */
    void tick(ThrongClient client, RandomGenerator random, double seconds);
}
