package io.throng.recording.internal.playback;

import io.throng.link.internal.batch.Outlet;
import io.throng.link.internal.terms.Line;
import io.throng.link.internal.terms.Lines;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.function.Consumer;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/** Two queues between a gateway's thread and playback's. Nothing is ever lost on them, so there is nothing to dial. */
final class LocalLine implements Lines {
    private static final String ADDRESS = "playback";
    private static final int MAX_MESSAGES = 256;

    final long gatewayId;
    private final BlockingQueue<UnsafeBuffer> down = new ArrayBlockingQueue<>(MAX_MESSAGES);
    private final BlockingQueue<UnsafeBuffer> up = new ArrayBlockingQueue<>(MAX_MESSAGES);

    LocalLine(long gatewayId) {
        this.gatewayId = gatewayId;
    }

    Outlet toGateway() {
        return (buffer, offset, length) -> copyTo(down, buffer, offset, length);
    }

    /** Playback's thread only. */
    void receive(Consumer<DirectBuffer> handler) {
        drain(up, handler);
    }

    @Override
    public List<String> addresses() {
        return List.of(ADDRESS);
    }

    @Override
    public Line open(String address, Line.Handler handler) {
        return new Line() {
            @Override
            public boolean poll() {
                drain(down, message -> handler.onMessage(message, 0, message.capacity()));
                return false;
            }

            @Override
            public void redial() {}

            @Override
            public boolean offer(DirectBuffer buffer, int offset, int length) {
                return copyTo(up, buffer, offset, length);
            }
        };
    }

    @Override
    public String ownAddress() {
        throw new UnsupportedOperationException("no engine follows a playback");
    }

    private static boolean copyTo(BlockingQueue<UnsafeBuffer> queue, DirectBuffer buffer, int offset, int length) {
        if (queue.remainingCapacity() == 0) {
            return false;
        }
        byte[] copy = new byte[length];
        buffer.getBytes(offset, copy);
        return queue.offer(new UnsafeBuffer(copy));
    }

    private static void drain(BlockingQueue<UnsafeBuffer> queue, Consumer<DirectBuffer> handler) {
        for (int left = queue.size(); left > 0; left--) {
            handler.accept(queue.remove());
        }
    }
}
