package io.throng.model.internal.hosting;

import io.throng.base.internal.access.PackagePrivate;
import io.throng.base.internal.bits.MalformedException;
import io.throng.base.internal.memory.Prefetch;
import io.throng.model.CallRefusal;
import io.throng.model.Connection;
import io.throng.model.Group;
import io.throng.model.Level;
import io.throng.model.MorpheusActor;
import io.throng.model.Movement;
import io.throng.model.internal.patches.Translation;
import io.throng.model.internal.types.ActorValues;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/**
 * What the engine or a client can ask of one actor that it holds. {@link ActorHost} is the other direction. Properties and RPCs are named
 * by their order of declaration.
 */
public abstract class ActorHandle {
    private static final VarHandle HANDLE = PackagePrivate.field(MorpheusActor.class, "handle", ActorHandle.class);

    public static ActorHandle of(MorpheusActor actor) {
        return (ActorHandle) HANDLE.get(actor);
    }

    public abstract MorpheusActor actor();

    /** @throws IllegalArgumentException if a declaration is invalid */
    public abstract Declaration describe();

    /** Ends the actor's construction. */
    public abstract void attach(ActorHost host);

    /** Makes a property keep its value in {@code values}, where it has the given index. */
    public abstract void bind(int property, ActorValues values, int index);

    /** On a client: has a property convert its values, because the server declares it differently. */
    public abstract void translate(int property, Translation translation);

    /** Sets a bound property to its declared initial value. */
    public abstract void initialise(int property);

    /** Checks a value that came from outside, and throws {@link MalformedException} if the declaration forbids it. */
    public abstract void validate(int property, ActorValues values);

    /** Runs the game's own test of a valid value from a client. */
    public abstract boolean allows(int property, ActorValues current, ActorValues proposed);

    /**
     * As {@link #allows}, for the movement with its parent and its count of teleports.
     *
     * @param viewTime the game time at which the client saw the bases that it steps on and off
     */
    public abstract boolean allowsMove(ActorValues proposed, double viewTime);

    /** Loads into the CPU's cache what is needed to vet a write of the actor's movement. See {@link Prefetch}. */
    public abstract long prefetch();

    /**
     * Decodes an RPC's argument, and returns the handler ready to run on it.
     *
     * @param answer takes the handler's answer, if the RPC has one
     * @throws MalformedException if the argument is invalid
     */
    public abstract Runnable handler(int rpc, byte[] argument, @Nullable Connection caller, AnswerSink answer);

    /**
     * Runs the game's own test of a client's call, if it has one. A test that throws refuses the call.
     *
     * @throws MalformedException if the argument is invalid. For a Server RPC with no test, the argument is not decoded until
     *     {@link #handler}.
     */
    public abstract boolean allowsCall(int rpc, byte[] argument, Connection caller);

    /** Tells the game that the server has refused one of this client's calls. Returns false if it has no callback for that. */
    public abstract boolean reportRefusal(int rpc, byte[] argument, CallRefusal reason);

    /** The group that a multicast is addressed to. */
    public abstract @Nullable Group groupOfRpc(int rpc);

    /** The group that a property is addressed to. */
    public abstract @Nullable Group groupOfProperty(int property);

    // The game's hooks. What one of them throws is reported to the host's GameGuard, and goes no further.

    public abstract void beginPlay();

    public abstract void tick(double seconds);

    public abstract void levelChanged(Level old);

    /** Runs the callback of each property that has changed since the game last knew its value. */
    public abstract void reportChanges();

    public abstract void endPlay();

    public abstract @Nullable Movement movement();

    /** Fills in the world pose that the actor's movement reads as. */
    public abstract void worldPose(double[] pose);

    /** Fills in the pose to draw for an actor that this client moves or predicts. Returns the key of its parent, or 0. */
    public abstract int localPose(double time, double[] pose);

    /** Only for an actor that declares a drive. */
    public abstract DriveHandle drive();
}
