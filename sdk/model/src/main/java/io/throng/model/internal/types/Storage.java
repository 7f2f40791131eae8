package io.throng.model.internal.types;

/** How a property is kept, which is also how it travels. */
public enum Storage {
    /** In its actor's row, and sent as state. */
    FIELDS,
    /** As bytes, sent whole as an event. */
    BLOB,
    /** As a list of elements, whose edits are sent as events. */
    ARRAY
}
