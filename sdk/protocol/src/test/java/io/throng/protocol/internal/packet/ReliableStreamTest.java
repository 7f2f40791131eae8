package io.throng.protocol.internal.packet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.throng.base.internal.bits.MalformedException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;

class ReliableStreamTest {
    private static final int WINDOW = 256 * 1024;

    private final ReliableSender sender = new ReliableSender();
    private final ReliableReceiver receiver = new ReliableReceiver(100);

    @Test
    void lostBytesGoAgainBeforeNewOnesAndMayCrossASharedArray() {
        sender.accept(new byte[] {10, 11}, 0, 2);
        sender.addShared(new byte[] {1, 20});
        sender.addKind(30, new byte[] {31}, 0, 1);
        assertThat(take(6)).containsExactly(2, 10, 11, 1, 20, 2);

        sender.onAcknowledged(0, 2);
        sender.onLost(2, 4);

        assertThat(take(4)).containsExactly(11, 1, 20, 2);
        assertThat(take(2)).containsExactly(30, 31);
        assertThat(sender.isReady()).isFalse();
    }

    @Test
    void aSenderStaysWithinAWindowOfItsFirstUnacknowledgedByte() {
        sender.accept(new byte[2 * WINDOW], 0, 2 * WINDOW);
        take(WINDOW);
        sender.onAcknowledged(10, 90);
        assertThat(sender.isReady()).isFalse();

        sender.onAcknowledged(0, 10);

        assertThat(sender.nextLength()).isEqualTo(100);
    }

    @Test
    void aReceiverDeliversEachBunchOnceFromSegmentsThatOverlapAndComeOutOfOrder() {
        byte[] stream = {2, 10, 11, 1, 20};

        assertThat(receive(stream, 2, 5)).isEmpty();
        assertThat(receive(stream, 0, 1)).isEmpty();
        assertThat(receive(stream, 0, 3)).containsExactly("0a0b", "14");
        assertThat(receive(stream, 0, 5)).isEmpty();
    }

    @Test
    void aReceiverHasNoRoomBeyondTheWindow() {
        assertThat(receiver.add(WINDOW, new byte[1], 0, 1)).isFalse();
        assertThat(receiver.add(WINDOW - 1, new byte[1], 0, 1)).isTrue();
    }

    @Test
    void aBunchThatIsTooLargeIsMalformedAsSoonAsItsLengthArrives() {
        assertThatThrownBy(() -> receive(new byte[] {101}, 0, 1)).isInstanceOf(MalformedException.class);
    }

    private byte[] take(int length) {
        byte[] bytes = new byte[length];
        sender.take(length, bytes, 0);
        return bytes;
    }

    private List<String> receive(byte[] stream, int from, int to) {
        List<String> bunches = new ArrayList<>();
        receiver.add(from, stream, from, to - from);
        receiver.deliver(in -> bunches.add(HexFormat.of().formatHex(in.readBytes(in.remainingBits() / 8))));
        return bunches;
    }
}
