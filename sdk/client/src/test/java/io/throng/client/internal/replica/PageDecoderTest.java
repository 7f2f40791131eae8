package io.throng.client.internal.replica;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.throng.base.internal.bits.BitReader;
import io.throng.base.internal.bits.BitWriter;
import io.throng.base.internal.bits.MalformedException;
import io.throng.protocol.internal.codes.Codebooks;
import io.throng.protocol.internal.state.PageCodec;
import io.throng.protocol.internal.state.PageHeader;
import io.throng.protocol.internal.state.PageVersion;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Version n of the page is made on tick 15 n, and has one walker, whose x is n squared. */
class PageDecoderTest {
    private static final int NONE = -1;
    private static final int PACKET_TICK = 1000;

    private final PageCodec codec = new PageCodec(Walkers.CODECS);
    private final List<Integer> shownX = new ArrayList<>();
    private final PageDecoder decoder = newDecoder();

    @Test
    void versionsAfterALostOneWaitUntilItIsSentAgain() {
        receive(keyframe(0));
        receive(delta(1));
        assertThat(receive(delta(3))).isTrue();
        assertThat(receive(delta(4))).isTrue();
        assertThat(shownX).containsExactly(0, 1);

        receive(delta(2));

        assertThat(shownX).containsExactly(0, 1, 4, 9, 16);
    }

    @Test
    void aKeyframeReplacesTheLostVersionsAndTheChainGoesOnFromIt() {
        receive(keyframe(0));
        receive(delta(3));
        receive(bunch(5, 4, NONE, Codebooks.NONE));

        receive(keyframe(4));
        receive(delta(1));

        assertThat(shownX).containsExactly(0, 16, 25);
    }

    @Test
    void aHopSkipsTheVersionsInBetween() {
        receive(keyframe(0));
        receive(bunch(4, 0, NONE, Codebooks.NONE));
        receive(bunch(8, 4, 0, Codebooks.NONE));

        assertThat(shownX).containsExactly(0, 16, 64);
    }

    @Test
    void aRepeatIsAcknowledgedButNotShownAgain() {
        receive(keyframe(0));
        receive(delta(1));

        assertThat(receive(delta(1))).isTrue();
        assertThat(receive(keyframe(0))).isTrue();
        assertThat(shownX).containsExactly(0, 1);
    }

    @Test
    void aPageHoldsSixteenVersionsAndLeavesTheNextUnacknowledged() {
        receive(keyframe(0));
        for (int n = 2; n <= 17; n++) {
            assertThat(receive(delta(n))).isTrue();
            assertThat(receive(delta(n))).as("a repeat takes no room").isTrue();
        }

        assertThat(receive(delta(18))).isFalse();

        receive(delta(1));
        assertThat(shownX).hasSize(18).endsWith(17 * 17);
    }

    @Test
    void aVersionWhoseCodebookHasNotArrivedIsNotAcknowledged() {
        receive(keyframe(0));

        assertThat(receive(bunch(1, 0, NONE, 1))).isFalse();
        assertThat(shownX).containsExactly(0);
    }

    @Test
    void anOlderBaselineThatIsNotOnTheChainIsMalformed() {
        receive(keyframe(0));
        receive(delta(1));
        receive(delta(2));

        assertThatThrownBy(() -> receive(bunch(3, 2, 0, Codebooks.NONE))).isInstanceOf(MalformedException.class);
    }

    @Test
    void anyOrderOfArrivalShowsEveryVersionOnceAndInOrder() {
        for (int seed = 0; seed < 50; seed++) {
            List<byte[]> bunches = new ArrayList<>(List.of(keyframe(0)));
            IntStream.rangeClosed(1, 12).forEach(n -> bunches.addAll(List.of(delta(n), delta(n))));
            Collections.shuffle(bunches, new Random(seed));
            PageDecoder fresh = newDecoder();
            shownX.clear();

            bunches.forEach(bunch -> fresh.read(PACKET_TICK, new BitReader().wrap(bunch)));

            assertThat(shownX)
                    .as("seed %d", seed)
                    .isEqualTo(IntStream.rangeClosed(0, 12).mapToObj(n -> n * n).toList());
        }
    }

    private PageDecoder newDecoder() {
        return new PageDecoder(Walkers.CODECS, (page, version) -> shownX.add(version.fields[0]));
    }

    private boolean receive(byte[] bunch) {
        return decoder.read(PACKET_TICK, new BitReader().wrap(bunch));
    }

    private byte[] keyframe(int n) {
        return bunch(n, NONE, NONE, Codebooks.NONE);
    }

    private byte[] delta(int n) {
        return bunch(n, n - 1, n - 2, Codebooks.NONE);
    }

    private byte[] bunch(int n, int newer, int older, int codebookPlace) {
        var out = new BitWriter();
        PageHeader.writeAddress(out, 0, PACKET_TICK - version(n).tick);
        PageHeader.writeBaselines(out, version(n).tick, version(newer).tick, version(older).tick, codebookPlace);
        codec.write(out, version(n), version(newer), version(older), null);
        return out.toBytes();
    }

    private PageVersion version(int n) {
        if (n == NONE) {
            return codec.none();
        }
        PageVersion version = codec.newVersion();
        version.tick = 15 * n;
        version.generations[0] = 1;
        version.fields[0] = n * n;
        return version;
    }
}
