package io.throng.model;

import io.throng.model.internal.types.ActorValues;
import io.throng.model.internal.values.Codecs;
import io.throng.model.internal.values.Shape;

/** A replicated finite float, 0 at first. It is exact at every level, and takes 32 bits when it changes. */
public final class FloatProperty extends Replicated<FloatProperty, Float> {
    private float initial;

    FloatProperty(MorpheusActor actor, String name) {
        super(actor, name, Level.FOREGROUND);
    }

    public FloatProperty initial(float value) {
        initial = checked(value);
        return declared();
    }

    public float get() {
        return Float.intBitsToFloat(readField(Float.floatToIntBits(initial)));
    }

    public void set(float value) {
        writeField(Float.floatToIntBits(checked(value)));
    }

    @Override
    Float value() {
        return get();
    }

    @Override
    Shape shape() {
        return Codecs.FLOAT.shape();
    }

    @Override
    void initialise() {
        storeField(Float.floatToIntBits(initial));
    }

    @Override
    void validate(ActorValues values, int property) {
        Codecs.FLOAT.decode(values.encoded(property), null);
    }

    private float checked(float value) {
        try {
            return (float) Codecs.finite(value);
        } catch (IllegalArgumentException e) {
            throw refused(e);
        }
    }
}
