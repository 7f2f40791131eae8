package io.throng.client.internal.link;

import io.throng.base.internal.bits.BitReader;
import io.throng.model.Level;
import io.throng.model.internal.admission.Introduction;
import io.throng.model.internal.hosting.GameGuard;
import io.throng.model.internal.messages.ActorUpdates;
import io.throng.model.internal.messages.Messages;
import io.throng.model.internal.messages.Roles;
import io.throng.model.internal.types.WorldDescription;
import io.throng.protocol.internal.events.EventReader;
import org.jspecify.annotations.Nullable;

/**
 * Receives what the gateway sends about the world. A reader that is passed to a method is reused once that method
 * returns.
 */
public interface LinkListener {
    /** The guard under which the callbacks of transfers run. */
    GameGuard guard();

    /** The encoded {@link Introduction} to send before admission, or null to send none. */
    default byte @Nullable [] introduction() {
        return null;
    }

    void onWelcome(WorldDescription world);

    /**
     * Another gateway has welcomed the client. It will send the foreground and the roster (a spawn for every shared
     * actor) again.
     */
    default void onNewGateway() {}

    /** Follows {@link #onNewGateway} if the server now runs another build of the game. Only the types have changed. */
    default void onNewTypes(WorldDescription world) {}

    /** The gateway has now spawned every shared actor. */
    default void onRosterEnd() {}

    /**
     * The {@link ActorUpdates} of an actor that is destroyed or hidden, and that the calls of this tick's events still need.
     */
    default void onDeparted(BitReader actor) {}

    /** One of the lists that {@link EventReader} reads. */
    void onEvent(int kind, int tick, BitReader event);

    /** See {@link Roles}. */
    void onRole(long actorId, int type, int roles);

    /** The tick's spawns and channel openings have all been applied, and its calls come next. */
    void onValuesInPlace();

    void onCall(Messages.Call call);

    /** Whether the call's actor and those in its argument have all begun play. */
    boolean holdsActorsOf(Messages.Call call);

    /** Updates of private actors, for {@link ActorUpdates#read}. */
    void onPrivateUpdates(BitReader updates);

    /** The rest of a {@link Messages#DRIVE_STATE}. */
    default void onDriveState(long actorId, BitReader state) {}

    /** This client became the actor's driver on this tick. It may also have been the driver in an earlier period. */
    default void onBecameDriver(long actorId, int sinceTick) {}

    /** The server has sent this client to the world that the token is for. */
    default void onTravel(String token) {}

    /** The server has overruled something that this client wrote. */
    void onCorrected(long actorId);

    void onTickEnd();

    /**
     * A codebook from the bulk stream, whose kind has been read. {@code tick} is the newest that the client has heard
     * of.
     */
    default void onCodebook(int tick, BitReader bunch) {}

    /** Returns false if the bunch cannot be decoded. */
    boolean onState(Level level, int tick, BitReader bunch);
}
