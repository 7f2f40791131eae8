package io.throng.model;

import io.throng.model.internal.types.ActorValues;
import io.throng.model.internal.values.Codecs;
import io.throng.model.internal.values.Shape;

/** A replicated integer within a range. At first it is the value in the range that is nearest to 0. */
public final class IntProperty extends Replicated<IntProperty, Integer> {
    private final int min;
    private final int max;
    private int initial;

    /** The last value read that was in range. Only a translated property needs it. */
    private int held;

    IntProperty(MorpheusActor actor, String name, int min, int max) {
        super(actor, name, Level.FOREGROUND);
        if (min > max) {
            throw refused(new IllegalArgumentException("its range " + min + ".." + max + " is empty"));
        }
        this.min = min;
        this.max = max;
        initial = Math.max(min, Math.min(max, 0));
        held = initial;
    }

    public IntProperty initial(int value) {
        initial = checked(value);
        held = initial;
        return declared();
    }

    public int get() {
        if (translation == null) {
            return readField(initial - min) + min;
        }
        held = !isWithheld() && fits() ? stored() : held;
        return held;
    }

    public void set(int value) {
        if (translation == null) {
            writeField(checked(value) - min);
        } else {
            toStored(Codecs.integer(min, max).encode(checked(value)));
            writeField(value - storedShape().min());
        }
    }

    @Override
    boolean fits() {
        return translation == null || (stored() >= min && stored() <= max);
    }

    @Override
    Integer value() {
        return get();
    }

    @Override
    Shape shape() {
        return Codecs.integer(min, max).shape();
    }

    /** What the game reads is in the storage only while the property is not translated, so it has to move if that changes. */
    @Override
    Runnable beforeRetyping() {
        int shown = get();
        boolean wasHeld = isWithheld() || !fits();
        return () -> {
            held = shown;
            if (wasHeld && translation == null && isReplicated()) {
                storeField(shown - min);
            }
        };
    }

    @Override
    void initialise() {
        storeField(initial - min);
    }

    @Override
    void validate(ActorValues values, int property) {
        Codecs.integer(min, max).decode(values.encoded(property), null);
    }

    /** The value in the server's range, which may be another than this side's. */
    private int stored() {
        int least = storedShape().min();
        return readField(initial - least) + least;
    }

    private int checked(int value) {
        try {
            return Codecs.inRange(value, min, max);
        } catch (IllegalArgumentException e) {
            throw refused(e);
        }
    }
}
