package io.throng.engine.internal.feed;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class GatewayFeedTest {
    private static final int MIB = 1 << 20;

    @Test
    void theBacklogAllowedGrowsWithTheWorldUpToABound() {
        assertThat(GatewayFeed.allowedBytes(8 * MIB, 0)).isEqualTo(8 * MIB);
        assertThat(GatewayFeed.allowedBytes(8 * MIB, 19_999)).isEqualTo(8 * MIB);
        assertThat(GatewayFeed.allowedBytes(8 * MIB, 100_000)).isEqualTo(80 * MIB);
        assertThat(GatewayFeed.allowedBytes(256 * MIB, 1_000_000)).isEqualTo(256 * MIB);
    }
}
