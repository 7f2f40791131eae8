package io.throng.client.internal.runtime;

import io.throng.client.internal.link.ClientLink;

/** A path for datagrams to and from one gateway. Nothing here blocks. */
public interface Transport extends ClientLink.Sender {
    /** Copies the next datagram into {@code buffer} and returns its length, or -1 if none waits. */
    int receive(byte[] buffer);

    void close();
}
