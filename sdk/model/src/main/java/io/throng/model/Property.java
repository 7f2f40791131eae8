package io.throng.model;

import io.throng.model.internal.types.ActorValues;
import io.throng.model.internal.values.Shape;
import io.throng.model.internal.values.ValueCodec;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A replicated value that is an object. It is never null. */
public final class Property<T> extends Replicated<Property<T>> {
    private static final byte[][] NO_BLOBS = {};

    private final ValueCodec<T> codec;
    private byte[][] blobs = NO_BLOBS;
    private T value;
    // The blob that value was decoded from.
    private byte @Nullable [] decoded;

    Property(MorpheusActor actor, String name, Supplier<ValueCodec<T>> codec, T initial) {
        super(actor, name, Level.FOREGROUND);
        try {
            this.codec = codec.get();
        } catch (IllegalArgumentException e) {
            throw refused(e);
        }
        value = initial;
    }

    public Property<T> initial(T first) {
        Property<T> self = declared();
        value = codec.decode(encode(first));
        return self;
    }

    public T get() {
        if (start >= 0 && blobs[start] != decoded && blobs[start].length > 0) {
            decoded = blobs[start];
            value = codec.decode(decoded);
        }
        return value;
    }

    public void set(T next) {
        byte[] encoded = encode(next);
        beforeWrite(false);
        blobs[start] = encoded;
        afterWrite(false);
    }

    @Override
    Shape shape() {
        return codec.shape();
    }

    @Override
    void bind(ActorValues values, int property) {
        super.bind(values, property);
        blobs = values.blobs;
    }

    @Override
    void initialise() {
        blobs[start] = encode(value);
    }

    @Override
    void validate(ActorValues values, int property) {
        codec.decode(values.encoded(property));
    }

    private byte[] encode(T next) {
        try {
            return codec.encode(next);
        } catch (IllegalArgumentException e) {
            throw refused(e);
        }
    }
}
