package io.throng.fuzz;

import io.throng.client.internal.runtime.Transport;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Queue;
import java.util.function.Consumer;

/** A client's socket. */
final class MemoryTransport implements Transport {
    final Queue<byte[]> arrived = new ArrayDeque<>();

    private final Consumer<byte[]> sink;

    MemoryTransport(Consumer<byte[]> sink) {
        this.sink = sink;
    }

    @Override
    public void send(int gateway, byte[] datagram, int length) {
        sink.accept(Arrays.copyOf(datagram, length));
    }

    @Override
    public int receive(byte[] buffer) {
        return Transport.copyOut(arrived.poll(), buffer);
    }

    @Override
    public void close() {}
}
