package io.throng.gateway.internal.session;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class AddressProofTest {
    private static final long MS = 1_000_000;

    private final AddressProof proof = new AddressProof(new Endpoint(), 1, 0);

    @Test
    void anAddressIsNeverSentMoreBytesThanCameFromIt() {
        assertThat(proof.onDatagram(41, 0)).as("a challenge takes 42 bytes").isFalse();
        assertThat(proof.onDatagram(1, 0)).isTrue();
        assertThat(proof.onDatagram(41, 1000 * MS)).isFalse();
    }

    @Test
    void challengesAreATenthOfASecondApart() {
        assertThat(proof.onDatagram(1000, 0)).isTrue();
        assertThat(proof.onDatagram(1000, 99 * MS)).isFalse();
        assertThat(proof.onDatagram(1000, 100 * MS)).isTrue();
    }
}
