package io.throng.model.internal.admission;

/**
 * What a gateway found in a player's token.
 *
 * @param tokenId identifies the token without revealing its secret
 */
public record Ticket(long tokenId, String world, String playerId, String playerData, Attempt attempt) {}
