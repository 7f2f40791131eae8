package io.throng.gateway.internal.rehearsal;

import static org.assertj.core.api.Assertions.assertThat;

import io.throng.gateway.internal.counters.GatewayCounter;
import io.throng.protocol.internal.seal.AesGcm;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RehearsalTest {
    @Test
    void itsClientsAreSentStateAndMeetLossCongestionAndOverload() {
        var rehearsal = new Rehearsal(AesGcm.JDK);

        IntStream.range(0, 250).forEach(tick -> rehearsal.tick());

        assertThat(rehearsal.clientsServed()).isGreaterThan(80);
        assertThat(List.of(
                        GatewayCounter.PAGES_RESENT, GatewayCounter.ROUNDS_CONGESTED, GatewayCounter.TICKS_NOT_PACKED))
                .allMatch(counter -> rehearsal.counters().get(counter) > 0);
    }
}
