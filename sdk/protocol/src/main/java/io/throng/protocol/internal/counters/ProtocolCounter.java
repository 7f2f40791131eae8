package io.throng.protocol.internal.counters;

import io.throng.base.internal.counters.Counter;

/** What either end of a client link counts. */
public enum ProtocolCounter implements Counter {
    DATAGRAMS_MALFORMED,
    DATAGRAMS_UNAUTHENTICATED,
    DATAGRAMS_REPLAYED,
    PACKETS_MALFORMED,
    PACKETS_STALE,
    PACKETS_PRESUMED_LOST,
    PACKETS_UNDECODABLE,
    HANDSHAKES_WRONG_VERSION,
    HANDSHAKES_BAD_COOKIE,
    HANDSHAKES_BAD_TOKEN,
    HANDSHAKES_EXPIRED_TOKEN,
    CALLS_REFUSED
}
