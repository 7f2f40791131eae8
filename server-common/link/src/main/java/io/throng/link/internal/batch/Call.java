package io.throng.link.internal.batch;

import io.throng.link.internal.sbe.Audience;

/**
 * An RPC or other message on its way from the engine to clients. A gateway does not read its payload.
 *
 * @param target the session, the actor's slot or the group that the audience is of; 0 for everyone
 * @param order its place among its tick's calls
 * @param isRelayed whether it is a reliable multicast that a client made, which a gateway sheds for a client that is behind
 */
@SuppressWarnings("ArrayRecordComponent")
public record Call(Audience audience, int target, int order, boolean isReliable, boolean isRelayed, byte[] payload) {}
