package io.throng.model.internal.startup;

import io.throng.model.ArrayProperty;
import io.throng.model.MorpheusActor;
import io.throng.model.Property;
import io.throng.model.internal.values.Shape;

/**
 * A hidden actor that represents one loaded sublevel, and lists the names and ids of its actors. It is in everyone's foreground, so
 * it reaches a client in the same tick's events as those actors do.
 */
public final class Manifest extends MorpheusActor {
    public static final String TYPE_NAME = "throng.Sublevel";
    public static final int MAX_NAME_BYTES = 64;

    /** The bytes that an entry takes in addition to its name. */
    public static final int ENTRY_BYTES = 9;

    public record Entry(String name, long id) {}

    /** The sublevel's name, which is empty for the actors that are in no sublevel. */
    public final Property<String> sublevel = stringProperty("name", MAX_NAME_BYTES);

    public final ArrayProperty<Entry> entries = arrayProperty("actors", Entry.class, Shape.MAX_ELEMENTS);
}
