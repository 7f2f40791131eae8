package io.throng.link.internal.batch;

import io.throng.link.internal.sbe.Audience;

/**
 * An RPC or other message on its way from the engine to clients. A gateway does not read its payload.
 *
 * @param target a session's id, an actor's slot or a group's id, depending on the audience; 0 for everyone
 * @param order the call's position among its tick's calls
 * @param isRelayed whether this is a client's reliable multicast, which a gateway drops for a receiver that is behind
 */
@SuppressWarnings("ArrayRecordComponent")
public record Call(Audience audience, int target, int order, boolean isReliable, boolean isRelayed, byte[] payload) {}
