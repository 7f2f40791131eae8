package io.throng.gateway.internal.core;

/** Whether a gateway takes newcomers, and if not, why not. */
public enum GatewayState {
    READY,

    /** The gateway lacks the time or the places for new clients. It still takes resuming players, up to its limit on clients. */
    FULL,

    /** The gateway lacks the key that mints its engine's tokens, and so would refuse them. */
    WRONG_KEYS,

    NO_ENGINE,
    DRAINING;

    /** Whether a new token should list the gateway. One that is full may have room by the time that the token is used. */
    public boolean isInService() {
        return this == READY || this == FULL;
    }
}
