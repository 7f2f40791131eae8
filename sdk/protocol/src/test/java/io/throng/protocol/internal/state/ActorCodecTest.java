package io.throng.protocol.internal.state;

import static org.assertj.core.api.Assertions.assertThat;

import io.throng.base.internal.bits.BitReader;
import io.throng.base.internal.bits.BitWriter;
import io.throng.model.Level;
import io.throng.model.internal.settings.Profile;
import io.throng.model.internal.types.ActorType;
import io.throng.model.internal.types.PropertyDescription;
import io.throng.model.internal.values.Shape;
import io.throng.protocol.internal.codes.CodeTable;
import io.throng.protocol.internal.codes.Codebook;
import io.throng.protocol.internal.codes.CodebookWriter;
import io.throng.protocol.internal.codes.Codes;
import io.throng.protocol.internal.codes.PairReader;
import io.throng.protocol.internal.codes.PairSink;
import io.throng.protocol.internal.codes.RangeEncoder;
import io.throng.protocol.internal.codes.Symbols;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class ActorCodecTest {
    @Property(seed = "1", tries = 3000)
    void deltasAndAbsolutesReadBack(
            @ForAll long seed,
            @ForAll Level level,
            @ForAll @IntRange(max = 3) int angles,
            @ForAll @IntRange(max = 29) int spread) {
        var random = new SplittableRandom(seed);
        ActorType type = type(angles);
        var codec = new ActorCodec(type, level, Profile.STANDARD.settings());
        int ratio = random.nextInt(4) * random.nextInt(700);
        int[][] stored = new int[3][type.fields()];
        int[][] rows = new int[3][codec.fields()];
        for (int age = 2; age >= 0; age--) {
            for (int field = 0; field < type.fields(); field++) {
                boolean isKept = age < 2 && random.nextInt(field < 4 ? 2 : 8) != 0;
                int value = random.nextInt(-(1 << spread), 1 << spread);
                stored[age][field] =
                        isKept ? stored[age + 1][field] : (int) (value & ((1L << type.fieldBits(field)) - 1));
            }
            codec.quantise(stored[age], 0, rows[age], 0);
        }

        Baselines from = baselines(rows, ratio);
        byte[] book = random.nextBoolean() ? null : bookWithSomeOf(codec, rows[0], from, random);
        boolean isRangeCoded = random.nextBoolean();
        var range = new RangeEncoder();
        var out = new BitWriter();
        codec.writeDelta(
                out,
                rows[0],
                0,
                from,
                book == null ? null : pairs(new CodeTable(book), isRangeCoded ? range : null, out));
        codec.writeAbsolute(out, rows[0], 0);
        range.finish(out);

        var in = new BitReader().wrap(out.toBytes());
        int[] delta = new int[codec.fields()];
        int[] absolute = new int[codec.fields()];
        PairReader pairs = isRangeCoded ? PairReader.forRangeCodes() : PairReader.forPrefixCodes();
        codec.readDelta(
                in, delta, 0, from, book == null ? null : pairs.begin(new Codebook(new BitReader().wrap(book)), in));
        codec.readAbsolute(in, absolute, 0);
        assertThat(delta).isEqualTo(rows[0]);
        assertThat(absolute).isEqualTo(rows[0]);
    }

    @Property(seed = "2", tries = 5000)
    void posesGiveTheSameBitsAsRows(
            @ForAll long seed,
            @ForAll boolean isNear,
            @ForAll @IntRange(min = 1, max = 3) int angles,
            @ForAll @IntRange(max = 11) int spread) {
        var random = new SplittableRandom(seed);
        Level level = isNear ? Level.FOREGROUND : Level.MIDGROUND;
        var codec = new ActorCodec(type(angles), level, Profile.STANDARD.settings());
        var poseCodec = new PoseCodec(level, Profile.STANDARD.settings());
        int ratio = random.nextInt(1, 4) * (random.nextBoolean() ? 256 : random.nextInt(1, 700));
        int[] newer = random.ints(codec.type().fields(), -(1 << 29), 1 << 29).toArray();
        int[][] rows = new int[3][codec.fields()];
        long[] poses = new long[3];
        for (int age = 0; age < 3; age++) {
            int[] stored = newer.clone();
            for (int field = 0; field < 4 && age != 1; field++) {
                stored[field] += random.nextInt(2) * random.nextInt(-(1 << spread), 1 << spread);
            }
            stored[3] &= 0xFFFF;
            poses[age] = pose(poseCodec, stored);
            codec.quantise(stored, 0, rows[age], 0);
        }
        Baselines from = baselines(rows, ratio);
        CodeTable table = random.nextBoolean() ? null : new CodeTable(bookWithSomeOf(codec, rows[0], from, random));
        var out = new BitWriter();
        codec.writeDelta(out, rows[0], 0, from, table == null ? null : pairs(table, null, out));

        long expected = out.bitLength() > BitWriter.MAX_WRITE_BITS ? Codes.TOO_LONG : out.asCode(0);
        assertThat(poseCodec.pack(poses[0], poses[1], poses[2], angles - 1, ratio, table))
                .isEqualTo(expected);
        if (table == null) {
            long[] codes = new long[1];
            poseCodec.packPlain(
                    new long[] {poses[0]},
                    new long[] {poses[1]},
                    new long[] {poses[2]},
                    new byte[] {(byte) (angles - 1)},
                    ratio,
                    1,
                    codes);
            assertThat(codes[0]).isIn(BitWriter.entryOf(expected), Codes.TOO_LONG);
            if (spread <= 2 && ratio % Baselines.ONE_STEP == 0) {
                assertThat(codes[0]).as("a small miss needs no second try").isNotEqualTo(Codes.TOO_LONG);
            }
        }
    }

    @Test
    void aPackedAbsoluteRowHasTheBitsOfAWrittenOne() {
        var random = new SplittableRandom(1);
        int packed = 0;
        for (int i = 0; i < 2000; i++) {
            Level level = random.nextBoolean() ? Level.FOREGROUND : Level.MIDGROUND;
            var codec = new ActorCodec(type(random.nextInt(4)), level, Profile.STANDARD.settings());
            int spread = 1 << random.nextInt(1, 29);
            int[] stored =
                    random.ints(1 + codec.type().fields(), -spread, spread).toArray();
            int[] row = new int[codec.fields()];
            codec.quantise(stored, 1, row, 0);
            var expected = new BitWriter();
            codec.writeAbsolute(expected, row, 0);

            long position = codec.packPosition(stored, 1);
            long fields = codec.packFields(stored, 1);

            if (Codes.fits(position) && Codes.fits(fields)) {
                var out = new BitWriter();
                out.writeCode(position);
                out.writeCode(fields);
                assertThat(out.bitLength()).isEqualTo(expected.bitLength());
                assertThat(out.toBytes()).isEqualTo(expected.toBytes());
                packed++;
            }
        }
        assertThat(packed).as("some rows fit, and some do not").isBetween(500, 1900);
    }

    @Test
    void theLongestMissesThatHaveTablesAreTooLongForOneCode() {
        var codec = new PoseCodec(Level.FOREGROUND, Profile.STANDARD.settings());
        long[] still = {pose(codec, new int[] {0, 0, 0, 0})};
        long[] now = {pose(codec, new int[] {-64, -64, -64, 192 << 8})};
        long[] codes = new long[1];

        codec.packPlain(now, still, still, new byte[] {2}, Baselines.ratio(3, 2, 1), 1, codes);

        assertThat(codes).containsExactly(Codes.TOO_LONG);
    }

    @Test
    void steadyMotionTakesOneBitEvenTurningThroughZero() {
        var codec = new PoseCodec(Level.FOREGROUND, Profile.STANDARD.settings());
        int[] older = {100, 0, 0, 250 << 8, 1, 2};
        int[] newer = {110, -5, 0, 254 << 8, 1, 2};
        int[] now = {130, -15, 0, 6 << 8, 1, 2};

        assertThat(codec.pack(
                        pose(codec, now), pose(codec, newer), pose(codec, older), 0, Baselines.ratio(13, 11, 10), null))
                .isOne();
    }

    @Test
    void aStepThatIsAsPredictedIsLeftOutExceptForAMovingActorInAPage() {
        assertThat(pairsOfSteadyMotion(Level.BACKGROUND, 5)).containsExactly(List.of(0, 1), List.of(0, 0));
        assertThat(pairsOfSteadyMotion(Level.BACKGROUND, 0)).containsExactly(List.of(0, 0));
        assertThat(pairsOfSteadyMotion(Level.MIDGROUND, 5)).containsExactly(List.of(0, 0));
    }

    private static List<List<Integer>> pairsOfSteadyMotion(Level level, int step) {
        var codec = new ActorCodec(type(1), level, Profile.STANDARD.settings());
        int[][] rows = new int[3][codec.fields()];
        rows[0][0] = 2 * step;
        rows[1][0] = step;
        List<List<Integer>> pairs = new ArrayList<>();
        codec.writeDelta(
                new BitWriter(),
                rows[0],
                0,
                baselines(rows, Baselines.ONE_STEP),
                (context, first, second) -> pairs.add(List.of(first, second)));
        return pairs;
    }

    private static Baselines baselines(int[][] rows, int ratio) {
        return ratio == 0
                ? new Baselines().set(300, 256, rows[1], 256, rows[1])
                : new Baselines().set(256 + ratio, 256, rows[1], 0, rows[2]);
    }

    private static PairSink pairs(CodeTable table, RangeEncoder range, BitWriter out) {
        return range == null
                ? (context, first, second) -> table.write(out, context, first, second)
                : (context, first, second) -> table.encode(range, out, context, first, second);
    }

    /** Each of the row's pairs is in its own context, in the general one, or in neither. */
    private static byte[] bookWithSomeOf(ActorCodec codec, int[] row, Baselines from, SplittableRandom random) {
        var writer = new CodebookWriter(true);
        codec.writeDelta(new BitWriter(), row, 0, from, (context, first, second) -> {
            for (int each : new int[] {context, Symbols.general(context)}) {
                int symbol = Symbols.of(random.nextBoolean() ? first : 7, second);
                if (symbol != Symbols.ESCAPE && random.nextInt(3) > 0) {
                    writer.add(each, new long[] {500L << Symbols.SYMBOL_BITS | symbol, 10L << Symbols.SYMBOL_BITS});
                }
            }
        });
        return writer.finish();
    }

    private static long pose(PoseCodec codec, int[] row) {
        return codec.pose(row[0], row[1], row[2], row[3]);
    }

    private static ActorType type(int angles) {
        List<PropertyDescription> properties = new ArrayList<>();
        if (angles > 0) {
            properties.add(new PropertyDescription(
                    "movement", Shape.of(Shape.Kind.MOVEMENT, 0, angles), Level.BACKGROUND, false));
        }
        properties.add(new PropertyDescription("small", Shape.of(Shape.Kind.INT, 0, 7), Level.MIDGROUND, false));
        properties.add(new PropertyDescription("wide", Shape.of(Shape.Kind.FLOAT), Level.FOREGROUND, false));
        return new ActorType("Thing", Level.BACKGROUND, false, properties, List.of());
    }
}
