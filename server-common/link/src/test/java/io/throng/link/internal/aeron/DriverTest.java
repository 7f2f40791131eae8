package io.throng.link.internal.aeron;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class DriverTest {
    @Test
    void aContainersSmallSharedMemoryGetsTheSmallTerm() {
        assertThat(Driver.downlinkTermBytes(64L << 20)).isEqualTo(2 << 20);
        assertThat(Driver.downlinkTermBytes(1L << 30)).isEqualTo(8 << 20);
    }
}
