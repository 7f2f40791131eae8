package io.throng.model.internal.messages;

import io.throng.model.DisconnectReason;

/** The wire codes of {@link DisconnectReason}. */
public final class Reasons {
    /** The detail that a connection is given when a second login replaces it. */
    public static final String REPLACED = "this player has logged in again elsewhere";

    private Reasons() {}

    @SuppressWarnings("EnumOrdinal")
    public static int code(DisconnectReason reason) {
        return reason.ordinal();
    }

    /** A reason from a later release reads as a refusal. */
    public static DisconnectReason of(int code) {
        DisconnectReason[] reasons = DisconnectReason.values();
        return code < reasons.length ? reasons[code] : DisconnectReason.REFUSED;
    }

    /** Whether a connection that the engine ends for this reason is first sent the server's last calls and values. */
    public static boolean lingers(DisconnectReason reason) {
        return switch (reason) {
            case KICKED, BANNED, RATE_LIMITED, SERVER_GONE -> true;
            default -> false;
        };
    }

    /** The detail to show for a gateway's refusal, whose datagram carries only a code. */
    public static String ofRefusal(DisconnectReason reason) {
        return switch (reason) {
            case BAD_TOKEN -> "the token was made with another key than the gateway's";
            case EXPIRED_TOKEN -> "the token has expired; get a new one";
            case TOKEN_IN_USE -> "another connection is using this token; get a new one";
            case WRONG_VERSION -> "the gateway speaks another version of the protocol";
            case FULL -> "the gateway is full; try again later";
            case SERVER_GONE -> "no gateway has an engine, or they are all draining; try again later";
            default -> "the gateway refused the connection";
        };
    }
}
