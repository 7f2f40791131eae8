package io.throng.model.internal.admission;

/**
 * What a gateway found in a player's token.
 *
 * @param tokenId tells the token from every other, and gives nothing of its secret away
 */
public record Ticket(long tokenId, String world, String playerId, String playerData, Attempt attempt) {}
