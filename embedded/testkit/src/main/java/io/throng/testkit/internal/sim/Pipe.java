package io.throng.testkit.internal.sim;

import io.throng.link.internal.batch.Outlet;
import java.util.ArrayDeque;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/** Stands in for an Aeron publication. It is ordered and reliable, and refuses messages while 1 MiB is unread. */
final class Pipe implements Outlet {
    private static final int WINDOW_BYTES = 1 << 20;

    private final ArrayDeque<byte[]> unread = new ArrayDeque<>();
    private int bytes;
    boolean isBlocked;

    @Override
    public boolean offer(DirectBuffer buffer, int offset, int length) {
        if (isBlocked || bytes >= WINDOW_BYTES) {
            return false;
        }
        byte[] message = new byte[length];
        buffer.getBytes(offset, message);
        unread.add(message);
        bytes += length;
        return true;
    }

    @Override
    public void close() {
        unread.clear();
        bytes = 0;
    }

    @Nullable
    DirectBuffer poll() {
        byte[] message = unread.poll();
        if (message == null) {
            return null;
        }
        bytes -= message.length;
        return new UnsafeBuffer(message);
    }
}
