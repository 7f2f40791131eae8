package io.throng.model;

import io.throng.model.internal.values.References;

/**
 * A reusable part of an actor, with properties and RPCs of its own. It takes authority, ownership and level from its actor, and
 * must be created while the actor is being constructed.
 */
public abstract class Component extends Networked {
    private final MorpheusActor actor;
    private final String name;

    /** {@code name} must be unique within the actor. The component's members are replicated as {@code name.member}. */
    protected Component(MorpheusActor actor, String name) {
        if (actor.host != null) {
            throw new IllegalStateException("component " + name + " is added to " + actor
                    + " too late; only a component created while its actor is constructed is networked");
        }
        this.actor = actor;
        this.name = name;
        for (Component other : actor.components) {
            if (References.key(other.name) == References.key(name)) {
                throw new IllegalArgumentException(actor + "." + name
                        + (other.name.equals(name)
                                ? " is declared twice"
                                : " has the same hash code as component " + other.name)
                        + "; rename one");
            }
        }
        actor.components.add(this);
    }

    public final String name() {
        return name;
    }

    @Override
    public final MorpheusActor actor() {
        return actor;
    }

    /** Runs just before its actor's {@link MorpheusActor#beginPlay}. */
    protected void beginPlay() {}

    /** Runs just after its actor's {@link MorpheusActor#endPlay}. */
    protected void endPlay() {}

    /** Runs just before its actor's {@link MorpheusActor#tookOver}. */
    protected void tookOver(Takeover takeover) {}

    @Override
    final String qualify(String member) {
        return name + "." + member;
    }

    @Override
    public String toString() {
        return actor + "." + name;
    }
}
