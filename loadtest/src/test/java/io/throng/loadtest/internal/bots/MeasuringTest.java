package io.throng.loadtest.internal.bots;

import static org.assertj.core.api.Assertions.assertThat;

import io.throng.arena.Player;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class MeasuringTest {
    private final Meter meter = new Meter();
    private final CallLedger ledger = new CallLedger(meter);

    @Test
    void aSkippedOrUnansweredPingIsLostAndARepeatIsDuplicated() {
        IntStream.range(0, 3).forEach(i -> ledger.nextPing(0));

        ledger.onPong(new Player.Pong(2, 0), 0);
        ledger.onPong(new Player.Pong(2, 0), 0);
        ledger.close();

        assertThat(List.of(meter.rpcsSent, meter.rpcsLost, meter.rpcsDuplicated))
                .containsExactly(3L, 2L, 1L);
    }

    @Test
    void anEmoteThatRanTwiceOrNeverShowsInTheNextAnswer() {
        for (int ranSoFar : new int[] {2, 3, 3}) {
            ledger.onEmote();
            ledger.onPong(new Player.Pong(ledger.nextPing(0), ranSoFar), 0);
        }

        assertThat(List.of(meter.rpcsSent, meter.rpcsLost, meter.rpcsDuplicated))
                .containsExactly(6L, 1L, 1L);
    }
}
