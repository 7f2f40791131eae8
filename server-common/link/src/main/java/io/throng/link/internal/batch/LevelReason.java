package io.throng.link.internal.batch;

/** Why a client has an actor at its level and no higher, or does not have it at all. The order is the code on the engine link. */
public enum LevelReason {
    AUTHORITY,
    OWNER,
    /** One of the client's own actors rides on it. */
    CARRIER,
    PIN,
    BOOST,
    MINIMUM_LEVEL,
    /** Its distance from the client's viewpoint, among those of the other actors. */
    RANK,
    MAXIMUM_LEVEL,
    /** Its type has no movement, so it is not ranked. */
    NO_POSITION,
    /** A higher level has given up places for lack of bandwidth. */
    BANDWIDTH,
    /** The client has asked for a pin, which the game does not allow. */
    PIN_FORBIDDEN,
    /** The client has asked for a viewpoint, which the game forbids or overrules. */
    VIEWPOINT_IGNORED,
    HIDDEN_ACTOR,
    PRIVATE_ACTOR
}
