package io.throng.model;

/** Narrows who gets a foreground property. A client that does not get it reads its initial value. */
public enum Condition {
    ALWAYS,
    /** Only the actor's owning connection. It never reaches another client's socket. */
    OWNER_ONLY,
    /** Everyone but the actor's owning connection. */
    SKIP_OWNER,
    /** Set at spawn and never again, so it costs nothing after an actor enters the foreground. */
    INITIAL_ONLY,
    /** Only the members of the group that the server has {@link Replicated#addressTo addressed} it to. Until then, nobody. */
    GROUP
}
