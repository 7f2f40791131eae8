package io.throng.model;

import io.throng.model.internal.counters.Counter;
import io.throng.model.internal.types.ActorValues;
import io.throng.model.internal.types.PropertyDescription;
import io.throng.model.internal.values.Shape;

/**
 * What every property has in common. Its values may be skipped on the way to a client, but they never go backwards
 * and the last one always arrives.
 *
 * <p>A write throws {@link IllegalStateException} without authority or off the game's thread, and {@link
 * IllegalArgumentException} if the value is invalid. Either way the old value stays.
 *
 * @param <P> the property's own class, so that declarations chain
 */
public abstract class Replicated<P extends Replicated<P>> {
    private static final int[] UNBOUND = {};

    final MorpheusActor actor;
    final String name;
    private final int index;
    private Level level;
    private boolean clientAuthority;

    // Where the value is kept. Until the property is bound, it reads as its initial value.
    int[] lanes = UNBOUND;
    int start = -1;

    Replicated(MorpheusActor actor, String name, Level level) {
        actor.checkDeclaring(name);
        this.actor = actor;
        this.name = name;
        this.level = level;
        index = actor.properties.size();
        actor.properties.add(this);
    }

    /** Sends the property to clients that hold the actor at this level or above. The default is the foreground. */
    public final P level(Level lowest) {
        level = lowest;
        return declared();
    }

    /** Has the actor's authoritative client write the property, if it has one. The default is the server. */
    public final P clientAuthority() {
        clientAuthority = true;
        return declared();
    }

    /** False while the actor is held below the property's level, when its value is the last one that arrived. */
    public final boolean isCurrent() {
        return actor.level().includes(level);
    }

    abstract Shape shape();

    abstract void initialise();

    /** Throws {@link MalformedException} if the declaration forbids this value. */
    abstract void validate(ActorValues values, int property);

    void bind(ActorValues values, int property) {
        lanes = values.lanes;
        start = values.type.start(property);
    }

    final PropertyDescription describe() {
        return new PropertyDescription(name, shape(), level, clientAuthority);
    }

    @SuppressWarnings("unchecked")
    final P declared() {
        actor.checkDeclaring(name);
        return (P) this;
    }

    final void beforeWrite(boolean overruling) {
        actor.host().beforeWrite(index, overruling);
        if (start < 0) {
            throw new IllegalStateException(actor + "." + name + " cannot be written: the server does not declare it");
        }
    }

    final void afterWrite(boolean overruling) {
        actor.host().afterWrite(index, overruling);
    }

    final void writeLane(int value) {
        beforeWrite(false);
        lanes[start] = value;
        afterWrite(false);
    }

    /** Counts a refused value, and names the property in the exception. */
    final IllegalArgumentException refused(IllegalArgumentException cause) {
        if (actor.host != null) {
            actor.host.counters().add(Counter.WRITES_INVALID);
        }
        return new IllegalArgumentException(actor + "." + name + ": " + cause.getMessage(), cause);
    }
}
