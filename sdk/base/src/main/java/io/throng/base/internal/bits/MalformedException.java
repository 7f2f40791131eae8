package io.throng.base.internal.bits;

/** Bytes from the network that break the format. It has no stack trace, since a peer decides how often it is thrown. */
public final class MalformedException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public MalformedException(String message) {
        super(message, null, false, false);
    }
}
