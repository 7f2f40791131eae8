package io.throng.model.internal.messages;

/** Why a client may have missed reliable multicasts. The order of the constants gives their codes. */
public enum MulticastGap {
    SLOW_LINK("other players' multicasts came faster than its link could carry them"),
    LONG_BREAK("more was sent during its break than the server keeps");

    private final String cause;

    MulticastGap(String cause) {
        this.cause = cause;
    }

    /** The cause that a code names. A later release may have more codes. */
    public static String describe(int code) {
        return code < values().length ? values()[code].cause : "reason " + code;
    }

    /** A whole {@link Messages#MULTICAST_GAP} message. */
    @SuppressWarnings("EnumOrdinal")
    public byte[] toMessage() {
        return Messages.unnumbered(Messages.MULTICAST_GAP, new byte[] {(byte) ordinal()});
    }
}
