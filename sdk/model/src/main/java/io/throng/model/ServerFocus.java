package io.throng.model;

/** The server's control over one client's focus. A viewpoint set here overrides the client's, and pins are added to the client's. */
public interface ServerFocus extends Focus {
    /** Whether the client's choice of viewpoint counts. At first it does. */
    void allowViewpoint(boolean isAllowed);

    /** Whether the client's pins count. At first they do. */
    void allowPins(boolean isAllowed);
}
