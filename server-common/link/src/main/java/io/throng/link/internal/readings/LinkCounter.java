package io.throng.link.internal.readings;

import io.throng.base.internal.counters.Counter;

/** What both ends of the engine link count. */
public enum LinkCounter implements Counter {
    /** By an engine to its gateways, or by a gateway to its clients with resends aside. */
    PAYLOAD_BYTES_SENT,
    LINK_MESSAGES_MALFORMED
}
