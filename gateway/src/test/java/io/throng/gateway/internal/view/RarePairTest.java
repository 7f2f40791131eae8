package io.throng.gateway.internal.view;

import static org.assertj.core.api.Assertions.assertThat;

import io.throng.base.internal.bits.BitWriter;
import io.throng.gateway.internal.channels.ChannelTable;
import io.throng.gateway.internal.encoding.ChannelEncoder;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A few stragglers do not make a gateway encode the whole midground against their baselines. */
class RarePairTest {
    private static final int EVERY_FRAME = ~1;
    private static final int FOURTH_AND_FIFTH_FRAMES_BACK = 0b110000;
    private static final int[] SLOTS = {7, 500, ChannelTable.NO_SLOT, 999};

    @Test
    void aRarePairEncodesOnlyTheActorsThatAreAskedForAndEachOnce() {
        WalkingRow row = afterAFrameWithBlocks(1);
        long before = row.scene.encoders.sharedRowsEncoded();

        assertThat(writeBlock(row)).isEqualTo(writeBlock(row));

        assertThat(row.scene.encoders.sharedRowsEncoded() - before).isEqualTo(3);
    }

    @Test
    void aPopularPairEncodesEveryActorAtOnceAndGivesTheSameBits() {
        WalkingRow row = afterAFrameWithBlocks(100);
        long before = row.scene.encoders.sharedRowsEncoded();

        assertThat(writeBlock(row)).isNotEmpty().isEqualTo(writeBlock(afterAFrameWithBlocks(1)));

        assertThat(row.scene.encoders.sharedRowsEncoded() - before).isEqualTo(1000);
    }

    @ParameterizedTest
    @CsvSource({"1000, 150, false", "1000, 250, true", "100, 40, false", "100, 60, true"})
    void aPairGetsTheCodebookIfItServesManyBlocksOrHalfAsManyAsTheCommonest(
            int commonBlocks, int otherBlocks, boolean isCoded) {
        var row = new WalkingRow();
        ChannelEncoder midground = row.run(40).scene.packing.midground;
        for (int frame = 0; frame < 50; frame++) {
            IntStream.range(0, commonBlocks).forEach(unused -> midground.choose(EVERY_FRAME));
            IntStream.range(0, otherBlocks).forEach(unused -> midground.choose(FOURTH_AND_FIFTH_FRAMES_BACK));
            row.run(3);
        }

        midground.choose(EVERY_FRAME);
        assertThat(midground.codebook()).isNotNull();
        midground.choose(FOURTH_AND_FIFTH_FRAMES_BACK);
        assertThat(midground.codebook() != null).isEqualTo(isCoded);
    }

    /** The midground takes a frame on every third tick. */
    private static WalkingRow afterAFrameWithBlocks(int blocks) {
        WalkingRow row = new WalkingRow().run(40);
        for (int i = 0; i < blocks; i++) {
            writeBlock(row);
        }
        return row.run(3);
    }

    private static byte[] writeBlock(WalkingRow row) {
        ChannelEncoder midground = row.scene.packing.midground;
        assertThat(midground.choose(FOURTH_AND_FIFTH_FRAMES_BACK)).isTrue();
        var out = new BitWriter();
        midground.writeDeltas(out, SLOTS, SLOTS.length);
        return out.toBytes();
    }
}
