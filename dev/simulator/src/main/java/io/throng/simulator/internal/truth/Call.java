package io.throng.simulator.internal.truth;

import io.throng.simulator.internal.game.CallKind;
import org.jspecify.annotations.Nullable;

/**
 * One RPC that the game has made.
 *
 * @param crate the actor that its argument names
 * @param handovers the target's {@link Life#handovers} when the call was made
 */
public record Call(
        int serial,
        CallKind kind,
        int caller,
        Life target,
        String text,
        @Nullable Life crate,
        int handovers) {
    @Override
    public String toString() {
        return "call " + serial + " (" + kind.label() + " on " + target + " from " + Truth.nameOf(caller) + ")";
    }
}
