package io.throng.simulator.internal.stage;

import io.throng.engine.internal.core.EngineSettings;
import io.throng.model.Level;
import io.throng.model.internal.settings.LevelSettings;
import io.throng.model.internal.settings.ReplicationSettings;
import io.throng.model.internal.settings.TransferSettings;
import io.throng.model.internal.settings.WorldLimits;
import java.util.random.RandomGenerator;

/** The shape of one seed's world. */
public record Setup(EngineSettings engine, int gateways, int players, int actors, int seconds, boolean canBeTakenOver) {
    static Setup draw(RandomGenerator random) {
        int tickHz = oneOf(random, 10, 30, 30, 30, 60);
        var replication = new ReplicationSettings(
                tickHz,
                new LevelSettings(Level.FOREGROUND, random.nextInt(1, 6), tickHz, 1, 8),
                new LevelSettings(Level.MIDGROUND, oneOf(random, 2, 6, 12, 70), oneOf(random, 5, 10), 8, 5),
                new LevelSettings(Level.BACKGROUND, 0, oneOf(random, 2, 5), 32, 4),
                random.nextInt(2, 9),
                oneOf(random, 64, 200, 500, 500));
        var transfers = new TransferSettings(oneOf(random, 128, 1024, 5000), 8, TransferSettings.DEFAULT.cacheMb());
        // A small backlog has a stalled gateway cut off and resynchronised.
        int backlogKb = oneOf(random, 16, EngineSettings.DEFAULT_BACKLOG_KB);
        WorldLimits usual = WorldLimits.DEFAULT;
        var limits =
                new WorldLimits(usual.name(), usual.maxPlayers(), usual.maxActorsPerClient(), oneOf(random, 1, 3, 8));
        return new Setup(
                new EngineSettings(replication, transfers, backlogKb, null, limits),
                random.nextInt(1, 4),
                random.nextInt(2, 6),
                oneOf(random, 10, 10, 30, 30, 60, 160),
                oneOf(random, 5, 8, 12, 22),
                random.nextInt(5) > 0);
    }

    private static int oneOf(RandomGenerator random, int... choices) {
        return choices[random.nextInt(choices.length)];
    }

    @Override
    public String toString() {
        return "gateways " + gateways + ", players " + players + ", actors " + actors + ", "
                + engine.replication().tickHz() + " Hz, " + engine.replication().budgetKbps() + " kbit/s, faults for "
                + seconds + " s" + (canBeTakenOver ? ", with takeovers" : "");
    }
}
