package io.throng.model.internal.startup;

import io.throng.model.ArrayProperty;
import io.throng.model.MorpheusActor;
import io.throng.model.Property;
import io.throng.model.internal.values.Shape;

/**
 * Stands for one loaded sublevel, and names its actors. Being an actor in everyone's foreground, it reaches clients in
 * the same step as they do. A game never sees it.
 */
public final class Manifest extends MorpheusActor {
    public static final String TYPE_NAME = "throng.Sublevel";
    public static final int MAX_NAME_BYTES = 64;

    /** What an entry takes beside its name. */
    public static final int ENTRY_BYTES = 9;

    public record Entry(String name, long id) {}

    /** Empty for the level's own actors. */
    public final Property<String> sublevel = stringProperty("name", MAX_NAME_BYTES);

    public final ArrayProperty<Entry> entries = arrayProperty("actors", Entry.class, Shape.MAX_ELEMENTS);
}
