package io.throng.engine.internal.inspection;

/** A question that has no answer. The message is for the operator, and names the cause and the way out. */
public final class InspectionException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public enum Kind {
        NOT_FOUND,
        /** The question fits more than one connection. */
        AMBIGUOUS,
        /** The same question may have an answer later. */
        UNAVAILABLE
    }

    public final Kind kind;

    InspectionException(Kind kind, String message) {
        super(message, null, false, false);
        this.kind = kind;
    }
}
