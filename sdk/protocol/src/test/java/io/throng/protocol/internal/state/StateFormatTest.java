package io.throng.protocol.internal.state;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.throng.base.internal.bits.BitReader;
import io.throng.base.internal.bits.BitWriter;
import io.throng.base.internal.bits.MalformedException;
import io.throng.model.Level;
import io.throng.model.internal.settings.Profile;
import io.throng.model.internal.settings.TransferSettings;
import io.throng.model.internal.types.ActorType;
import io.throng.model.internal.types.PropertyDescription;
import io.throng.model.internal.types.WorldDescription;
import io.throng.model.internal.values.Shape;
import io.throng.protocol.internal.codes.Codebook;
import io.throng.protocol.internal.codes.PairReader;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Pages and blocks, with the examples of {@code docs/protocol.md}. */
class StateFormatTest {
    private final ActorCodecs codecs = new ActorCodecs(new WorldDescription(
            Profile.STANDARD.settings(),
            TransferSettings.DEFAULT,
            List.of(new ActorType(
                    "Walker",
                    Level.BACKGROUND,
                    false,
                    List.of(new PropertyDescription(
                            "movement", Shape.of(Shape.Kind.MOVEMENT, 0, 1), Level.BACKGROUND, false)),
                    List.of()))));
    private final PageCodec pages = new PageCodec(codecs);

    @Test
    void theExampleOfAPageDecodesAsDocumented() {
        BitReader in = bits("0002ff0280");
        PairReader pairs = PairReader.forRangeCodes().begin(new Codebook(bits("01f001045324")), in);
        PageVersion version = pages.newVersion();
        version.tick = 40;

        assertThat(PageHeader.read(in, 42)).isEqualTo(new PageHeader(0, 40, 25, 10, 1));
        pages.read(in, version, page(25, 1, 104), page(10, 1, 100), pairs);

        assertThat(Arrays.copyOfRange(version.fields, 4, 8)).containsExactly(108, 0, 0, 1);
    }

    @Test
    void theExampleOfABlockDecodesAsDocumented() {
        BitReader in = bits("53670d");
        var header = new BlockCodec();
        int[] row = new int[4];
        Baselines from = new Baselines().set(39, 33, new int[] {205, 0, 0, 0}, 30, new int[] {200, 0, 0, 0});

        assertThat(in.readBit()).isTrue();
        header.readHeader(in, 39);
        codecs.of(Level.FOREGROUND)[0].readDelta(in, row, 0, from, null);

        assertThat(List.of(header.block, header.newerTick, header.olderTick, header.place))
                .containsExactly(0, 33, 30, 0);
        assertThat(row).containsExactly(214, 0, 0, 0);
        assertThat(in.readBit()).isFalse();
    }

    @Test
    void aSlotWithANewOccupantIsCodedWithoutItsBaselines() {
        PageVersion older = page(10, 1, 100);
        PageVersion newer = page(25, 1, 104);
        PageVersion sent = page(40, 2, -7);
        var out = new BitWriter();
        PageVersion received = pages.newVersion();
        received.tick = 40;

        pages.write(out, sent, newer, older, null);
        pages.read(new BitReader().wrap(out.toBytes()), received, page(25, 1, 999), older, null);

        assertThat(received.generations).isEqualTo(sent.generations);
        assertThat(received.fields).isEqualTo(sent.fields);
    }

    @Test
    void aBlockHeaderCarriesItsFirstAndLastChannels() {
        var out = new BitWriter();
        var header = new BlockCodec();

        BlockCodec.writeHeader(out, 127, 9, 0, BlockCodec.NONE, 2, 1L << 63 | 1);
        header.readHeader(new BitReader().wrap(out.toBytes()), 9);

        assertThat(List.of(header.block, header.newerTick, header.olderTick, header.place))
                .containsExactly(127, 0, BlockCodec.NONE, 2);
        assertThat(header.toggled).isEqualTo(1L << 63 | 1);
    }

    @Test
    void aBaselineBeforeTickZeroIsMalformed() {
        assertThatThrownBy(() -> PageHeader.read(bits("0002ff0280"), 31)).isInstanceOf(MalformedException.class);
        BitReader block = bits("53670d");
        block.skip(1);
        assertThatThrownBy(() -> new BlockCodec().readHeader(block, 8)).isInstanceOf(MalformedException.class);
    }

    @Test
    void theRatioRoundsDownAndIsZeroWhereExtrapolationWouldBeWild() {
        assertThat(Baselines.ratio(4, 3, 0)).isEqualTo(85);
        assertThat(Baselines.ratio(33, 1, 0)).isEqualTo(8192);
        assertThat(Baselines.ratio(34, 1, 0)).isZero();
        assertThat(Baselines.ratio(2 * 65_536, 65_536, 0)).isZero();
        assertThat(Baselines.ratio(5, 3, 3)).isZero();
    }

    /** A page whose only occupant is in slot 1. */
    private PageVersion page(int tick, int generation, int x) {
        PageVersion version = pages.newVersion();
        version.tick = tick;
        version.generations[1] = generation;
        version.fields[version.stride] = x;
        return version;
    }

    private static BitReader bits(String hex) {
        return new BitReader().wrap(HexFormat.of().parseHex(hex));
    }
}
