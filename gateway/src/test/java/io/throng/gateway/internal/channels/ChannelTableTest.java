package io.throng.gateway.internal.channels;

import static org.assertj.core.api.Assertions.assertThat;

import io.throng.protocol.internal.state.BlockCodec;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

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
    void anActorTakesOverAChannelThatWasClosedInTheSameTick() {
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
    void aChannelThatOneTickOpensAndClosesNeverBecomesActive() {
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

    @Test
    void anActorTakesTheLowestFreeChannelOfAnyBlock() {
        IntStream.range(0, 65).forEach(slot -> table.open(slot, 1));
        table.endTickEvents(10);
        assertThat(table.blocks()).isEqualTo(2);

        table.close(0, 1L << 5);
        table.open(100, 2);
        table.open(101, 2);

        assertThat(table.slots()[5]).isEqualTo(100);
        assertThat(table.slots()[65]).isEqualTo(101);
    }

    @Test
    void openingFailsWhileEveryChannelIsTaken() {
        for (int slot = 0; slot < BlockCodec.MAX_BLOCKS * BlockCodec.CHANNELS; slot++) {
            assertThat(table.open(slot, 1)).isTrue();
        }
        assertThat(table.open(100_000, 1)).isFalse();

        table.close(3, 1);

        assertThat(table.open(100_000, 1)).isTrue();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void aChannelIsActiveExactlyWhenItsPresentActorsOpeningIsAcknowledged(int seed) {
        var random = new SplittableRandom(seed);
        // By channel, the tick of its opening. Each tick's events take one byte of the stream.
        var openedTicks = new TreeMap<Integer, Integer>();
        int acknowledged = 0;
        for (int tick = 1; tick <= 300; tick++) {
            for (int change = random.nextInt(6); change > 0; change--) {
                int channel = random.nextInt(150);
                if (openedTicks.remove(channel) != null) {
                    table.close(channel / 64, 1L << (channel % 64));
                } else {
                    table.open(0, tick);
                    int lowestFree = 0;
                    while (openedTicks.containsKey(lowestFree)) {
                        lowestFree++;
                    }
                    openedTicks.put(lowestFree, tick);
                }
            }
            table.endTickEvents(tick);
            acknowledged = Math.max(acknowledged, tick - random.nextInt(10));
            table.onAcknowledged(acknowledged);

            long[] expected = new long[table.blocks()];
            for (var opening : openedTicks.entrySet()) {
                int channel = opening.getKey();
                expected[channel / 64] |= opening.getValue() <= acknowledged ? 1L << (channel % 64) : 0;
            }
            assertThat(IntStream.range(0, table.blocks())
                            .mapToLong(table::active)
                            .toArray())
                    .as("tick %d", tick)
                    .isEqualTo(expected);
        }
    }
}
