package io.throng.simulator.internal.game;

import io.throng.client.Disconnect;
import io.throng.model.CallRefusal;
import io.throng.model.Connection;
import io.throng.model.Reply;
import io.throng.model.ServerWorld;
import io.throng.model.Takeover;
import java.util.Map;

/** Receives every callback that the game's code gets. A side is {@link #SERVER}, or a player's number from 1. */
public interface Witness {
    int SERVER = 0;

    /** On the server, before the game decides whether to let the player in. */
    default void onAdmit(int player, String clientVersion) {}

    /** On the server, while the player's pawn is being set up, if it has one. */
    default void onJoin(int player, Connection connection) {}

    /** On the server, just before the player's actors are destroyed. */
    default void onLeave(int player) {}

    /** On the server. */
    default void onTravelRefused(int player, Disconnect why) {}

    default void onServerTick() {}

    /** On an engine that has loaded the world, and may yet fail to win it. */
    default void onTookOver(ServerWorld world, Takeover takeover) {}

    /** On the server, the timer of an actor's {@link Ledger} has run. */
    default void onAlarm(Subject actor) {}

    /** On a client that now holds every actor. */
    default void onJoined(int player) {}

    default void onBegin(int side, Subject actor) {}

    default void onEnd(int side, Subject actor) {}

    default void onLevel(int player, Subject actor) {}

    /** The network has changed this variable of the actor. */
    default void onChange(int side, Subject actor, Variable variable) {}

    /** On the server, before a client's call is run or relayed. */
    default void onArrival(int caller, Subject actor, CallKind kind, Note note) {}

    /** A handler runs. {@code caller} is an account, since that is all that a client is told. */
    default void onCall(int side, int caller, Subject actor, CallKind kind, Note note) {}

    /** A client hears that the server has refused its reliable call. */
    default void onRefused(int player, Note note, CallRefusal reason) {}

    /** On the server, a request's handler runs. The order is a plain value. */
    default void onRequest(int caller, Wardrobe actor, Map<String, Object> order, Reply<Record> reply) {}

    /** The server has run a kart's step. */
    default void onStep(Kart kart, Pedals pedals) {}

    /** A driver has been corrected. */
    default void onMisprediction(int player, Kart kart) {}

    /** On the server. See {@link Pawn#mark}. */
    default void onMark(int number) {}

    /** On the server, with the view time that the handler was given. */
    default void onAim(Aim aim, double viewTime) {}

    /** On the client that aimed. */
    default void onAimRefused(Aim aim, CallRefusal reason) {}
}
