package io.throng.simulator.internal.truth;

import io.throng.simulator.internal.game.CallKind;
import org.jspecify.annotations.Nullable;

/**
 * One RPC that the game has made.
 *
 * @param crate the actor that its argument names
 * @param handovers the target's {@link Life#handovers} when the call was made
 * @param hidings the target's {@link Life#hidings} then
 * @param callerLosses how many periods in which the target was hidden from the caller had ended by then
 */
public record Call(
        int serial,
        CallKind kind,
        int caller,
        Life target,
        String text,
        @Nullable Life crate,
        int handovers,
        int hidings,
        int callerLosses) {
    /** Whether the target has been hidden from the caller at any moment since the call was made. */
    public boolean hasCallerLostTarget() {
        return target.lossesOf(caller) != callerLosses;
    }

    @Override
    public String toString() {
        return "call " + serial + " (" + kind.label() + " on " + target + " from " + Truth.nameOf(caller) + ")";
    }
}
