package io.throng.model.internal.settings;

/** A mistake in settings, files or the machine. The message is one line that names the cause and the way out.
 * A game that starts a world itself catches it as an {@link IllegalArgumentException}. */
public final class SetupException extends IllegalArgumentException {
    private static final long serialVersionUID = 1L;

    public SetupException(String message) {
        super(message);
    }

    public SetupException(String message, Throwable cause) {
        super(message, cause);
    }
}
