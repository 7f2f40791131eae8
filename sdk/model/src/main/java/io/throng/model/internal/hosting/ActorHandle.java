package io.throng.model.internal.hosting;

import io.throng.base.internal.access.PackagePrivate;
import io.throng.base.internal.bits.MalformedException;
import io.throng.base.internal.memory.Prefetch;
import io.throng.model.CallRefusal;
import io.throng.model.Component;
import io.throng.model.Connection;
import io.throng.model.Group;
import io.throng.model.Level;
import io.throng.model.MorpheusActor;
import io.throng.model.Movement;
import io.throng.model.Takeover;
import io.throng.model.internal.patches.Translation;
import io.throng.model.internal.types.ActorValues;
import java.lang.invoke.VarHandle;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What the engine or a client can ask of one actor that it holds. {@link ActorHost} is the other direction. Properties and RPCs are named
 * by their order of declaration, with the server-only properties after the others.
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
    public abstract void translate(int property, @Nullable Translation translation);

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

    // The next eight are for copying an actor to another engine.

    public abstract void addressRpc(int rpc, Group group);

    public abstract void addressProperty(int property, Group group);

    /** Null unless this named timer is set. */
    public abstract Timers.@Nullable Setting timer(int index);

    public abstract void restoreTimer(int index, Timers.Setting setting);

    /** The unrounded position that the server last wrote, along one axis. */
    public abstract double exactPosition(int axis);

    public abstract void setExactPosition(double x, double y, double z);

    /** On a client: has {@code rebinding} bind the properties to the server's new type, without changing what the game reads. */
    public abstract void retype(Runnable rebinding);

    /** Makes the present values the ones that change callbacks compare with. */
    public abstract void noteValues();

    /** Has {@code runner} run the hook of each component, and then the actor's. */
    public abstract void tookOver(Takeover takeover, Consumer<Runnable> runner);

    public abstract void cancelTimers();

    public abstract List<Component> components();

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
