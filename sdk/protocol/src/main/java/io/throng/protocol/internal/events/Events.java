package io.throng.protocol.internal.events;

import io.throng.model.internal.admission.Introduction;
import io.throng.model.internal.messages.Roles;

/**
 * The kinds of event. An event is a reliable bunch whose first byte is its kind. A gateway sends a tick's events in the
 * order listed here and then an {@link #END}, and the client applies them together. A client sends only {@link
 * #INTRODUCTION} and {@link #MESSAGE}.
 */
public final class Events {
    /** The world's description. It comes first, alone before its {@link #END}. */
    public static final int WELCOME = 0;

    public static final int SPAWNS = 1;
    /** This client's roles for an actor: the actor's id, its type, and a byte of {@link Roles}. */
    public static final int ROLE = 2;

    public static final int OPENS = 3;
    public static final int BLOBS = 4;
    /** A foreground channel, an index among its type's arrays, and a patch. */
    public static final int ARRAY = 5;

    /** Strings that the midground or the background carries, by slot. They come after their actors' spawns, and before any message. */
    public static final int STRINGS = 7;

    /** A message between client and engine. */
    public static final int MESSAGE = 6;

    public static final int CLOSES = 8;
    public static final int DESTROYS = 9;

    /** The client now holds every shared actor. Its connection's id follows. */
    public static final int JOINED = 10;

    /** The gateway may have lost what the client sent: send it again. */
    public static final int RESYNC = 11;

    /** The end of a tick's events, and how many ticks have passed since the previous end. */
    public static final int END = 12;

    /** From a client that has promised one, before anything else: an {@link Introduction}. */
    public static final int INTRODUCTION = 13;

    /** A pinned actor, and the connections that have authority over it and own it. It comes just before {@link #CLOSES}. */
    public static final int HOLDERS = 14;

    /** On the bulk stream, apart from any tick's events: two bits of level, six of place, and a codebook. */
    public static final int CODEBOOK = 15;

    /** On the bulk stream: a tick, and the keyframe of a page as a packet of that tick would carry it. */
    public static final int KEYFRAME = 16;

    /** Kinds from this one up are for later releases. A receiver skips them, wherever they come. */
    public static final int FIRST_SKIPPED = 128;

    private Events() {}
}
