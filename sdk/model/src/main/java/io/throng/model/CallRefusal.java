package io.throng.model;

/** Why the server did not run or relay a client's call. Later releases may add constants at the end. */
public enum CallRefusal {
    /** The RPC's {@link Rpc#vet} test failed or threw, or the game {@link Reply#refuse refused} the call. */
    VETOED,
    /** The client called the RPC more often than its {@link Rpc#limit} allows, or has 256 calls that await answers. */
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
    /** The server could not decode the argument, a record's constructor refused it, or the server's version of the game cannot hold it. */
    INVALID,
    /** The server does not declare the RPC, or there was no client or group to relay it to. */
    NO_RECEIVER,
    /**
     * The connection ended before the server had answered. After a kick, a ban or a stop the call has not run. After a time-out or a crash
     * it may have.
     */
    DISCONNECTED,
    /** The handler of a {@link ServerRequest} threw before it answered. */
    FAILED,
    /** The handler of a {@link ServerRequest} ran, but gave no answer within 30 s, too much was already on its way to the client, or another engine took the world over first. */
    NO_ANSWER,
    /** The server answered a {@link ServerRequest}, but this version of the game cannot hold the answer. */
    INVALID_ANSWER
}
