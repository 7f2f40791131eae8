package io.throng.gateway.internal.mirror;

import io.throng.base.internal.bits.BitReader;
import io.throng.model.internal.arrays.Elements;
import io.throng.model.internal.arrays.Patches;
import org.jspecify.annotations.Nullable;

/**
 * One array of one actor. Each change makes a new list and leaves the old one as it was, so a client's place is a
 * reference to the list that it was last sent. Clients in the same place share one patch.
 */
public final class MirroredArray {
    private final Patches patches;
    private Elements current = new Elements();
    private byte @Nullable [] whole;
    private @Nullable Elements patchedFrom;
    private byte[] patch = {};

    MirroredArray(Patches patches) {
        this.patches = patches;
    }

    /** Do not change it. */
    public Elements current() {
        return current;
    }

    /** What a client that was last sent {@code held}, or nothing, needs. */
    @SuppressWarnings("ReferenceEquality")
    public byte[] patchFrom(@Nullable Elements held) {
        if (held == null) {
            whole = whole == null ? patches.encode(current, null) : whole;
            return whole;
        }
        if (held != patchedFrom) {
            patchedFrom = held;
            patch = patches.encode(current, held);
        }
        return patch;
    }

    /** Returns whether that was a change. */
    boolean apply(byte[] fromEngine) {
        Elements next = current.copy();
        patches.apply(new BitReader().wrap(fromEngine), next);
        if (next.version() == current.version()) {
            return false;
        }
        current = next;
        whole = null;
        patchedFrom = null;
        return true;
    }
}
