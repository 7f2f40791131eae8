package io.throng.model;

import java.util.function.Consumer;
import java.util.function.IntConsumer;

/** One payload on its way. Its callbacks run on the game's thread, and in the end one of the last two kinds does. */
public interface Transfer {
    /** More may be added at the end. */
    enum Failure {
        /** One end or the other cancelled it. */
        CANCELLED,
        /** What arrived is not what its id names. */
        WRONG_HASH,
        /** It made no progress for 30 s, as when the other end never does its part. */
        TIMED_OUT,
        DISCONNECTED
    }

    PayloadId id();

    /** How much the receiver has. A sender hears of that a few times a second. */
    int bytesDone();

    boolean isActive();

    /** Adds a callback that is given {@link #bytesDone} as it rises, at most once a tick or poll. */
    Transfer onProgress(IntConsumer callback);

    /** Adds a callback for when the receiver has it all, and has checked its hash. */
    Transfer onDone(Consumer<Payload> callback);

    Transfer onFailed(Consumer<Failure> callback);

    /** Fails it at both ends, unless it is over. */
    void cancel();
}
