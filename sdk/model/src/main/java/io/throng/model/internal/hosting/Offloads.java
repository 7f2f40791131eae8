package io.throng.model.internal.hosting;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Schedules a game's slow work on other threads. Only a few pieces run at once, so that their results always fit in the engine's
 * ring. A piece with a key starts only after the callback of the previous piece with that key has run.
 */
public final class Offloads {
    public static final int MAX_RUNNING = 16;
    private static final int MAX_WAITING = 65_536;

    /** Runs {@code work} on another thread, and then runs the callback that it returns on the game's thread. */
    public interface Workers {
        void submit(Supplier<Runnable> work);
    }

    private final Workers workers;
    private final GameGuard guard;
    private final ArrayDeque<Supplier<Runnable>> ready = new ArrayDeque<>();

    /** For each key that has a piece ready or running, the pieces that are behind that one. */
    private final Map<String, ArrayDeque<Supplier<Runnable>>> behind = new LinkedHashMap<>();

    private BiConsumer<@Nullable String, @Nullable Throwable> observer = (key, failure) -> {};
    private BiConsumer<String, Boolean> keyObserver = (key, isBusy) -> {};
    private int running;
    private int unfinished;

    public Offloads(Workers workers, GameGuard guard) {
        this.workers = workers;
        this.guard = guard;
    }

    /** @param key null for work that waits for no other */
    public <T> void add(@Nullable String key, Callable<T> work, Consumer<? super T> done, Consumer<Throwable> failed) {
        guard.checkThread();
        requireNonNull(work, "work");
        requireNonNull(done, "done");
        requireNonNull(failed, "failed");
        if (unfinished - running == MAX_WAITING) {
            throw new IllegalStateException(MAX_WAITING + " pieces of offloaded work are already waiting");
        }
        Supplier<Runnable> piece = () -> {
            try {
                T result = work.call();
                return () -> finish(key, null, () -> done.accept(result));
            } catch (Throwable e) {
                return () -> {
                    GameGuard.rethrowIfFatal(e);
                    finish(key, e, () -> failed.accept(e));
                };
            }
        };
        unfinished++;
        ArrayDeque<Supplier<Runnable>> queue = key == null ? null : behind.putIfAbsent(key, new ArrayDeque<>(0));
        (queue == null ? ready : queue).add(piece);
        if (key != null && queue == null) {
            keyObserver.accept(key, true);
        }
        startReady();
    }

    /** Shows {@code next} the key of each piece as it finishes, and what the piece threw, if anything. */
    public void observe(BiConsumer<@Nullable String, @Nullable Throwable> next) {
        observer = next;
    }

    /** Tells {@code next} whenever a key joins the {@link #unfinishedKeys}, or leaves them. */
    public void observeKeys(BiConsumer<String, Boolean> next) {
        keyObserver = next;
    }

    /** How many pieces have yet to have their callbacks run. */
    public int unfinished() {
        return unfinished;
    }

    /** The keys of the unfinished pieces, oldest first. */
    public List<String> unfinishedKeys() {
        return List.copyOf(behind.keySet());
    }

    /** A thread for the work, which does not keep the process alive. */
    public static Thread newThread(Runnable task) {
        var thread = new Thread(task, "offload");
        thread.setDaemon(true);
        return thread;
    }

    private void finish(@Nullable String key, @Nullable Throwable failure, Runnable callback) {
        observer.accept(key, failure);
        running--;
        unfinished--;
        guard.run("offloaded work", callback);
        afterCallback(key);
    }

    /** Starts the work that waited for a piece's callback. Call it from outside only for a callback that will never return. */
    public void afterCallback(@Nullable String key) {
        if (key != null) {
            Supplier<Runnable> next = requireNonNull(behind.get(key)).poll();
            if (next == null) {
                behind.remove(key);
                keyObserver.accept(key, false);
            } else {
                ready.add(next);
            }
        }
        startReady();
    }

    private void startReady() {
        for (; running < MAX_RUNNING && !ready.isEmpty(); running++) {
            workers.submit(ready.remove());
        }
    }
}
