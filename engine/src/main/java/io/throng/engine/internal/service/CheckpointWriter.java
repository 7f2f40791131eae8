package io.throng.engine.internal.service;

import io.throng.engine.internal.checkpoint.Checkpoint;
import io.throng.engine.internal.checkpoint.CheckpointFormat;
import io.throng.engine.internal.checkpoint.CheckpointSettings;
import io.throng.engine.internal.core.Engine;
import io.throng.model.internal.counters.Counter;
import java.io.IOException;
import java.util.Arrays;
import java.util.Optional;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Encodes and writes an engine's checkpoints on a thread of its own. At most one waits, and a newer one takes its
 * place, so a slow or full disk costs the world nothing.
 */
public final class CheckpointWriter implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(CheckpointWriter.class);
    private static final int RETRY_SECONDS = 1;
    private static final int CLOSING_SECONDS = 30;

    private final Engine engine;
    private final CheckpointFile file;
    private final AtomicReference<@Nullable Supplier<Checkpoint>> waiting = new AtomicReference<>();
    private final ScheduledThreadPoolExecutor thread = new ScheduledThreadPoolExecutor(1, work -> {
        var made = new Thread(work, "checkpoint");
        made.setDaemon(true);
        return made;
    });

    // The writing thread's.
    private byte[] written = {};
    private long failuresInARow;

    private CheckpointWriter(Engine engine, CheckpointFile file) {
        this.engine = engine;
        this.file = file;
        thread.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
    }

    /**
     * Restores an engine that has not been polled yet, and keeps its checkpoints from then on. Returns what to run once
     * it has stopped. If the file cannot be restored, it throws and nothing is ever written.
     */
    public static Runnable attach(Engine engine, CheckpointSettings settings) {
        if (settings.file() == null) {
            return () -> {};
        }
        CheckpointFile file = CheckpointFile.lock(settings.file());
        try {
            Optional<Checkpoint> found =
                    CheckpointFile.read(file.path, engine.world().name());
            found.ifPresent(engine.world().persistence()::restore);
            LOG.info(
                    found.isPresent()
                            ? "Restored the checkpoint {}"
                            : "There is no checkpoint at {}, so the world starts afresh",
                    file.path);
        } catch (RuntimeException e) {
            file.close();
            throw e;
        }
        var writer = new CheckpointWriter(engine, file);
        engine.checkpointTo(writer::offer, settings.period());
        return writer::close;
    }

    /** Writes what is waiting, and lets go of the file. */
    @Override
    public synchronized void close() {
        if (thread.isShutdown()) {
            return;
        }
        thread.execute(() -> {
            try {
                if (!writeWaiting()) {
                    LOG.error("Stopping without a last checkpoint; {} still holds the one before", file.path);
                }
            } finally {
                file.close();
            }
        });
        thread.shutdown();
        try {
            if (!thread.awaitTermination(CLOSING_SECONDS, TimeUnit.SECONDS)) {
                LOG.error("Gave up waiting for the last checkpoint to reach {}", file.path);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void offer(Supplier<Checkpoint> capture) {
        if (waiting.getAndSet(capture) == null) {
            writeAfter(0);
        }
    }

    private void writeAfter(int seconds) {
        try {
            var unused = thread.schedule(this::writeWaiting, seconds, TimeUnit.SECONDS);
        } catch (RejectedExecutionException e) {
            // It is closing, which has a last try of its own.
        }
    }

    private boolean writeWaiting() {
        Supplier<Checkpoint> capture = waiting.getAndSet(null);
        if (capture == null) {
            return true;
        }
        try {
            write(CheckpointFormat.encode(capture.get()));
            return true;
        } catch (IOException | RuntimeException | OutOfMemoryError e) {
            // It may have failed after the rename, so what the file holds is unknown.
            written = new byte[0];
            count(Counter.CHECKPOINTS_FAILED);
            if (Long.bitCount(++failuresInARow) == 1) {
                LOG.error(
                        "Cannot write the checkpoint {} ({} in a row): {}. The world goes on, and this is tried again",
                        file.path,
                        failuresInARow,
                        e.toString());
            }
            if (waiting.compareAndSet(null, capture)) {
                writeAfter(RETRY_SECONDS);
            }
            return false;
        }
    }

    private void write(byte[] bytes) throws IOException {
        if (Arrays.equals(bytes, written)) {
            return;
        }
        file.replace(bytes);
        written = bytes;
        count(Counter.CHECKPOINTS_WRITTEN);
        if (failuresInARow > 0) {
            LOG.info("The checkpoint {} is up to date again", file.path);
            failuresInARow = 0;
        }
    }

    private void count(Counter counter) {
        engine.inbox().offerTask(world -> world.counters().add(counter));
    }
}
