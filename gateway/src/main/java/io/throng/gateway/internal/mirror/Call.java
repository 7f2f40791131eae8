package io.throng.gateway.internal.mirror;

import io.throng.model.internal.messages.Messages;
import io.throng.protocol.internal.events.Events;

/**
 * An RPC or other message on its way to clients, whose argument the gateway does not read.
 *
 * @param kind the event that carries it
 * @param order its place among its tick's calls
 * @param isRelayed whether it is a reliable multicast that a client made
 */
@SuppressWarnings("ArrayRecordComponent")
public record Call(int kind, int order, boolean isReliable, boolean isRelayed, byte[] payload) {

    static Call multicast(int order, boolean isReliable, byte[] payload) {
        return new Call(Events.MULTICAST, order, isReliable, isReliable && Messages.isRelayed(payload), payload);
    }
}
