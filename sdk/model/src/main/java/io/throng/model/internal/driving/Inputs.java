package io.throng.model.internal.driving;

import io.throng.base.internal.bits.BitReader;
import io.throng.base.internal.bits.BitWriter;
import io.throng.base.internal.bits.MalformedException;
import io.throng.model.internal.values.ActorId;
import io.throng.model.internal.values.ValueCodec;
import java.util.ArrayList;
import java.util.List;

/** A driver's newest input with its number, and the five inputs before it, newest first. Five messages in a row can be lost safely. */
public record Inputs<I>(int number, List<I> latest) {
    public static final int CARRIED = 6;

    /**
     * The body of a message from the driver.
     *
     * @param givenTick the newest tick that the driver had heard of when its game gave the newest input
     */
    public byte[] encode(long actorId, int givenTick, ValueCodec<I> input) {
        var out = new BitWriter();
        ActorId.write(out, actorId);
        out.writeVarint(givenTick);
        out.writeVarint(number);
        latest.forEach(each -> input.write(out, each));
        return out.toBytes();
    }

    /** Reads what follows the actor and the tick. */
    public static <I> Inputs<I> read(BitReader in, ValueCodec<I> input) {
        return new Inputs<>(in.readVarint(Integer.MAX_VALUE, "an input's number"), readValid(in, input));
    }

    /** Reads inputs until the record's constructor refuses one. A client in another language cannot run that constructor's checks. */
    private static <I> List<I> readValid(BitReader in, ValueCodec<I> input) {
        List<I> valid = new ArrayList<>(CARRIED);
        try {
            while (valid.size() < CARRIED) {
                valid.add(input.read(in, null));
            }
        } catch (MalformedException e) {
            in.skip(in.remainingBits());
        }
        return valid;
    }
}
