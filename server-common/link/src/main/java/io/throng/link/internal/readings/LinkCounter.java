package io.throng.link.internal.readings;

import io.throng.base.internal.counters.Counter;

/** What both ends of the engine link count. */
public enum LinkCounter implements Counter {
    /** Transfer payload bytes that an engine sent its gateways, or that a gateway sent its clients, not counting resends. */
    PAYLOAD_BYTES_SENT,
    LINK_MESSAGES_MALFORMED
}
