package io.throng.replay;

import io.throng.model.Transfer;
import org.jspecify.annotations.Nullable;

/** Why a recording was refused, or a request about one failed. */
public final class ReplayException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** More may be added. A client reads one that it does not know as {@link #NOT_ALLOWED}. */
    public enum Reason {
        NOT_A_RECORDING,
        NEWER_VERSION,
        TRUNCATED,
        CORRUPT,
        /** The bytes are not what their id names. */
        WRONG_HASH,
        /** Past a size cap, as a file or once inflated. */
        TOO_LARGE,
        OVER_QUOTA,
        /** The game's {@link ReplayRules} said no. */
        NOT_ALLOWED,
        NOT_FOUND,
        /** Too much is under way. Try again later. */
        BUSY,
        /** The folder could not be read or written, or has no room. */
        STORAGE,
        /** The transfer or the connection ended early. */
        INTERRUPTED
    }

    private final Reason reason;

    ReplayException(Reason reason, String message) {
        this(reason, message, null);
    }

    ReplayException(Reason reason, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.reason = reason;
    }

    public Reason reason() {
        return reason;
    }

    static ReplayException corrupt(String problem) {
        return new ReplayException(Reason.CORRUPT, "the recording is corrupt: " + problem);
    }

    static ReplayException of(Transfer.Failure failure) {
        return failure == Transfer.Failure.WRONG_HASH
                ? new ReplayException(Reason.WRONG_HASH, "what arrived does not have the hash that was announced")
                : new ReplayException(Reason.INTERRUPTED, "the transfer failed: " + failure);
    }
}
