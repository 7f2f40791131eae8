package io.throng.gateway.internal.channels;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ChannelTableTest {
    private final ChannelTable table = new ChannelTable();
    private final byte[] flags = new byte[16];

    @Test
    void onlyTheFlagsOfOpenChannelsCount() {
        table.open(7, 1);
        table.open(8, 1);
        table.endTickEvents(10);

        flags[0] = 1;
        assertThat(table.hasFlagged(flags))
                .as("a free channel does not stand for slot 0")
                .isFalse();
        flags[8] = 1;
        assertThat(table.hasFlagged(flags)).isTrue();
        table.close(0, 0b10);
        table.endTickEvents(20);
        assertThat(table.hasFlagged(flags)).isFalse();
    }

    @Test
    void aChannelIsActiveOnceItsOpeningIsAcknowledged() {
        table.open(7, 1);
        table.endTickEvents(10);
        table.onAcknowledged(9);
        assertThat(table.active(0)).isZero();
        table.onAcknowledged(10);
        assertThat(table.active(0)).isOne();
    }

    @Test
    void aNewcomerTakesOverAChannelThatItsStepHasClosed() {
        table.open(7, 1);
        table.open(8, 1);
        table.endTickEvents(10);
        table.onAcknowledged(10);

        table.close(0, 0b11);
        table.open(9, 5);

        assertThat(table.openedInTick(0)).isEqualTo(0b01);
        assertThat(table.closedInTick(0)).isEqualTo(0b10);
        table.endTickEvents(20);
        assertThat(table.slots()).startsWith(9, ChannelTable.NO_SLOT);
        assertThat(table.active(0)).isZero();
        assertThat(table.openedBefore(0, 0b01, 4))
                .as("a frame of the earlier actor is no baseline")
                .isZero();
    }

    @Test
    void theAcknowledgementOfAnEarlierActorsOpeningStartsNoUpdates() {
        table.open(7, 1);
        table.endTickEvents(10);
        table.close(0, 1);
        table.open(8, 2);
        table.endTickEvents(20);

        table.onAcknowledged(10);
        assertThat(table.active(0)).isZero();
        table.onAcknowledged(20);
        assertThat(table.active(0)).isOne();
    }

    @Test
    void aChannelThatOneStepOpensAndClosesNeverBecomesActive() {
        table.open(7, 1);
        table.close(0, 1);
        table.endTickEvents(10);

        table.onAcknowledged(10);

        assertThat(table.active(0)).isZero();
    }

    @ParameterizedTest
    @CsvSource({"10, 0", "11, 1", "20, 1", "21, 7", "30, 7", "31, 15"})
    void channelsOpenedBeforeATickAreFoundHoweverManyOpeningsFollowed(int tick, long expected) {
        table.open(1, 10);
        table.open(2, 20);
        table.open(3, 20);
        table.open(4, 30);

        assertThat(table.openedBefore(0, 15, tick)).isEqualTo(expected);
    }
}
