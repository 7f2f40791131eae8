package io.throng.gateway.internal.core;

import io.throng.gateway.internal.session.DatagramReceiver;
import io.throng.protocol.internal.seal.Datagrams;
import java.net.InetSocketAddress;

/** Datagrams that have been read but not yet handled. Handling them together lets their sessions be prefetched. */
public final class DatagramBatch implements DatagramReceiver {
    public static final int CAPACITY = 64;

    // One byte over the limit, so that an oversized datagram still shows as one.
    final byte[][] datagrams = new byte[CAPACITY][Datagrams.MAX_BYTES + 1];
    final int[] lengths = new int[CAPACITY];
    final InetSocketAddress[] senders = new InetSocketAddress[CAPACITY];
    int count;

    public boolean isFull() {
        return count == CAPACITY;
    }

    @Override
    public void onDatagram(byte[] datagram, int length, InetSocketAddress from) {
        lengths[count] = Math.min(length, Datagrams.MAX_BYTES + 1);
        senders[count] = from;
        System.arraycopy(datagram, 0, datagrams[count], 0, lengths[count]);
        count++;
    }
}
