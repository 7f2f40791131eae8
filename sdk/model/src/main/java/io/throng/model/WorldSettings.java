package io.throng.model;

import static java.util.Objects.requireNonNull;

import io.throng.model.internal.hosting.ActorAccess;
import io.throng.model.internal.limits.WorldLimits;
import io.throng.model.internal.settings.Profile;
import io.throng.model.internal.settings.ReplicationSettings;
import io.throng.model.internal.transfer.TransferSettings;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * How a world runs when a program starts it, as a host or in a test. The {@code throng} command takes flags instead.
 * Each {@code with} method returns a changed copy, and throws if a value is out of range.
 */
public final class WorldSettings {
    /** 30 ticks a second: 50 actors at 30 Hz, 500 at 10 Hz and the rest at 2 Hz, within 500 kbit/s. */
    public static final WorldSettings STANDARD = new WorldSettings(
            Profile.STANDARD.settings(), TransferSettings.DEFAULT, null, null, true, WorldLimits.DEFAULT);

    /** 10 ticks a second: 50 actors at 10 Hz, 500 at 5 Hz and the rest at 2 Hz, within 500 kbit/s. */
    public static final WorldSettings HIGH_SCALE = new WorldSettings(
            Profile.HIGH_SCALE.settings(), TransferSettings.DEFAULT, null, null, true, WorldLimits.DEFAULT);

    /** 60 ticks a second: 100 actors at 60 Hz, 1,000 at 30 Hz and the rest at 6 Hz, within 1,500 kbit/s. */
    public static final WorldSettings HIGH_FIDELITY = new WorldSettings(
            Profile.HIGH_FIDELITY.settings(), TransferSettings.DEFAULT, null, null, true, WorldLimits.DEFAULT);

    static {
        ActorAccess.install(new HostAccess());
    }

    final ReplicationSettings replication;
    final TransferSettings transfers;
    final @Nullable Path levelFile;
    final @Nullable Path checkpointFile;
    final boolean keepsCheckpoint;
    final WorldLimits limits;

    private WorldSettings(
            ReplicationSettings replication,
            TransferSettings transfers,
            @Nullable Path levelFile,
            @Nullable Path checkpointFile,
            boolean keepsCheckpoint,
            WorldLimits limits) {
        this.keepsCheckpoint = keepsCheckpoint;
        this.limits = limits;
        this.transfers = transfers;
        this.replication = replication;
        this.levelFile = levelFile;
        this.checkpointFile = checkpointFile;
    }

    /** How many of the nearest actors each client holds at the two upper levels. */
    public WorldSettings withPlaces(int foreground, int midground) {
        return with(foreground, midground, replication.budgetKbps());
    }

    /** The most that one client is sent. */
    public WorldSettings withBudgetKbps(int kbps) {
        return with(replication.foreground().actors(), replication.midground().actors(), kbps);
    }

    /** The size of a transfer's chunks unless its receiver says otherwise, and how many go to or from a client on a tick. */
    public WorldSettings withChunks(int bytes, int perTick) {
        return new WorldSettings(
                replication,
                new TransferSettings(bytes, perTick, transfers.cacheMb()),
                levelFile,
                checkpointFile,
                keepsCheckpoint,
                limits);
    }

    /** The most of transfers' payloads that a gateway holds. */
    public WorldSettings withGatewayCacheMb(int mebibytes) {
        return new WorldSettings(
                replication,
                new TransferSettings(transfers.chunkBytes(), transfers.chunksPerTick(), mebibytes),
                levelFile,
                checkpointFile,
                keepsCheckpoint,
                limits);
    }

    /** Replaces the game's own {@link GameMode#levelFile}. */
    public WorldSettings withLevelFile(Path file) {
        return new WorldSettings(replication, transfers, file, checkpointFile, keepsCheckpoint, limits);
    }

    /**
     * Starts from the bans and {@link Replicated#persistent persistent} properties in this file, if it exists. A host
     * keeps it up to date, and a test world only reads it. Without this, a host uses a file in {@code ~/.throng/checkpoints} that is
     * named for the game, and a test world uses none.
     */
    public WorldSettings withCheckpoint(Path file) {
        return new WorldSettings(replication, transfers, levelFile, requireNonNull(file, "file"), true, limits);
    }

    /** Has a host keep nothing across runs, which suits a test. */
    public WorldSettings withoutCheckpoint() {
        return new WorldSettings(replication, transfers, levelFile, null, false, limits);
    }

    /** The most players at once. The next is refused as full. */
    public WorldSettings withMaxPlayers(int players) {
        return new WorldSettings(
                replication,
                transfers,
                levelFile,
                checkpointFile,
                keepsCheckpoint,
                new WorldLimits(limits.name(), players, limits.maxActorsPerClient(), limits.maxBoosted()));
    }

    /** The most actors under one client's authority. Spawning another throws. */
    public WorldSettings withMaxActorsPerClient(int actors) {
        return new WorldSettings(
                replication,
                transfers,
                levelFile,
                checkpointFile,
                keepsCheckpoint,
                new WorldLimits(limits.name(), limits.maxPlayers(), actors, limits.maxBoosted()));
    }

    /** The most actors that can be {@link MorpheusActor#boost boosted} at once, up to 64. */
    public WorldSettings withMaxBoosted(int actors) {
        return new WorldSettings(
                replication,
                transfers,
                levelFile,
                checkpointFile,
                keepsCheckpoint,
                new WorldLimits(limits.name(), limits.maxPlayers(), limits.maxActorsPerClient(), actors));
    }

    private WorldSettings with(int foreground, int midground, int budgetKbps) {
        return new WorldSettings(
                new ReplicationSettings(
                        replication.tickHz(),
                        replication.foreground().withActors(foreground),
                        replication.midground().withActors(midground),
                        replication.background(),
                        replication.rankHz(),
                        budgetKbps),
                transfers,
                levelFile,
                checkpointFile,
                keepsCheckpoint,
                limits);
    }
}
