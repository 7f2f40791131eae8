package io.throng.model.internal.hosting;

import static java.util.Objects.requireNonNull;

import io.throng.model.CallRefusal;
import io.throng.model.Component;
import io.throng.model.Connection;
import io.throng.model.Group;
import io.throng.model.Level;
import io.throng.model.MorpheusActor;
import io.throng.model.Movement;
import io.throng.model.Payload;
import io.throng.model.PayloadId;
import io.throng.model.WorldSettings;
import io.throng.model.internal.bits.BitReader;
import io.throng.model.internal.limits.WorldLimits;
import io.throng.model.internal.settings.ReplicationSettings;
import io.throng.model.internal.transfer.TransferSettings;
import io.throng.model.internal.types.ActorType;
import io.throng.model.internal.types.ActorValues;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** The hosts' way into the parts of the API that a game cannot see. */
public abstract class ActorAccess {
    private static @Nullable ActorAccess instance;

    /** Called as {@link MorpheusActor} or {@link WorldSettings} is initialised. */
    public static void install(ActorAccess access) {
        instance = access;
    }

    /** Usable once any actor or settings have been constructed. */
    public static ActorAccess get() {
        return requireNonNull(instance);
    }

    /** @throws IllegalArgumentException if a declaration is invalid */
    public abstract ActorType describe(MorpheusActor prototype);

    /** Checks a value that came from a client, and throws {@link MalformedException} if the declaration forbids it. */
    public abstract void validate(MorpheusActor actor, int property, ActorValues values);

    /** Runs the game's own test of a valid value from a client. */
    public abstract boolean allows(MorpheusActor actor, int property, ActorValues current, ActorValues proposed);

    /** Reads what testing a write of its movement needs. See {@link Prefetch}. */
    public abstract long prefetch(MorpheusActor actor);

    /** Whether any property has a change callback. */
    public abstract boolean isWatched(MorpheusActor prototype);

    /** Runs the callback of each property that has changed since the game last knew its value. */
    public abstract void reportChanges(MorpheusActor actor, GameGuard guard);

    public abstract void levelChanged(MorpheusActor actor, Level old);

    /** Ends the actor's construction. */
    public abstract void host(MorpheusActor actor, ActorHost host);

    /** Makes a property keep its value in {@code values}, where it has the given index. */
    public abstract void bind(MorpheusActor actor, int property, ActorValues values, int index);

    /** Sets a bound property to its declared initial value. */
    public abstract void initialise(MorpheusActor actor, int property);

    /**
     * Decodes an RPC's argument, and returns the handler ready to run on it.
     *
     * @throws MalformedException if the argument is invalid
     */
    public abstract Runnable handler(MorpheusActor actor, int rpc, byte[] argument, @Nullable Connection caller);

    /** Decodes a client's argument likewise, and returns the game's test of the call. */
    public abstract BooleanSupplier vetting(MorpheusActor actor, int rpc, byte[] argument, Connection caller);

    public abstract void beginPlay(MorpheusActor actor);

    public abstract void tick(MorpheusActor actor, double seconds);

    public abstract void endPlay(MorpheusActor actor);

    /** The component whose name has this {@link References#key}. */
    public abstract @Nullable Component component(MorpheusActor actor, int key);

    /** The class that each reference in a property's value, or in one of its elements, names. */
    public abstract List<Class<?>> targets(MorpheusActor prototype, int property);

    public abstract @Nullable Movement movement(MorpheusActor actor);

    public abstract ReplicationSettings replication(WorldSettings settings);

    public abstract @Nullable Path levelFile(WorldSettings settings);

    public abstract @Nullable Path checkpointFile(WorldSettings settings);

    /** For bytes that are known to have this id, and that nothing else holds. */
    public abstract Payload payload(PayloadId id, byte[] bytes);

    public abstract TransferSettings transfers(WorldSettings settings);

    public abstract WorldLimits limits(WorldSettings settings);

    /** The limit that an RPC declares, or 0. */
    public abstract double callsPerSecond(MorpheusActor actor, int rpc);

    /** The most that an RPC lets a client rewind, or 0. */
    public abstract double maxRewindSeconds(MorpheusActor actor, int rpc);

    public abstract @Nullable Group groupOfRpc(MorpheusActor actor, int rpc);

    public abstract @Nullable Group groupOfProperty(MorpheusActor actor, int property);

    public abstract boolean isPersistent(MorpheusActor prototype, int property);

    public abstract boolean isRewindable(MorpheusActor prototype);

    /** Takes the rest of a message from a driven actor's driver. */
    public abstract void onDriveInput(MorpheusActor actor, BitReader inputs);

    /** Takes the rest of a message to a driven actor's driver. */
    public abstract void onDriveState(MorpheusActor actor, BitReader state);

    /** A driven actor's part of a client's poll. Returns false once that client is not its driver. */
    public abstract boolean predict(MorpheusActor actor);

    /** Writes the pose to draw for an actor that this client moves or predicts. Returns what it is relative to, or 0. */
    public abstract int localPose(MorpheusActor actor, double time, double[] pose);

    public abstract boolean isVetted(MorpheusActor actor, int rpc);

    /** Tells the game that the server has refused one of this client's calls. Returns false if it has no callback for that. */
    public abstract boolean reportRefusal(MorpheusActor actor, int rpc, byte[] argument, CallRefusal reason);

    /** On the server: a driven actor's owning connection has changed. */
    public abstract void onOwnerChanged(MorpheusActor actor);

    /** On a client: it has been the actor's driver since this tick, and may have been so before. */
    public abstract void onDriveSpell(MorpheusActor actor, int sinceTick);

    /** Whether a host is to choose the checkpoint's file, if the settings name none. */
    public abstract boolean keepsCheckpoint(WorldSettings settings);
}
