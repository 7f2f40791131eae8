package io.throng.link.internal.batch;

import org.agrona.DirectBuffer;

/** Where one end puts messages for the other: an Aeron publication, or a simulated one. */
public interface Outlet {
    /** Never blocks. Returns false if the message cannot be taken yet. */
    boolean offer(DirectBuffer buffer, int offset, int length);

    default void close() {}
}
