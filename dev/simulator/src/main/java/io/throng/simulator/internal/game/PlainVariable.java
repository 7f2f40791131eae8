package io.throng.simulator.internal.game;

import io.throng.model.Property;
import io.throng.model.Replicated;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** A variable whose next value does not depend on its last, and arrives without rounding. */
final class PlainVariable<T> extends Variable {
    private final Supplier<T> getter;
    private final Consumer<T> setter;
    private final Function<Supply, T> values;

    PlainVariable(
            String name,
            Replicated<?, ?> property,
            T blank,
            Supplier<T> getter,
            Consumer<T> setter,
            Function<Supply, T> values) {
        super(name, property, blank);
        this.getter = getter;
        this.setter = setter;
        this.values = values;
    }

    PlainVariable(String name, Property<T> property, T blank, Function<Supply, T> values) {
        this(name, property, blank, property::get, property::set, values);
    }

    @Override
    public Object read() {
        return getter.get();
    }

    @Override
    public Object write(Supply supply, Object last) {
        T next = values.apply(supply);
        setter.accept(next);
        return next;
    }
}
