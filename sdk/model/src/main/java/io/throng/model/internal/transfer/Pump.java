package io.throng.model.internal.transfer;

import io.throng.model.Payload;

/** Sends a payload's chunks to the far end: a client does so itself, and the engine has a gateway do it. */
public interface Pump {
    /** Starts sending from {@code offset}, in place of any transfer that has the same tag. */
    void start(int tag, Payload payload, int offset, int chunkBytes);

    void stop(int tag);
}
