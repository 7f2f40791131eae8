package io.throng.model.internal.values;

import io.throng.model.internal.bits.BitReader;
import io.throng.model.internal.bits.BitWriter;
import io.throng.model.internal.bits.MalformedException;
import java.util.function.BiConsumer;
import java.util.function.Function;

/**
 * Turns one type of value into bits and back. Writing a value that the shape forbids throws {@link
 * IllegalArgumentException}, and reading one throws {@link MalformedException}.
 */
public record ValueCodec<T>(Shape shape, BiConsumer<BitWriter, T> writer, Function<BitReader, T> reader) {
    public void write(BitWriter out, T value) {
        if (value == null) {
            throw new IllegalArgumentException("the value is null");
        }
        writer.accept(out, value);
    }

    public T read(BitReader in) {
        return reader.apply(in);
    }

    public byte[] encode(T value) {
        var out = new BitWriter();
        write(out, value);
        return out.toBytes();
    }

    public T decode(byte[] bytes) {
        var in = new BitReader().wrap(bytes);
        T value = read(in);
        if (in.remainingBits() >= 8) {
            throw new MalformedException("bytes follow the end of a value");
        }
        return value;
    }

    /** The same codec for callers that have checked the value's type some other way. */
    @SuppressWarnings("unchecked")
    public ValueCodec<Object> erased() {
        return (ValueCodec<Object>) this;
    }
}
