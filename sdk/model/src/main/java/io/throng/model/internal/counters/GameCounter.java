package io.throng.model.internal.counters;

import io.throng.base.internal.counters.Counter;

/** What the game API counts, on the server and on a client alike. */
public enum GameCounter implements Counter {
    UNRELIABLE_CALLS_DROPPED,
    TRANSFERS_FAILED,
    INPUTS_TOO_FAST,
    WRITES_WITHOUT_AUTHORITY,
    WRITES_INVALID,
    CALLS_WITHOUT_AUTHORITY,
    CALLS_INVALID,
    CALLS_WITHOUT_ACTOR,
    CALLS_WITHOUT_RECEIVER,
    CALLS_OUT_OF_ORDER,
    MULTICAST_GAPS,
    OUTBOX_OVERFLOWS,
    GAME_EXCEPTIONS
}
