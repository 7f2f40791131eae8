package io.throng.model;

import io.throng.model.internal.types.ActorValues;
import io.throng.model.internal.values.Codecs;
import io.throng.model.internal.values.Shape;

/** A replicated boolean, false at first. */
public final class BooleanProperty extends Replicated<BooleanProperty, Boolean> {
    private boolean initial;

    BooleanProperty(MorpheusActor actor, String name) {
        super(actor, name, Level.FOREGROUND);
    }

    public BooleanProperty initial(boolean value) {
        initial = value;
        return declared();
    }

    public boolean get() {
        return readField(initial ? 1 : 0) != 0;
    }

    public void set(boolean value) {
        writeField(value ? 1 : 0);
    }

    @Override
    Boolean value() {
        return get();
    }

    @Override
    Shape shape() {
        return Codecs.BOOLEAN.shape();
    }

    @Override
    void initialise() {
        storeField(initial ? 1 : 0);
    }

    @Override
    void validate(ActorValues values, int property) {
        Codecs.BOOLEAN.decode(values.encoded(property), null);
    }
}
