package io.throng.gateway.internal.channels;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ChannelTableTest {
    private final ChannelTable table = new ChannelTable();
    private final byte[] flags = new byte[16];

    @Test
    void onlyTheFlagsOfOpenChannelsCount() {
        table.open(7, 1);
        table.open(8, 1);
        table.endStep(10);

        flags[0] = 1;
        assertThat(table.hasFlagged(flags))
                .as("a free channel does not stand for slot 0")
                .isFalse();
        flags[8] = 1;
        assertThat(table.hasFlagged(flags)).isTrue();
        table.close(0, 0b10, 2);
        table.endStep(20);
        assertThat(table.hasFlagged(flags)).isFalse();
    }

    @Test
    void aChannelIsActiveOnceItsOpeningIsAcknowledgedAndFreeOnceItsClosingIs() {
        table.open(7, 1);
        table.endStep(10);
        table.onAcknowledged(9);
        assertThat(table.active(0)).isZero();
        table.onAcknowledged(10);
        assertThat(table.active(0)).isOne();

        table.close(0, 1, 2);
        table.endStep(20);
        table.open(8, 3);
        table.endStep(30);
        table.onAcknowledged(20);
        table.open(9, 4);

        assertThat(table.slots()).startsWith(9, 8);
    }
}
