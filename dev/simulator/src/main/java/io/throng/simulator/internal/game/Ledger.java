package io.throng.simulator.internal.game;

import io.throng.model.ArrayProperty;
import io.throng.model.IntProperty;
import io.throng.model.NamedTimer;

/** What only the server knows of an actor. */
public record Ledger(IntProperty total, ArrayProperty<String> entries, NamedTimer alarm) {
    public static final int MAX_ENTRIES = 4;
}
