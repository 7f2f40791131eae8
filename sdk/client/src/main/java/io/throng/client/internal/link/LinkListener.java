package io.throng.client.internal.link;

import io.throng.base.internal.bits.BitReader;
import io.throng.model.Level;
import io.throng.model.internal.hosting.GameGuard;
import io.throng.model.internal.messages.ActorUpdates;
import io.throng.model.internal.messages.Messages;
import io.throng.model.internal.messages.Roles;
import io.throng.model.internal.types.WorldDescription;
import io.throng.protocol.internal.events.EventReader;

/** Takes what the gateway sends about the world. Each reader is reused once the call returns. */
public interface LinkListener {
    /** What runs the callbacks of transfers. */
    GameGuard guard();

    void onWelcome(WorldDescription world);

    /** Another gateway has welcomed the client, and starts again from the foreground and the roster. */
    default void onNewGateway() {}

    /** The gateway has now spawned every shared actor. */
    default void onRosterEnd() {}

    /** The {@link ActorUpdates} of an actor that has gone. */
    default void onDeparted(BitReader actor) {}

    /** One of the lists that {@link EventReader} reads. */
    void onEvent(int kind, int tick, BitReader event);

    /** See {@link Roles}. */
    void onRole(long actorId, int type, int roles);

    /** The step's spawns and opens are all in, and its calls come next. */
    void onValuesInPlace();

    void onCall(Messages.Call call);

    /** Whether the call's actor and those in its argument have all begun play. */
    boolean holdsActorsOf(Messages.Call call);

    /** What {@link ActorUpdates#read} reads. */
    void onPrivateUpdates(BitReader updates);

    /** The rest of a {@link Messages#DRIVE_STATE}. */
    default void onDriveState(long actorId, BitReader state) {}

    /** This client has been the actor's driver since this tick, and may have been so before. */
    default void onDriveSpell(long actorId, int sinceTick) {}

    /** The server has overruled something that this client wrote. */
    void onCorrected(long actorId);

    void onTickEnd();

    /** A codebook from the bulk stream, after its kind. {@code tick} is the newest that the client has heard of. */
    default void onCodebook(int tick, BitReader bunch) {}

    /** Returns false if the bunch cannot be decoded. */
    boolean onState(Level level, int tick, BitReader bunch);
}
