package io.throng.admin.internal.http;

/** A request that is not carried out. The message goes to the caller, and names the cause and the way out. */
public final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1L;

    final int status;

    public Refusal(int status, String message) {
        super(message, null, false, false);
        this.status = status;
    }
}
