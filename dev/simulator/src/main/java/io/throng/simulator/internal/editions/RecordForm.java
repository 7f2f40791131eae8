package io.throng.simulator.internal.editions;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;

/** A record. A component that the other version lacks is taken from the fallback, and one that this version lacks is dropped. */
public final class RecordForm implements Form {
    private final Record fallback;
    private final RecordComponent[] components;
    private final List<Form> forms;

    /** {@code forms} are in the order of the components. */
    RecordForm(Record fallback, Form... forms) {
        this.fallback = fallback;
        this.forms = List.of(forms);
        components = fallback.getClass().getRecordComponents();
    }

    public Record fallback() {
        return fallback;
    }

    @Override
    public Map<String, Object> draw(RandomGenerator random) {
        Map<String, Object> drawn = new LinkedHashMap<>();
        for (int i = 0; i < components.length; i++) {
            drawn.put(components[i].getName(), forms.get(i).draw(random));
        }
        return drawn;
    }

    @Override
    public Optional<Object> hold(Object plain) {
        Map<String, Object> held = new LinkedHashMap<>();
        for (int i = 0; i < components.length; i++) {
            Object given = ((Map<?, ?>) plain).get(components[i].getName());
            Optional<Object> part = given == null
                    ? Optional.of(partOf(fallback, i))
                    : forms.get(i).hold(given);
            if (part.isEmpty()) {
                return part;
            }
            held.put(components[i].getName(), part.get());
        }
        return Optional.of(held);
    }

    @Override
    public Object merge(Form client, Object next, Object stored) {
        var theirs = (RecordForm) client;
        List<String> names =
                Stream.of(theirs.components).map(RecordComponent::getName).toList();
        Map<String, Object> merged = new LinkedHashMap<>();
        for (int i = 0; i < components.length; i++) {
            String name = components[i].getName();
            Object given = ((Map<?, ?>) next).get(name);
            Object old = requireNonNull(((Map<?, ?>) stored).get(name));
            merged.put(
                    name, given == null ? old : forms.get(i).merge(theirs.forms.get(names.indexOf(name)), given, old));
        }
        return merged;
    }

    @Override
    public Record toJava(Object plain) {
        Object[] parts = new Object[components.length];
        Arrays.setAll(
                parts, i -> forms.get(i).toJava(requireNonNull(((Map<?, ?>) plain).get(components[i].getName()))));
        try {
            return (Record) fallback.getClass().getConstructors()[0].newInstance(parts);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public Map<String, Object> toPlain(Object java) {
        Map<String, Object> plain = new LinkedHashMap<>();
        for (int i = 0; i < components.length; i++) {
            plain.put(components[i].getName(), partOf(java, i));
        }
        return plain;
    }

    private Object partOf(Object java, int index) {
        try {
            return forms.get(index).toPlain(components[index].getAccessor().invoke(java));
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }
}
