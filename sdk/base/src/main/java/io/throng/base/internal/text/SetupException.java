package io.throng.base.internal.text;

/**
 * A mistake in settings, files or the machine. The message is one line that names the cause and the remedy. A game that starts a
 * world itself catches it as an {@link IllegalArgumentException}.
 */
public final class SetupException extends IllegalArgumentException {
    private static final long serialVersionUID = 1L;

    /** For a file that did not fit in the heap. It has no cause, since the memory is free again and the process can end tidily. */
    public static SetupException outOfMemory(Object file) {
        return new SetupException(
                file + " does not fit in a heap of " + (Runtime.getRuntime().maxMemory() >> 20)
                        + " MiB; allow about 20 times its size, as with THRONG_JAVA_OPTS=-Xmx4g");
    }

    public SetupException(String message) {
        super(message);
    }

    public SetupException(String message, Throwable cause) {
        super(message, cause);
    }
}
