package io.throng.protocol.internal.events;

/**
 * The kinds of reliable bunch, which is each one's first byte. From a gateway they come in steps, each ended by {@link
 * #END} and applied whole, in the order listed here. A client sends only {@link #MESSAGE}.
 */
public final class Events {
    /** The next part of the world's description. */
    public static final int WELCOME = 0;

    public static final int SPAWNS = 1;
    /** What this client now is to an actor: its id, its type, and a byte of the flags at the end. */
    public static final int ROLE = 2;

    public static final int OPENS = 3;
    public static final int BLOBS = 4;
    /** A message between client and engine. */
    public static final int MESSAGE = 5;

    public static final int MULTICAST = 6;
    public static final int CLOSES = 7;
    public static final int DESTROYS = 8;
    /** The client now holds every actor. */
    public static final int JOINED = 9;
    /** The gateway may have lost what the client sent: send it again. */
    public static final int RESYNC = 10;
    /** The end of a step, and how many ticks after the one before it came. */
    public static final int END = 11;

    public static final int HAS_AUTHORITY = 1;
    public static final int IS_OWNER = 2;

    private Events() {}
}
