package io.throng.model.internal.counters;

import java.util.Locale;

/** Everything that is refused, dropped or retried, by reason, and the bytes of bulk transfers. */
public enum Counter {
    // Either end of a client link.
    DATAGRAMS_MALFORMED,
    DATAGRAMS_UNAUTHENTICATED,
    DATAGRAMS_REPLAYED,
    DATAGRAMS_UNSENT,
    PACKETS_MALFORMED,
    PACKETS_STALE,
    PACKETS_PRESUMED_LOST,
    PACKETS_UNDECODABLE,

    UNRELIABLE_CALLS_DROPPED,

    TRANSFERS_FAILED,

    /** By an engine to its gateways, or by a gateway to its clients with resends aside. */
    PAYLOAD_BYTES_SENT,

    // Gateway.
    HANDSHAKES_WRONG_VERSION,
    HANDSHAKES_BAD_COOKIE,
    HANDSHAKES_BAD_TOKEN,
    HANDSHAKES_EXPIRED_TOKEN,
    HANDSHAKES_FULL,
    SESSIONS_TIMED_OUT,
    SESSIONS_OVERFLOWED,
    SESSIONS_BROKE_PROTOCOL,
    INPUT_OVERFLOWS,
    INPUTS_DROPPED_WHILE_DETACHED,
    RESYNCS,
    TICKS_NOT_PACKED,
    TURNS_SKIPPED,
    ROUNDS_THROTTLED,

    // Engine.
    TICKS_SKIPPED,
    RING_FULL,
    GATEWAYS_CUT_OFF,
    GATEWAYS_LOST,
    LINK_MESSAGES_MALFORMED,
    INPUTS_STALE,
    INPUTS_MALFORMED,
    WRITES_WITHOUT_AUTHORITY,
    WRITES_INVALID,
    WRITES_VETOED,
    WRITES_STALE,
    CALLS_WITHOUT_AUTHORITY,
    CALLS_INVALID,
    CALLS_VETOED,
    CALLS_WITHOUT_ACTOR,
    CALLS_WITHOUT_RECEIVER,
    CALLS_OUT_OF_ORDER,
    OUTBOX_OVERFLOWS,
    FOCUS_FORBIDDEN,

    // Engine and client.
    GAME_EXCEPTIONS;

    /** The name in logs and reports. */
    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
