package io.throng.model.internal.messages;

import io.throng.base.internal.bits.BitWriter;

/**
 * What the server tells a client that asks about its own connection.
 *
 * @param hasServerViewpoint whether the game has set a viewpoint, which overrides the client's
 */
public record Status(
        String playerId, boolean isSpectator, boolean allowsViewpoint, boolean allowsPins, boolean hasServerViewpoint) {
    /** The part of a {@link Messages#STATUS} after its number. */
    public byte[] encode() {
        var out = new BitWriter();
        out.writeString(playerId);
        out.writeBit(isSpectator);
        out.writeBit(allowsViewpoint);
        out.writeBit(allowsPins);
        out.writeBit(hasServerViewpoint);
        return out.toBytes();
    }
}
