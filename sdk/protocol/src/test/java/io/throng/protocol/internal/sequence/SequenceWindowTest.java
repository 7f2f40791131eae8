package io.throng.protocol.internal.sequence;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class SequenceWindowTest {
    private final SequenceWindow window = new SequenceWindow();

    @Test
    void lowBitsStandForTheNearestNumberOnEitherSideOfAWrap() {
        assertThat(SequenceWindow.expand(1, 16, 65_534)).isEqualTo(65_537);
        assertThat(SequenceWindow.expand(65_534, 16, 65_537)).isEqualTo(65_534);
        assertThat(SequenceWindow.expand(2, 24, (1L << 32) - 1)).isEqualTo((1L << 32) + 2);
    }

    @Test
    void aNumberIsNewOnceAndOnlyWithinTheDepth() {
        window.add(40);
        window.add(38);

        assertThat(window.seen()).isEqualTo(0b101);
        assertThat(window.isNew(38, 32)).isFalse();
        assertThat(window.isNew(39, 32)).isTrue();
        assertThat(window.isNew(9, 32)).isTrue();
        assertThat(window.isNew(8, 32)).isFalse();
        assertThat(window.isNew(-1, 64)).isFalse();
    }

    @Test
    void aJumpOf64ForgetsEverythingBeforeIt() {
        window.add(0);
        window.add(1);

        window.add(65);

        assertThat(window.seen()).isEqualTo(1);
    }
}
