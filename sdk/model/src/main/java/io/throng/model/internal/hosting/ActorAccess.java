package io.throng.model.internal.hosting;

import static java.util.Objects.requireNonNull;

import io.throng.model.Connection;
import io.throng.model.Level;
import io.throng.model.MorpheusActor;
import io.throng.model.internal.types.ActorType;
import io.throng.model.internal.types.ActorValues;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** The hosts' way into the parts of a {@link MorpheusActor} that a game cannot see. */
public abstract class ActorAccess {
    private static @Nullable ActorAccess instance;

    /** Called once, as {@link MorpheusActor} is initialised. */
    public static void install(ActorAccess access) {
        instance = access;
    }

    /** Usable once any actor has been constructed. */
    public static ActorAccess get() {
        return requireNonNull(instance);
    }

    /** @throws IllegalArgumentException if a declaration is invalid */
    public abstract ActorType describe(MorpheusActor prototype);

    /** Checks a value that came from a client, and throws {@link MalformedException} if the declaration forbids it. */
    public abstract void validate(MorpheusActor actor, int property, ActorValues values);

    /** Runs the game's own test of a valid value from a client. */
    public abstract boolean allows(MorpheusActor actor, int property, ActorValues current, ActorValues proposed);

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
}
