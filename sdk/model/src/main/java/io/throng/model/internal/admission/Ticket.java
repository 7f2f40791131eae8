package io.throng.model.internal.admission;

import java.nio.ByteBuffer;

/**
 * What a gateway found in a player's token.
 *
 * @param tokenId identifies the token without revealing its secret
 * @param introduction the client's encoded {@link Introduction}, or no bytes
 */
public record Ticket(
        long tokenId, String world, String playerId, String playerData, Attempt attempt, ByteBuffer introduction) {
    private static final ByteBuffer NO_INTRODUCTION = ByteBuffer.allocate(0);

    public Ticket(long tokenId, String world, String playerId, String playerData, Attempt attempt) {
        this(tokenId, world, playerId, playerData, attempt, NO_INTRODUCTION);
    }

    public Ticket withIntroduction(byte[] encoded) {
        return new Ticket(tokenId, world, playerId, playerData, attempt, ByteBuffer.wrap(encoded));
    }

    public byte[] introductionBytes() {
        byte[] bytes = new byte[introduction.limit()];
        introduction.get(0, bytes);
        return bytes;
    }

    public Ticket withoutIntroduction() {
        return new Ticket(tokenId, world, playerId, playerData, attempt);
    }
}
