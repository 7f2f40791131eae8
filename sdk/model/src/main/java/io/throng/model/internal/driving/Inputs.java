package io.throng.model.internal.driving;

import io.throng.model.internal.bits.BitReader;
import io.throng.model.internal.bits.MalformedException;
import io.throng.model.internal.values.Codecs;
import io.throng.model.internal.values.Shape;
import io.throng.model.internal.values.ValueCodec;
import java.util.ArrayList;
import java.util.List;

/**
 * An input's number, and that input and the five before it, newest first. So five messages in a row can be lost.
 */
public record Inputs<I>(int number, List<I> latest) {
    public static final int CARRIED = 6;

    public static <I> ValueCodec<Inputs<I>> codec(ValueCodec<I> input) {
        ValueCodec<Integer> number = Codecs.integer(0, Integer.MAX_VALUE);
        List<String> names = new ArrayList<>(List.of("number"));
        List<Shape> fields = new ArrayList<>(List.of(number.shape()));
        for (int back = 0; back < CARRIED; back++) {
            names.add("back" + back);
            fields.add(input.shape());
        }
        return new ValueCodec<>(
                new Shape(Shape.Kind.RECORD, 0, 0, 0, List.copyOf(names), List.copyOf(fields)),
                (out, inputs) -> {
                    number.write(out, inputs.number);
                    inputs.latest.forEach(each -> input.write(out, each));
                },
                (in, world) -> new Inputs<>(number.read(in, world), readValid(in, input)));
    }

    /** Stops at one that the game's record refuses. A client in another language cannot know of that test. */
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
