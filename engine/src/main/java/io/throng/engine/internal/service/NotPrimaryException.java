package io.throng.engine.internal.service;

/** An operator has asked something of an engine that does not run the world. */
public final class NotPrimaryException extends RuntimeException {
    public static final String MESSAGE =
            "this engine does not run the world; ask the primary, whose admin port answers 200 to /primary";

    private static final long serialVersionUID = 1L;

    NotPrimaryException() {
        super(MESSAGE, null, false, false);
    }
}
