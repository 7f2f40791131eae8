package io.throng.engine.internal.service;

import static java.util.Objects.requireNonNull;

import io.throng.base.internal.counters.Counter;
import io.throng.engine.internal.core.Engine;
import io.throng.engine.internal.counters.EngineCounter;
import io.throng.engine.internal.persistence.Checkpoint;
import io.throng.engine.internal.persistence.CheckpointFormat;
import io.throng.engine.internal.persistence.CheckpointSettings;
import io.throng.link.internal.loop.Loop;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.agrona.CloseHelper;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Encodes and writes an engine's checkpoints on a thread of its own. At most one checkpoint waits, and a newer one
 * replaces it, so a slow or full disk never delays the world.
 */
public final class CheckpointWriter {
    private static final Logger LOG = LoggerFactory.getLogger(CheckpointWriter.class);
    private static final int RETRY_SECONDS = 1;
    private static final int CLOSING_SECONDS = 30;

    private final Engine engine;
    private final boolean isFollower;
    private final @Nullable Path path;
    private final AtomicReference<@Nullable Supplier<Checkpoint>> waiting = new AtomicReference<>();
    private final ScheduledThreadPoolExecutor thread =
            new ScheduledThreadPoolExecutor(1, work -> Loop.newDaemon("checkpoint", work));
    private volatile @Nullable String trouble;
    private volatile boolean isAbandoned;

    // Only the writing thread uses these. The file is null until there is something to keep.
    private @Nullable CheckpointFile file;
    private long failuresInARow;
    private boolean isRetryDue;

    /**
     * Restores an engine that has not been polled yet, and keeps its checkpoints from then on. If the file cannot be restored, this
     * throws and nothing is ever written.
     */
    public CheckpointWriter(Engine engine, CheckpointSettings settings) {
        this(engine, settings, false);
    }

    /** @param isFollower whether the engine gets its state from another, and so uses the file only once it has taken over */
    CheckpointWriter(Engine engine, CheckpointSettings settings, boolean isFollower) {
        this.engine = engine;
        this.isFollower = isFollower;
        path = settings.file();
        thread.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
        if (path == null) {
            return;
        }
        if (isFollower) {
            // A file that is damaged or is another world's must not be overwritten later.
            var unused = CheckpointFile.read(path, engine.world().parts.limits.name());
        } else if (!settings.isUsual()
                || Files.exists(path)
                || engine.world().parts.persistence.hasPersistentProperties()) {
            file = restore(CheckpointFile.lock(path));
        }
        engine.checkpointTo(this::offer, settings.period());
    }

    /** Why the last checkpoint could not be written, or null if it was. Any thread. */
    public @Nullable String trouble() {
        return trouble;
    }

    /**
     * Takes a checkpoint. The future completes after the attempt to write it, with the reason if that failed. The
     * world's thread only.
     */
    public CompletableFuture<Optional<String>> writeNow() {
        return engine.checkpoint()
                .thenApplyAsync(
                        offered -> {
                            writeWaiting();
                            return Optional.ofNullable(trouble);
                        },
                        thread);
    }

    /** Another engine has the world, and will write its checkpoints. Any thread. */
    void abandon() {
        isAbandoned = true;
    }

    /** Writes any waiting checkpoint, and unlocks the file. Returns a description of anything that was lost. */
    public synchronized List<String> finish() {
        if (thread.isShutdown()) {
            return List.of();
        }
        thread.execute(() -> {
            writeWaiting();
            CloseHelper.quietClose(file);
        });
        thread.shutdown();
        String problem = "it took over " + CLOSING_SECONDS + " s";
        try {
            if (thread.awaitTermination(CLOSING_SECONDS, TimeUnit.SECONDS)) {
                problem = trouble;
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            problem = "the wait for it was interrupted";
        }
        return (problem == null || isAbandoned)
                ? List.of()
                : List.of("the last checkpoint did not reach " + path + " (" + problem + ")");
    }

    private CheckpointFile restore(CheckpointFile locked) {
        try {
            Optional<Checkpoint> found =
                    CheckpointFile.read(locked.path, engine.world().parts.limits.name());
            found.ifPresent(engine.world().parts.persistence::restore);
            LOG.info(
                    found.isPresent()
                            ? "Restored the checkpoint {}"
                            : "There is no checkpoint at {}, so the world starts afresh",
                    locked.path);
            return locked;
        } catch (RuntimeException e) {
            locked.close();
            throw e;
        }
    }

    private void offer(Supplier<Checkpoint> capture) {
        if (waiting.getAndSet(capture) == null) {
            schedule(this::writeWaiting, 0);
        }
    }

    private void schedule(Runnable work, int seconds) {
        try {
            var unused = thread.schedule(work, seconds, TimeUnit.SECONDS);
        } catch (RejectedExecutionException e) {
            // finish() has been called, and it makes a last attempt of its own.
        }
    }

    private void writeWaiting() {
        Supplier<Checkpoint> capture = waiting.getAndSet(null);
        if (capture == null || isAbandoned) {
            return;
        }
        try {
            write(capture.get());
            if (failuresInARow > 0) {
                LOG.info("The checkpoint {} is up to date again", path);
            }
            failuresInARow = 0;
            trouble = null;
        } catch (IOException | RuntimeException | OutOfMemoryError e) {
            onFailure(capture, e);
        }
    }

    private void onFailure(Supplier<Checkpoint> capture, Throwable cause) {
        trouble = cause.toString();
        count(EngineCounter.CHECKPOINTS_FAILED);
        if (Long.bitCount(++failuresInARow) == 1) {
            LOG.error(
                    "Cannot write the checkpoint {} ({} in a row): {}. The world goes on, and this is tried again",
                    path,
                    failuresInARow,
                    trouble);
        }
        waiting.compareAndSet(null, capture);
        if (!isRetryDue) {
            isRetryDue = true;
            schedule(
                    () -> {
                        isRetryDue = false;
                        writeWaiting();
                    },
                    RETRY_SECONDS);
        }
    }

    private void write(Checkpoint checkpoint) throws IOException {
        if (file == null && checkpoint.isEmpty() && !(isFollower && Files.exists(requireNonNull(path)))) {
            return;
        }
        if (file == null) {
            file = isFollower ? CheckpointFile.seize(requireNonNull(path)) : lockNew(requireNonNull(path));
        }
        String header = CheckpointFormat.header(checkpoint);
        // After a failure the file may look right but not be synced, so it is written again.
        if (failuresInARow > 0 || !file.holds(header)) {
            file.replace(checkpoint, header);
            count(EngineCounter.CHECKPOINTS_WRITTEN);
        }
    }

    private static CheckpointFile lockNew(Path usual) throws IOException {
        CheckpointFile locked = CheckpointFile.lock(usual);
        if (Files.exists(locked.path)) {
            locked.close();
            throw new IOException(
                    "another engine has written it since this one started; give each its own --checkpoint or --world");
        }
        return locked;
    }

    private void count(Counter counter) {
        engine.inbox().offerTask(world -> world.parts.counters.add(counter));
    }
}
