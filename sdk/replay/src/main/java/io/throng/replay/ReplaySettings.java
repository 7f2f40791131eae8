package io.throng.replay;

import io.throng.model.Disposable;
import io.throng.model.Payload;
import io.throng.model.Transfers;
import java.nio.file.Path;
import java.time.Duration;
import java.util.function.Consumer;

/** Where recordings are kept, and the limits on them. Each {@code with} method returns a changed copy. */
@Disposable
public final class ReplaySettings {
    static final int MAX_PLAYING = 256;

    final Path folder;
    long folderBytes = 256 << 20;
    long uploadBytes = 8 << 20;
    long quotaBytes = 16 << 20;
    int bloodstains = 1000;
    int bloodstainsPerPlayer = 4;
    int playing = 8;
    int playingPerPlayer = 2;
    Duration uploadLength = Duration.ofMinutes(5);
    Duration deadline = Duration.ofSeconds(20);

    /** 0 means the world's chunk size. */
    int chunkBytes;

    private ReplaySettings(Path folder) {
        this.folder = folder;
    }

    /** A server keeps its recordings in {@code server} under this folder, and a client in {@code client}. */
    public static ReplaySettings in(Path folder) {
        return new ReplaySettings(folder);
    }

    /** The cap on this side's folder; 256 MiB by default. */
    public ReplaySettings withFolderBytes(long bytes) {
        return with(copy ->
                copy.folderBytes = inRange("the folder's cap", bytes, RecordingStore.LEAST_BYTES, Long.MAX_VALUE));
    }

    /** The largest file that a player may upload, and how much of theirs the server keeps; 8 and 16 MiB by default. */
    public ReplaySettings withUploadBytes(long eachFile, long eachPlayer) {
        return with(copy -> {
            copy.uploadBytes = inRange("an upload's cap", eachFile, 0, Payload.MAX_BYTES);
            copy.quotaBytes = inRange("a player's quota", eachPlayer, 0, Long.MAX_VALUE);
        });
    }

    /**
     * The most bloodstains in all and for each player; 1,000 and 4 by default. Past either limit, the oldest is
     * destroyed.
     */
    public ReplaySettings withBloodstains(int inAll, int eachPlayer) {
        return with(copy -> {
            copy.bloodstains = (int) inRange("the number of bloodstains", inAll, 1, 100_000);
            copy.bloodstainsPerPlayer = (int) inRange("a player's bloodstains", eachPlayer, 1, 100_000);
        });
    }

    /** How many replays may run at once, and how many of those one player may have started; 8 and 2 by default. */
    public ReplaySettings withMaxPlaying(int inAll, int eachPlayer) {
        return with(copy -> {
            copy.playing = (int) inRange("the number of replays at once", inAll, 1, MAX_PLAYING);
            copy.playingPerPlayer = (int) inRange("a player's replays at once", eachPlayer, 1, MAX_PLAYING);
        });
    }

    /** The longest recording that a player may upload; 5 minutes by default. */
    public ReplaySettings withUploadLength(Duration longest) {
        return with(copy -> copy.uploadLength =
                Duration.ofMillis(inRange("an upload's length in ms", longest.toMillis(), 0, Long.MAX_VALUE)));
    }

    /** How long playback waits for a client that is not ready; 20 s by default. */
    public ReplaySettings withDeadline(Duration wait) {
        return with(copy ->
                copy.deadline = Duration.ofMillis(inRange("the deadline in ms", wait.toMillis(), 0, 3_600_000)));
    }

    /** The size of chunk in which this side would like to be sent recordings. By default it is the world's. */
    public ReplaySettings withChunkBytes(int bytes) {
        return with(copy -> copy.chunkBytes =
                (int) inRange("the chunk size", bytes, Transfers.MIN_CHUNK_BYTES, Transfers.MAX_CHUNK_BYTES));
    }

    private ReplaySettings with(Consumer<ReplaySettings> change) {
        var copy = new ReplaySettings(folder);
        copy.folderBytes = folderBytes;
        copy.uploadBytes = uploadBytes;
        copy.quotaBytes = quotaBytes;
        copy.bloodstains = bloodstains;
        copy.bloodstainsPerPlayer = bloodstainsPerPlayer;
        copy.playing = playing;
        copy.playingPerPlayer = playingPerPlayer;
        copy.uploadLength = uploadLength;
        copy.deadline = deadline;
        copy.chunkBytes = chunkBytes;
        change.accept(copy);
        return copy;
    }

    private static long inRange(String setting, long value, long min, long max) {
        if (value < min || value > max) {
            throw new IllegalArgumentException(
                    setting + " is " + value + "; use " + min + (max == Long.MAX_VALUE ? " or more" : " to " + max));
        }
        return value;
    }
}
