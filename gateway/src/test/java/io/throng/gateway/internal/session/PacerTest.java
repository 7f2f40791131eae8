package io.throng.gateway.internal.session;

import static org.assertj.core.api.Assertions.assertThat;

import io.throng.protocol.internal.packet.Congestion;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class PacerTest {
    private static final long PASS_NS = 33_000_000;

    private final List<Integer> sent = new ArrayList<>();
    private final Map<Integer, Long> sentTimes = new TreeMap<>();
    private final Pacer pacer = new Pacer(
            (packet, length) -> {
                sent.add((int) packet[0]);
                return length;
            },
            (packet, timeNs) -> sentTimes.put((int) packet[0], timeNs),
            0);
    private long nowNs;

    @Test
    void aBurstGoesInOrderAtThePathsRate() {
        pass(10_000);
        burst(4);
        assertThat(sent).containsExactly(0);

        for (int i = 0; i < 3; i++) {
            pass(10_000);
        }
        assertThat(sent).containsExactly(0, 1);
        assertThat(sentTimes.get(1)).isLessThanOrEqualTo(nowNs);
        assertThat(sentTimes.get(2)).as("what is still held cannot be overdue").isGreaterThan(nowNs);

        for (int i = 0; i < 6; i++) {
            pass(10_000);
        }
        assertThat(sent).containsExactly(0, 1, 2, 3);
    }

    @Test
    void aFallInTheRateDoesNotStrandWhatIsHeld() {
        pass(500_000);
        burst(100);
        assertThat(pacer.isEmpty()).isFalse();

        for (int i = 0; i < 6; i++) {
            pass(Congestion.TRICKLE);
        }

        assertThat(sent).hasSize(100).isSorted();
    }

    @Test
    void trafficUnderThePathsRateIsNeverHeld() {
        for (int i = 1; i <= 100; i++) {
            pass(40_000);
            burst(1);
            assertThat(sent).hasSize(i);
        }
    }

    @Test
    void aHeldPacketSurvivesTheReuseOfItsBuffer() {
        pass(10_000);
        burst(1);
        byte[] buffer = {7};
        pacer.send(buffer, 1);
        buffer[0] = 8;

        pass(10_000);
        pass(10_000);

        assertThat(sent).containsExactly(0, 7);
    }

    private void pass(int bytesPerSecond) {
        nowNs += PASS_NS;
        pacer.release(bytesPerSecond, nowNs);
    }

    private void burst(int packets) {
        for (int i = 0; i < packets; i++) {
            byte[] packet = new byte[1000];
            packet[0] = (byte) i;
            pacer.send(packet, packet.length);
        }
    }
}
