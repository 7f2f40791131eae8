package io.throng.gateway.internal.view;

import static org.assertj.core.api.Assertions.assertThat;

import io.throng.gateway.internal.encoding.ChannelEncoder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Bit {@code i} of what a client has acknowledged stands for the frame {@code i} before the newest. */
class BaselineMenuTest {
    private final ChannelEncoder foreground = new WalkingRow().run(40).scene.encoders.foreground;

    @ParameterizedTest
    @CsvSource({"1, 1", "2, 2", "3, 3", "4, 5", "6, 7", "8, 10", "11, 13", "14, 17", "22, 25"})
    void aClientThatHasEveryEarlierFrameGetsTheNearestPairOnTheMenu(int newestBack, int chosenBack) {
        assertThat(foreground.choose(-1 << newestBack)).isTrue();

        assertThat(foreground.newerBack()).isEqualTo(chosenBack);
        assertThat(foreground.olderBack()).isEqualTo(chosenBack + 1);
    }

    @Test
    void aLostFrameIsPassedOverForAPairOnTheMenu() {
        assertThat(foreground.choose(0b111010)).isTrue();

        assertThat(foreground.newerBack()).isEqualTo(3);
        assertThat(foreground.olderBack()).isEqualTo(4);
    }

    @Test
    void aClientWhoseOnlyPairOnTheMenuIsFarBackGetsItsNewestTwoFrames() {
        assertThat(foreground.choose(0b1_1000_1010)).isTrue();

        assertThat(foreground.newerBack()).isEqualTo(1);
        assertThat(foreground.olderBack()).isEqualTo(3);
    }

    @Test
    void oneFrameIsNoPair() {
        assertThat(foreground.choose(0b100)).isFalse();
    }
}
