package io.throng.gateway.internal.rehearsal;

import static org.assertj.core.api.Assertions.assertThat;

import io.throng.protocol.internal.seal.AesGcm;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RehearsalTest {
    @Test
    void itsClientsGetAsFarAsBeingSentState() {
        var rehearsal = new Rehearsal(AesGcm.JDK);

        IntStream.range(0, 250).forEach(tick -> rehearsal.tick());

        assertThat(rehearsal.clientsServed()).isGreaterThan(80);
    }
}
