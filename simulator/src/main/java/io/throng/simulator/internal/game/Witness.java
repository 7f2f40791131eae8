package io.throng.simulator.internal.game;

import io.throng.model.Connection;

/** Hears what the game's code is told. A side is {@link #SERVER}, or a player's number from 1. */
public interface Witness {
    int SERVER = 0;

    /** On the server, while the player's pawn is being set up. */
    default void onJoin(int player, Connection connection) {}

    /** On the server, just before the player's actors are destroyed. */
    default void onLeave(int player) {}

    default void onServerTick() {}

    /** On a client that now holds every actor. */
    default void onJoined(int player) {}

    default void onBegin(int side, Subject actor) {}

    default void onEnd(int side, Subject actor) {}

    default void onLevel(int player, Subject actor) {}

    /** The network has changed this field of the actor. */
    default void onChange(int side, Subject actor, Field field) {}

    /** On the server, before a client's call is run or relayed. */
    default void onArrival(int caller, Subject actor, CallKind kind, Note note) {}

    /** A handler runs. */
    default void onCall(int side, int caller, Subject actor, CallKind kind, Note note) {}
}
