package io.throng.gateway.internal.session;

import static org.assertj.core.api.Assertions.assertThat;

import io.throng.protocol.internal.packet.Congestion;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class PacerTest {
    private static final long PASS_NS = 33_000_000;

    private final List<Integer> sent = new ArrayList<>();
    private final List<Long> releasedNs = new ArrayList<>();
    private final Pacer pacer = new Pacer(
            (packet, length) -> {
                sent.add((int) packet[0]);
                return length;
            },
            (packet, timeNs) -> releasedNs.add(timeNs),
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

        for (int i = 0; i < 6; i++) {
            pass(10_000);
        }
        assertThat(sent).containsExactly(0, 1, 2, 3);
        assertThat(releasedNs)
                .as("the times of those that were held")
                .hasSize(3)
                .isSorted()
                .allMatch(timeNs -> timeNs > PASS_NS);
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
