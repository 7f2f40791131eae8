package io.throng.protocol.internal.events;

import io.throng.model.internal.messages.Roles;

/**
 * The kinds of reliable bunch, which is each one's first byte. From a gateway they come in steps, each ended by {@link
 * #END} and applied whole, in the order listed here. A client sends only {@link #MESSAGE}.
 */
public final class Events {
    /** The world's description, alone in the first step. */
    public static final int WELCOME = 0;

    public static final int SPAWNS = 1;
    /** What this client now is to an actor: its id, its type, and a byte of {@link Roles}. */
    public static final int ROLE = 2;

    public static final int OPENS = 3;
    public static final int BLOBS = 4;
    /** A foreground channel, an index among its type's arrays, and a patch. */
    public static final int ARRAY = 5;

    /** A message between client and engine. */
    public static final int MESSAGE = 6;

    public static final int CLOSES = 8;
    public static final int DESTROYS = 9;

    /** The client now holds every shared actor. Its connection's id follows. */
    public static final int JOINED = 10;

    /** The gateway may have lost what the client sent: send it again. */
    public static final int RESYNC = 11;

    /** The end of a step, and how many ticks after the one before it came. */
    public static final int END = 12;

    /** The slots of the actors that the server has teleported. It comes just before {@link #DESTROYS}. */
    public static final int TELEPORTS = 13;

    /** A pinned actor, and the connections that have authority over it and own it. It comes just before {@link #CLOSES}. */
    public static final int HOLDERS = 14;

    /** On the bulk stream, outside any step: two bits of level, six of place, and a codebook. */
    public static final int CODEBOOK = 15;

    /** On the bulk stream, outside any step: a tick, and the keyframe of a page as a packet of that tick would have it. */
    public static final int KEYFRAME = 16;

    /** Kinds from this one up are for later releases. A receiver skips them, wherever they come. */
    public static final int FIRST_SKIPPED = 128;

    private Events() {}
}
