package io.throng.model;

/**
 * The server's say in what a client sees best. While it sets a viewpoint, the client's own is ignored. Its pins are
 * added to the client's.
 */
public interface ServerFocus extends Focus {
    /** Whether the client's choice of viewpoint counts. At first it does. */
    void allowViewpoint(boolean isAllowed);

    /** Whether the client's pins count. At first they do. */
    void allowPins(boolean isAllowed);
}
