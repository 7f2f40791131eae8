package io.throng.model.internal.settings;

import io.throng.base.internal.access.PackagePrivate;
import io.throng.model.WorldSettings;
import java.lang.invoke.VarHandle;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * The values inside a {@link WorldSettings}.
 *
 * @param levelFile replaces the game's own
 * @param keepsCheckpoint whether a host is to choose the checkpoint's file, if none is named
 */
public record WorldOptions(
        ReplicationSettings replication,
        TransferSettings transfers,
        WorldLimits limits,
        @Nullable Path levelFile,
        @Nullable Path checkpointFile,
        boolean keepsCheckpoint,
        GameSettings game) {
    private static final VarHandle OPTIONS = PackagePrivate.field(WorldSettings.class, "options", WorldOptions.class);

    public static WorldOptions of(WorldSettings settings) {
        return (WorldOptions) OPTIONS.get(settings);
    }

    public static WorldOptions of(Profile profile) {
        return new WorldOptions(
                profile.settings(), TransferSettings.DEFAULT, WorldLimits.DEFAULT, null, null, true, GameSettings.NONE);
    }

    public WorldOptions with(ReplicationSettings next) {
        return new WorldOptions(next, transfers, limits, levelFile, checkpointFile, keepsCheckpoint, game);
    }

    public WorldOptions with(TransferSettings next) {
        return new WorldOptions(replication, next, limits, levelFile, checkpointFile, keepsCheckpoint, game);
    }

    public WorldOptions with(WorldLimits next) {
        return new WorldOptions(replication, transfers, next, levelFile, checkpointFile, keepsCheckpoint, game);
    }

    public WorldOptions with(GameSettings next) {
        return new WorldOptions(replication, transfers, limits, levelFile, checkpointFile, keepsCheckpoint, next);
    }

    public WorldOptions withLevelFile(Path file) {
        return new WorldOptions(replication, transfers, limits, file, checkpointFile, keepsCheckpoint, game);
    }

    /** @param file null to keep no checkpoint at all */
    public WorldOptions withCheckpoint(@Nullable Path file) {
        return new WorldOptions(replication, transfers, limits, levelFile, file, file != null, game);
    }
}
