package io.throng.model.internal.hosting;

import io.throng.base.internal.counters.Counters;
import io.throng.base.internal.text.Escapes;
import io.throng.model.internal.counters.GameCounter;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs game code on behalf of the engine or a client. It keeps the game on one thread, and catches whatever the game throws. Only
 * an {@link OutOfMemoryError} gets through, since Throng's own state may then be half changed.
 */
public final class GameGuard {
    private static final Logger LOG = LoggerFactory.getLogger(GameGuard.class);
    private static final int LOGGED_IN_FULL = 20;

    private final Counters counters;
    private @Nullable Thread thread;
    private boolean isRetired;
    private BiConsumer<Object, Throwable> observer = (subject, failure) -> {};

    public GameGuard(Counters counters) {
        this.counters = counters;
    }

    /** Passes each exception to {@code next} as well as to the log, along with the actor or task that threw it. */
    public void observe(BiConsumer<Object, Throwable> next) {
        observer = next;
    }

    /** Makes the calling thread the game's, if none is yet. */
    public void claimThread() {
        if (thread == null) {
            thread = Thread.currentThread();
        }
        checkThread();
    }

    /** Makes the calling thread the game's, in place of one that will never run again. */
    public void takeOverThread() {
        thread = Thread.currentThread();
    }

    /** Another engine has taken the world over, so no thread may use this one's any more. */
    public void retire() {
        isRetired = true;
        thread = new Thread(() -> {});
    }

    @SuppressWarnings("ReferenceEquality")
    public void checkThread() {
        if (thread != null && thread != Thread.currentThread()) {
            throw new IllegalStateException(
                    isRetired
                            ? "this belongs to an engine that another has replaced; find the actor or player again in the new engine's world"
                            : "the world belongs to thread '" + thread.getName() + "', but '"
                                    + Thread.currentThread().getName() + "' used it");
        }
    }

    /** Runs game code, and returns false if it threw. */
    public boolean run(Object subject, Runnable code) {
        try {
            code.run();
            return true;
        } catch (Throwable e) {
            report(subject, e);
            return false;
        }
    }

    /** Runs one of the game's tests, and returns false if it threw. */
    public boolean test(Object subject, BooleanSupplier question) {
        try {
            return question.getAsBoolean();
        } catch (Throwable e) {
            report(subject, e);
            return false;
        }
    }

    /** Has game code make something, and returns null if it threw. */
    public <T> @Nullable T get(Object subject, Supplier<T> factory) {
        try {
            return factory.get();
        } catch (Throwable e) {
            report(subject, e);
            return null;
        }
    }

    /** Whether the JVM has found that a game uses a class of Throng's that this release lacks, or a member that has gone or changed. */
    public static boolean isFromOtherRelease(Throwable failure) {
        return failure instanceof IncompatibleClassChangeError
                || (failure instanceof NoClassDefFoundError
                        && String.valueOf(failure.getMessage()).startsWith("io/throng/"));
    }

    /** Rethrows an {@link OutOfMemoryError}. Call this wherever a game's exception is caught outside this class. */
    public static void rethrowIfFatal(Throwable failure) {
        if (failure instanceof OutOfMemoryError fatal) {
            throw fatal;
        }
    }

    /**
     * Counts and logs what game code has thrown. A bug in a tick hook throws for every actor on every tick, so after the first few,
     * only counts that are powers of two are logged.
     */
    public void report(Object subject, Throwable failure) {
        rethrowIfFatal(failure);
        counters.add(GameCounter.GAME_EXCEPTIONS);
        observer.accept(subject, failure);
        long count = counters.get(GameCounter.GAME_EXCEPTIONS);
        if (count <= LOGGED_IN_FULL || Long.bitCount(count) == 1) {
            LOG.error(
                    "Game code threw in {} (exception {} so far){}",
                    Escapes.line(subject),
                    count,
                    isFromOtherRelease(failure)
                            ? "; it may have been built against another release of Throng or of a library"
                            : "",
                    Escapes.trace(failure));
        }
    }
}
