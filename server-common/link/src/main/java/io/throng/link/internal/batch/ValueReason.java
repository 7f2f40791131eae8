package io.throng.link.internal.batch;

import io.throng.model.Condition;

/** Why a client's value of a property may differ from the server's. The order is the code on the engine link. */
public enum ValueReason {
    SERVER_ONLY(true),
    HIDDEN_ACTOR(true),
    PRIVATE_ACTOR(true),
    /** The client has the actor at a level that does not carry the property. */
    LEVEL(true),
    OWNER_ONLY(true),
    SKIP_OWNER(true),
    GROUP(true),
    /** The level rounds positions and angles. */
    PRECISION(false),
    /** A client moves the actor, and its latest moves have yet to be published. */
    JITTER_BUFFER(false),
    /** A change waits for bandwidth. */
    QUEUED(false),
    /** The value refers to an actor that this client does not hold, so the reference reads as empty there. */
    UNSEEN_REFERENCE(false),
    /** This client writes the property, and reads its own copy. */
    CLIENT_AUTHORITY(false);

    /** Whether the value is not sent at all. */
    public final boolean withholds;

    ValueReason(boolean withholds) {
        this.withholds = withholds;
    }

    /** Names the condition that has kept a property from a client. */
    public static ValueReason of(Condition failed) {
        return switch (failed) {
            case OWNER_ONLY -> OWNER_ONLY;
            case SKIP_OWNER -> SKIP_OWNER;
            case GROUP -> GROUP;
            case ALWAYS, INITIAL_ONLY -> throw new IllegalArgumentException(failed + " withholds nothing");
        };
    }
}
