package io.throng.model;

import static java.util.Objects.requireNonNull;

import io.throng.model.internal.settings.GameSettings;
import io.throng.model.internal.settings.Profile;
import io.throng.model.internal.settings.ReplicationSettings;
import io.throng.model.internal.settings.TransferSettings;
import io.throng.model.internal.settings.WorldLimits;
import io.throng.model.internal.settings.WorldOptions;
import java.nio.file.Path;
import java.util.List;

/**
 * How a world runs when a program starts it, as a host or in a test. The {@code throng} command takes flags instead.
 * Each {@code with} method returns a changed copy, and throws if a value is out of range.
 */
public final class WorldSettings {
    /** 30 ticks a second: 50 actors at 30 Hz, 500 at 10 Hz and the rest at 2 Hz, within 500 kbit/s. */
    public static final WorldSettings STANDARD = new WorldSettings(WorldOptions.of(Profile.STANDARD));

    /** 10 ticks a second: 50 actors at 10 Hz, 500 at 5 Hz and the rest at 2 Hz, within 500 kbit/s. */
    public static final WorldSettings HIGH_SCALE = new WorldSettings(WorldOptions.of(Profile.HIGH_SCALE));

    /** 60 ticks a second: 100 actors at 60 Hz, 1,000 at 30 Hz and the rest at 6 Hz, within 1,500 kbit/s. */
    public static final WorldSettings HIGH_FIDELITY = new WorldSettings(WorldOptions.of(Profile.HIGH_FIDELITY));

    /** Read by {@link WorldOptions#of}. */
    final WorldOptions options;

    private WorldSettings(WorldOptions options) {
        this.options = options;
    }

    /** How many of the nearest actors each client holds at the two upper levels. */
    public WorldSettings withPlaces(int foreground, int midground) {
        ReplicationSettings replication = options.replication();
        return with(foreground, midground, replication.budgetKbps());
    }

    /** The most that one client is sent. */
    public WorldSettings withBudgetKbps(int kbps) {
        ReplicationSettings replication = options.replication();
        return with(replication.foreground().actors(), replication.midground().actors(), kbps);
    }

    /** The size of a transfer's chunks unless its receiver says otherwise, and how many go to or from a client on a tick. */
    public WorldSettings withChunks(int bytes, int perTick) {
        TransferSettings transfers = options.transfers();
        return new WorldSettings(options.with(new TransferSettings(bytes, perTick, transfers.cacheMb())));
    }

    /** The most payload data that a gateway caches for transfers. */
    public WorldSettings withGatewayCacheMb(int mebibytes) {
        TransferSettings transfers = options.transfers();
        return new WorldSettings(
                options.with(new TransferSettings(transfers.chunkBytes(), transfers.chunksPerTick(), mebibytes)));
    }

    /** Replaces the game's own {@link GameMode#levelFile}. */
    public WorldSettings withLevelFile(Path file) {
        return new WorldSettings(options.withLevelFile(file));
    }

    /**
     * Starts from the bans and {@link Replicated#persistent persistent} properties in this file, if it exists. A host keeps it up
     * to date, and a test world only reads it. By default a host uses a file in {@code ~/.throng/checkpoints} that is named for the
     * game, and a test world uses none.
     */
    public WorldSettings withCheckpoint(Path file) {
        return new WorldSettings(options.withCheckpoint(requireNonNull(file, "file")));
    }

    /** Makes a host neither read nor write a checkpoint, which suits a test. */
    public WorldSettings withoutCheckpoint() {
        return new WorldSettings(options.withCheckpoint(null));
    }

    /** The most players at once. The next is refused as full. */
    public WorldSettings withMaxPlayers(int players) {
        WorldLimits limits = options.limits();
        return new WorldSettings(options.with(
                new WorldLimits(limits.name(), players, limits.maxActorsPerClient(), limits.maxBoosted())));
    }

    /** The most actors under one client's authority. Spawning another throws. */
    public WorldSettings withMaxActorsPerClient(int actors) {
        WorldLimits limits = options.limits();
        return new WorldSettings(
                options.with(new WorldLimits(limits.name(), limits.maxPlayers(), actors, limits.maxBoosted())));
    }

    /** The most actors that can be {@link MorpheusActor#boost boosted} at once, up to 64. */
    public WorldSettings withMaxBoosted(int actors) {
        WorldLimits limits = options.limits();
        return new WorldSettings(
                options.with(new WorldLimits(limits.name(), limits.maxPlayers(), limits.maxActorsPerClient(), actors)));
    }

    /** Replaces the game's {@link GameMode#defaultSettings own settings}, all together, with a record of the same class. */
    public WorldSettings withGameSettings(Record settings) {
        return new WorldSettings(options.with(GameSettings.of(requireNonNull(settings, "settings"))));
    }

    /**
     * Changes one of the game's own settings, as {@code --set KEY=VALUE} would. A list takes one value for each element. A mistake
     * throws when the world starts, since only the game knows its keys.
     */
    public WorldSettings withGameSetting(String key, String... values) {
        return new WorldSettings(
                options.with(options.game().with(requireNonNull(key, "key"), List.of(values), "withGameSetting")));
    }

    private WorldSettings with(int foreground, int midground, int budgetKbps) {
        ReplicationSettings replication = options.replication();
        return new WorldSettings(options.with(new ReplicationSettings(
                replication.tickHz(),
                replication.foreground().withActors(foreground),
                replication.midground().withActors(midground),
                replication.background(),
                replication.rankHz(),
                budgetKbps)));
    }
}
