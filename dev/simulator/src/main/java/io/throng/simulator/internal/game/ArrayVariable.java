package io.throng.simulator.internal.game;

import io.throng.model.ArrayProperty;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** An array that is edited in place, so that it travels as patches. */
final class ArrayVariable<T> extends Variable {
    static final int MAX_ELEMENTS = 24;

    private final ArrayProperty<T> array;
    private final Function<Supply, T> elements;

    ArrayVariable(String name, ArrayProperty<T> array, Function<Supply, T> elements) {
        super(name, array, List.of());
        this.array = array;
        this.elements = elements;
    }

    @Override
    public Object read() {
        return List.copyOf(array.asList());
    }

    @Override
    public Object write(Supply supply, Object last) {
        List<Object> meant = new ArrayList<>((List<?>) last);
        for (int edits = supply.random.nextInt(1, 4); edits > 0; edits--) {
            edit(supply, meant);
        }
        return List.copyOf(meant);
    }

    private void edit(Supply supply, List<Object> meant) {
        int at = supply.random.nextInt(meant.size() + 1);
        int choice = supply.random.nextInt(40);
        T element = elements.apply(supply);
        if (choice == 0) {
            array.clear();
            meant.clear();
        } else if (meant.size() < MAX_ELEMENTS && (choice < 20 || at == meant.size())) {
            array.add(at, element);
            meant.add(at, element);
        } else if (choice < 30) {
            array.remove(at % meant.size());
            meant.remove(at % meant.size());
        } else {
            array.set(at % meant.size(), element);
            meant.set(at % meant.size(), element);
        }
    }
}
