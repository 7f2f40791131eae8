package io.throng.base.internal.bits;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class BitsTest {
    @Property(seed = "1", tries = 300)
    void everyCodeReadsBackAtAnyAlignment(
            @ForAll List<Integer> values, @ForAll @IntRange(max = 31) int order, @ForAll byte[] blob) {
        var out = new BitWriter();
        for (int value : values) {
            out.writeGolomb(value, order);
            out.writeSigned(value, order);
            out.writeVarint(value);
            out.writeInt(value, order);
            out.writeBlob(blob);
        }
        var in = new BitReader().wrap(out.toBytes());
        for (int value : values) {
            assertThat(in.readGolomb(order)).isEqualTo(value);
            assertThat(in.readSigned(order)).isEqualTo(value);
            assertThat(in.readVarint()).isEqualTo(value);
            assertThat(in.readInt(order)).isEqualTo(value & ((1 << order) - 1));
            assertThat(in.readBlob()).isEqualTo(blob);
        }
        assertThat(in.remainingBits()).isLessThan(8);
    }

    @Property(seed = "1", tries = 300)
    void codesWrittenTogetherAreTheSameBitsAsOneByOneUpToTheFirstEntryThatIsNoCode(
            @ForAll long seed, @ForAll @IntRange(min = 1, max = 56) int longest) {
        var random = new SplittableRandom(seed);
        long[] table = random.ints(64, 0, longest + 1)
                .mapToLong(count -> random.nextLong(1L << count) << BitWriter.COUNT_BITS | count)
                .toArray();
        int[] indices = random.ints(random.nextInt(200), -1, 40).toArray();
        var singly = new BitWriter(0);
        var inFours = new BitWriter(0);

        table[39] = BitWriter.COUNT_MASK;
        long[] entries = Arrays.stream(table).map(BitWriter::entryOf).toArray();
        int end = (int) Arrays.stream(indices).takeWhile(index -> index != 39).count();

        Arrays.stream(indices, 0, end).forEach(index -> singly.writeCode(table[index & 63]));
        int at = inFours.writeEntries(entries, indices, 0, indices.length);
        for (; at < end; at = inFours.writeEntries(entries, indices, at + 1, indices.length)) {
            assertThat(table[indices[at] & 63] & BitWriter.COUNT_MASK).isGreaterThan(BitWriter.MAX_ENTRY_BITS);
            inFours.writeEntry(entries[indices[at] & 63]);
        }

        assertThat(at).isEqualTo(end);
        assertThat(inFours.bitLength()).isEqualTo(singly.bitLength());
        assertThat(inFours.toBytes()).isEqualTo(singly.toBytes());
    }

    @Test
    void golombCodesAreZerosThenAOneThenTheRestLowBitFirst() {
        var out = new BitWriter();
        out.writeGolomb(0, 0); // 1
        out.writeGolomb(4, 0); // 0 0 1, 1 0
        out.writeSigned(-1, 0); // 0 1, 0

        assertThat(out.bitLength()).isEqualTo(9);
        assertThat(out.asCode(0)).isEqualTo(0b010_01100_1 << BitWriter.COUNT_BITS | 9);
    }

    @Test
    void aLengthThatTheInputDoesNotHoldIsRefusedBeforeAllocating() {
        var out = new BitWriter();
        out.writeVarint(Integer.MAX_VALUE);

        assertThatThrownBy(() -> new BitReader().wrap(out.toBytes()).readBlob()).isInstanceOf(MalformedException.class);
    }

    @Test
    void readingStopsAtTheLimitEvenIfTheArrayGoesOn() {
        var in = new BitReader().wrap(new byte[] {0, -1, -1, -1, -1, -1, -1, -1, -1, -1}, 0, 1);

        assertThatThrownBy(() -> in.readGolomb(0)).isInstanceOf(MalformedException.class);
    }
}
