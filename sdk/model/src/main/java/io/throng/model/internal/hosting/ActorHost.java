package io.throng.model.internal.hosting;

import io.throng.base.internal.counters.Counters;
import io.throng.model.Connection;
import io.throng.model.Level;
import io.throng.model.MorpheusActor;
import io.throng.model.Transfers;
import io.throng.model.World;
import io.throng.model.internal.values.Poses;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What one spawned actor asks of the engine or client that holds it. Members are named by declaration order. */
public interface ActorHost {
    long id();

    World world();

    Level level();

    boolean isAlive();

    Optional<String> startupName();

    boolean hasAuthority();

    Optional<Connection> authoritativeClient();

    Optional<MorpheusActor> owner();

    void setOwner(@Nullable ActorHost owner);

    Optional<Connection> owningConnection();

    boolean isOwned();

    Transfers transfers();

    /** False for a property that only this side declares. */
    boolean isReplicated(int property);

    double metresPerUnit();

    Counters counters();

    GameGuard guard();

    /**
     * Throws unless this side and thread may write the property now.
     *
     * @param overruling whether the server means to overrule the authoritative client
     */
    void beforeWrite(int property, boolean overruling);

    void afterWrite(int property, boolean overruling);

    /** @param viewTime the game time that the caller was viewing, or NaN for the time that this client's foreground shows */
    void call(int rpc, byte[] argument, double viewTime);

    /** As {@link #call}, for an RPC that has an answer. */
    void ask(int rpc, byte[] argument, AnswerSink answer);

    /** Sends the body of a drive's message to its other end: input from a client, and state from the engine. */
    void sendDrive(byte[] body);

    /** The actor that a rider's {@link Poses#key} names, if this side knows it. */
    @Nullable
    MorpheusActor parent(int key);

    /** Fills in the world pose of the actor that a key names. Returns false if this side does not know that actor. */
    boolean parentPose(int key, double[] pose);

    /** Converts this actor's pose on a parent to its world pose. If the parent is unknown, it gives where the actor was last known to be. */
    void toWorld(int key, double[] pose);

    /** On a client, the total time for which its game time has waited for the server's to catch up. */
    default double heldSeconds() {
        return 0;
    }

    /** Called when the actor starts or stops showing this client's prediction. */
    default void onPredicting(boolean isPredicting) {}

    /** False while the reliable buffer toward the RPC's receiver is half full, which makes {@code tryCall} return false. */
    boolean hasRoomToCall(int rpc);
}
