package io.throng.model.internal.messages;

import io.throng.model.DisconnectReason;

/** The wire codes of {@link DisconnectReason}. */
public final class Reasons {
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
}
