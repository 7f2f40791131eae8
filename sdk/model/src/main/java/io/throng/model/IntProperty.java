package io.throng.model;

import io.throng.model.internal.types.ActorValues;
import io.throng.model.internal.values.Codecs;
import io.throng.model.internal.values.Shape;

/** A replicated integer within a range. At first it is the value in the range that is nearest to 0. */
public final class IntProperty extends Replicated<IntProperty, Integer> {
    private final int min;
    private final int max;
    private int initial;

    IntProperty(MorpheusActor actor, String name, int min, int max) {
        super(actor, name, Level.FOREGROUND);
        if (min > max) {
            throw refused(new IllegalArgumentException("its range " + min + ".." + max + " is empty"));
        }
        this.min = min;
        this.max = max;
        initial = Math.max(min, Math.min(max, 0));
    }

    public IntProperty initial(int value) {
        initial = checked(value);
        return declared();
    }

    public int get() {
        return readField(initial - min) + min;
    }

    public void set(int value) {
        writeField(checked(value) - min);
    }

    @Override
    Integer value() {
        return get();
    }

    @Override
    Shape shape() {
        return Codecs.integer(min, max).shape();
    }

    @Override
    void initialise() {
        storeField(initial - min);
    }

    @Override
    void validate(ActorValues values, int property) {
        Codecs.integer(min, max).decode(values.encoded(property), null);
    }

    private int checked(int value) {
        try {
            return Codecs.inRange(value, min, max);
        } catch (IllegalArgumentException e) {
            throw refused(e);
        }
    }
}
