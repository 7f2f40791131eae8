package io.throng.model;

import java.util.function.Consumer;
import java.util.function.IntConsumer;

/** One payload on its way. Its callbacks run on the game's thread. It always ends in either {@link #onDone} or {@link #onFailed}. */
public interface Transfer {
    /** Why a transfer failed. Later releases may add constants at the end. */
    enum Failure {
        /** One end or the other cancelled it. */
        CANCELLED,
        /** The bytes that arrived do not match the payload's id. */
        WRONG_HASH,
        /** It made no progress for 30 s, as when the other end never calls {@code send} or {@code receive}. */
        TIMED_OUT,
        DISCONNECTED
    }

    PayloadId id();

    /** How many bytes the receiver has. On the sender, this is updated a few times a second. */
    int bytesDone();

    boolean isActive();

    /** Adds a callback that is given {@link #bytesDone} as it rises, at most once a tick or poll. */
    Transfer onProgress(IntConsumer callback);

    /** Adds a callback for when the receiver has it all, and has checked its hash. */
    Transfer onDone(Consumer<Payload> callback);

    Transfer onFailed(Consumer<Failure> callback);

    /** Fails the transfer at both ends, unless it has already ended. */
    void cancel();
}
