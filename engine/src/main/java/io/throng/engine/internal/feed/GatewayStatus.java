package io.throng.engine.internal.feed;

/** One gateway as its engine knows it. */
public record GatewayStatus(long id, int clients, long silentNs) {}
