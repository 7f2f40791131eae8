package io.throng.model;

/** Why a connection ended, or never began. Later releases may add constants at the end. */
public enum DisconnectReason {
    /** The client closed it. */
    CLOSED,
    /** No gateway answered the handshake. */
    NO_ANSWER,
    /** Nothing was heard from the other end for too long. */
    TIMED_OUT,
    /** The gateway speaks another version of the protocol. */
    WRONG_VERSION,
    /** The token was not made with a key of the gateway's, or is for another world. */
    BAD_TOKEN,
    EXPIRED_TOKEN,
    /** The gateway or the world has no room for another client. */
    FULL,
    /** The game did not admit the player. */
    REFUSED,
    /** Client and server declare the same name in different ways. */
    INCOMPATIBLE,
    /** One end did not take reliable messages as fast as they were sent. */
    OVERFLOW,
    /** One end sent something that the protocol forbids. */
    PROTOCOL_ERROR,
    /** The gateway or the engine stopped, or they lost each other. */
    SERVER_GONE,
    /** Another connection is using the token. */
    TOKEN_IN_USE,
    /** The client sent far more than its limits allow. */
    RATE_LIMITED,
    /** The game kicked the player, who may join again. */
    KICKED,
    BANNED
}
