package io.throng.model.internal.values;

import io.throng.base.internal.bits.BitReader;
import io.throng.base.internal.bits.BitWriter;

/** An actor's id: a slot, which is reused, and the slot's generation, which is not. No id is 0. */
public final class ActorId {
    /** The slots of the actors that everyone sees. As many again follow them, for private actors. */
    public static final int MAX_SLOTS = 1 << 20;

    public static final int SLOT_BITS = 21;

    private ActorId() {}

    public static long of(int slot, int generation) {
        return (long) generation << 32 | slot;
    }

    public static int slot(long id) {
        return (int) id;
    }

    public static int generation(long id) {
        return (int) (id >>> 32);
    }

    /** Whether the actor is private: its type is relevant only to its owner. */
    public static boolean isPrivate(long id) {
        return slot(id) >= MAX_SLOTS;
    }

    public static void write(BitWriter out, long id) {
        out.writeVarint(slot(id));
        out.writeVarint(generation(id));
    }

    public static long read(BitReader in) {
        return of(in.readVarint(2 * MAX_SLOTS, "a slot"), in.readVarint());
    }

    public static String format(long id) {
        return slot(id) + "." + generation(id);
    }
}
