package io.throng.model;

/** Why the server did not run or relay a client's call. Later releases may add constants at the end. */
public enum CallRefusal {
    /** The RPC's {@link Rpc#vet} test failed or threw. */
    VETOED,
    /** The client called the RPC more often than its {@link Rpc#limit} allows. */
    OVER_LIMIT,
    /** Too much was being relayed, from this client or to the call's receivers. */
    OVER_RELAY_LIMIT,
    /** The actor had been destroyed. */
    NO_ACTOR,
    /** The client may not make this call, usually because it had just lost ownership of the actor. */
    NOT_ALLOWED,
    /** The client was not in the group that the call is addressed to. */
    OUTSIDE_GROUP,
    /** The call's view time was further back than {@link ServerRpc#maxRewind}, or in the future. */
    BAD_VIEW_TIME,
    /** The server could not decode the argument, or a record's constructor refused it. */
    INVALID,
    /** The server does not declare the RPC, or there was no client or group to relay it to. */
    NO_RECEIVER,
    /**
     * The connection ended before the server had answered. After a kick, a ban or a stop the call has not run. After a time-out or a crash
     * it may have.
     */
    DISCONNECTED
}
