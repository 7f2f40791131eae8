package io.throng.model;

/** Why a call of a {@link ServerRequest} has no answer. */
public final class CallRefusedException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final CallRefusal reason;

    CallRefusedException(String call, CallRefusal reason) {
        super(call + " failed as " + reason, null, false, false);
        this.reason = reason;
    }

    public CallRefusal reason() {
        return reason;
    }
}
