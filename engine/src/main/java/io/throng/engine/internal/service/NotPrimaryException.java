package io.throng.engine.internal.service;

/** An operator has asked something of an engine that does not run the world. */
public final class NotPrimaryException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    NotPrimaryException() {
        super("this engine does not run the world; ask the primary", null, false, false);
    }
}
