package io.throng.protocol.internal.packet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.throng.base.internal.bits.MalformedException;
import org.junit.jupiter.api.Test;

class PartialBunchesTest {
    private final PartialBunches partials = new PartialBunches();

    @Test
    void piecesAreJoinedByIndexWhateverOrderTheyCameIn() {
        assertThat(partials.add(7, 2, 3, new byte[] {4})).isNull();
        assertThat(partials.add(7, 0, 3, new byte[] {1, 2})).isNull();
        assertThat(partials.add(7, 1, 3, new byte[] {3})).containsExactly(1, 2, 3, 4);
    }

    @Test
    void aNinthUnfinishedBunchPushesOutTheOldest() {
        for (int bunch = 0; bunch < 8; bunch++) {
            partials.add(2L * bunch, 0, 2, new byte[1]);
        }
        assertThat(partials.accepts(0, 1, 2)).isTrue();

        partials.add(16, 0, 2, new byte[1]);

        assertThat(partials.accepts(0, 1, 2)).isFalse();
        assertThat(partials.accepts(2, 1, 2)).isTrue();
    }

    @Test
    void anImpossibleIndexOrCountIsMalformed() {
        partials.add(0, 0, 2, new byte[1]);

        assertThatThrownBy(() -> partials.accepts(0, 1, 3)).isInstanceOf(MalformedException.class);
        assertThatThrownBy(() -> partials.accepts(9, 2, 2)).isInstanceOf(MalformedException.class);
        assertThatThrownBy(() -> partials.accepts(9, 0, 65)).isInstanceOf(MalformedException.class);
        assertThat(partials.accepts(9, 63, 64)).isTrue();
    }
}
