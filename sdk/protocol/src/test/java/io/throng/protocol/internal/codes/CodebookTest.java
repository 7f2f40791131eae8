package io.throng.protocol.internal.codes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.throng.base.internal.bits.BitReader;
import io.throng.base.internal.bits.BitWriter;
import io.throng.base.internal.bits.MalformedException;
import java.util.Arrays;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class CodebookTest {
    private static final int CONTEXT = 5 << Symbols.DETAIL_BITS | 9;

    @Test
    void theCommonestPairGetsTheShortestCodeAndAnyOtherStillReadsBack() {
        var writer = new CodebookWriter(false);
        writer.add(CONTEXT, new long[] {leaf(8, 1, -1), leaf(4, 0, 2), leaf(2, 63, -63), escape(1)});
        writer.add(Symbols.general(CONTEXT), new long[] {leaf(3, 9, 9), escape(1)});
        byte[] bytes = writer.finish();

        assertThat(roundTrip(bytes, CONTEXT, 1, -1)).isEqualTo(1);
        assertThat(roundTrip(bytes, CONTEXT, 63, -63)).isEqualTo(3);
        assertThat(roundTrip(bytes, CONTEXT, 9, 9)).isEqualTo(3 + 1);
        assertThat(roundTrip(bytes, CONTEXT + 1, 9, 9)).isEqualTo(1);
        assertThat(roundTrip(bytes, CONTEXT, 0, 0)).isEqualTo(3 + 1 + 2);
        assertThat(roundTrip(bytes, 0, 0, 0)).isEqualTo(2);
        assertThat(roundTrip(bytes, CONTEXT, Integer.MIN_VALUE, Integer.MAX_VALUE))
                .isEqualTo(3 + 1 + 65 + 63);
    }

    @Test
    void theSteepestWeightsAllowedStayWithinTheDepth() {
        int[] weights = {1, 1, 1, 2, 3, 5, 8, 13, 21, 34, 55, 89, 144, 233, 377};
        long[] leaves = new long[weights.length];
        Arrays.setAll(leaves, i -> i == 0 ? escape(weights[i]) : leaf(weights[i], i, 0));
        var writer = new CodebookWriter(false);
        writer.add(CONTEXT, leaves);

        assertThat(Arrays.stream(weights).sum() + 610).isGreaterThan(CodebookWriter.LEAST_WEIGHT_DIVISOR);
        assertThat(roundTrip(writer.finish(), CONTEXT, 1, 0)).isBetween(7, Codebook.MAX_DEPTH);
    }

    @Test
    void aTreeThatNeverEndsIsRefused() {
        byte[] ones = new byte[1000];
        Arrays.fill(ones, (byte) -1);

        assertThatThrownBy(() -> new Codebook(new BitReader().wrap(ones)))
                .isInstanceOf(MalformedException.class)
                .hasMessageContaining("the length of a code");
    }

    @Test
    void aPacketFromBeforeAPlaceWasRefilledIsNotServed() {
        var books = new Codebooks();
        books.put(2, new Codebook(new BitReader().wrap(new CodebookWriter(false).finish())), 40);

        assertThat(books.serves(2, 41)).isTrue();
        assertThat(books.serves(2, 40)).isFalse();
        assertThat(books.serves(1, 41)).isFalse();
        assertThat(books.serves(Codebooks.NONE, 1)).isTrue();
    }

    @Test
    void aRangeCodeSpendsLessThanABitOnALikelyPairAndWhatItsCostSays() {
        var writer = new CodebookWriter(true);
        writer.add(CONTEXT, new long[] {leaf(900, 0, 0), leaf(90, 1, 0), escape(10)});
        byte[] bytes = writer.finish();
        var table = new CodeTable(bytes);
        int[] firsts = new SplittableRandom(1)
                .ints(10_000, 0, 100)
                .map(roll -> roll < 90 ? 0 : roll < 99 ? 1 : 500)
                .toArray();
        var range = new RangeEncoder();
        var out = new BitWriter();
        Arrays.stream(firsts).forEach(first -> table.encode(range, out, CONTEXT, first, 0));
        range.finish(out);

        double cost = Arrays.stream(firsts)
                .mapToDouble(first -> table.cost(CONTEXT, first, 0))
                .sum();
        assertThat((double) out.bitLength()).isCloseTo(cost, within(32.0)).isLessThan(0.8 * firsts.length);
        var in = new BitReader().wrap(out.toBytes());
        PairReader pairs = PairReader.forRangeCodes().begin(new Codebook(new BitReader().wrap(bytes)), in);
        for (int first : firsts) {
            pairs.read(in, CONTEXT);
            assertThat(pairs.first).isEqualTo(first);
        }
    }

    @Property(seed = "1", tries = 20_000)
    void rangeCodedBitsReadBackWhateverLiesBeforeThem(@ForAll long seed) {
        var random = new SplittableRandom(seed);
        int[] chances = random.ints(random.nextInt(60), 1, 64).toArray();
        // Long runs of ones make the carries.
        int onesInTen = random.nextInt(11);
        int[] bits = Arrays.stream(chances)
                .map(unused -> random.nextInt(10) < onesInTen ? 1 : 0)
                .toArray();
        var encoder = new RangeEncoder();
        var out = new BitWriter();
        out.writeInt(random.nextBoolean() ? -1 : random.nextInt(), random.nextInt(33));
        for (int i = 0; i < bits.length; i++) {
            encoder.encode(bits[i], chances[i]);
        }
        encoder.finish(out);

        var decoder = new RangeDecoder();
        decoder.wrap(out.array(), 0, out.byteLength());
        assertThat(Arrays.stream(chances).map(decoder::decode).toArray()).isEqualTo(bits);
    }

    /** Returns how many bits it took. */
    private static int roundTrip(byte[] bytes, int context, int first, int second) {
        var out = new BitWriter();
        new CodeTable(bytes).write(out, context, first, second);
        var in = new BitReader().wrap(out.toBytes());
        PairReader pairs = PairReader.forPrefixCodes().begin(new Codebook(new BitReader().wrap(bytes)), in);
        pairs.read(in, context);
        assertThat(new int[] {pairs.first, pairs.second}).containsExactly(first, second);
        assertThat(in.remainingBits()).isEqualTo(-out.bitLength() & 7);
        return out.bitLength();
    }

    private static long leaf(long weight, int first, int second) {
        return escape(weight) | Symbols.of(first, second);
    }

    private static long escape(long weight) {
        return weight << Symbols.SYMBOL_BITS;
    }
}
