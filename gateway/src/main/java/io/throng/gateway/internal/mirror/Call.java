package io.throng.gateway.internal.mirror;

/**
 * An RPC or other message on its way to clients, which the gateway does not read.
 *
 * @param kind the event that carries it
 * @param order its place among its tick's calls
 */
@SuppressWarnings("ArrayRecordComponent")
public record Call(int kind, int order, boolean isReliable, byte[] payload) {}
