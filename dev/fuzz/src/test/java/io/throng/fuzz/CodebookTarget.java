package io.throng.fuzz;

import static io.throng.fuzz.Oracle.check;

import io.throng.base.internal.bits.BitReader;
import io.throng.base.internal.bits.BitWriter;
import io.throng.base.internal.bits.MalformedException;
import io.throng.model.Level;
import io.throng.model.internal.types.ActorType;
import io.throng.model.internal.types.WorldDescription;
import io.throng.protocol.internal.codes.CodeTable;
import io.throng.protocol.internal.codes.Codebook;
import io.throng.protocol.internal.codes.CodebookWriter;
import io.throng.protocol.internal.codes.PairReader;
import io.throng.protocol.internal.codes.PairSink;
import io.throng.protocol.internal.codes.RangeEncoder;
import io.throng.protocol.internal.codes.Symbols;
import io.throng.protocol.internal.state.ActorCodec;
import io.throng.protocol.internal.state.ActorCodecs;
import io.throng.protocol.internal.state.Baselines;
import io.throng.protocol.internal.state.PageVersion;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;

/** A codebook, and then movement that is coded with it. The seeds of {@link ClientTarget} are too short to have a codebook. */
final class CodebookTarget implements Target {
    private static final int SEED_ROWS = 38;

    /** A range decoder never runs out of input, so decoding stops at the most rows that a page can have. */
    private static final int MOST_ROWS = PageVersion.SLOTS;

    private final WorldDescription world = new Rig().engine.world().parts.description;
    private final ActorCodec codec = new ActorCodecs(world)
            .of(Level.MIDGROUND)[
            world.types().stream().map(ActorType::name).toList().indexOf("Animal")];

    @Override
    public List<byte[]> seeds() {
        var random = new SplittableRandom(1);
        int[][] rows = new int[SEED_ROWS + 2][codec.fields()];
        Map<Integer, Set<Integer>> symbols = new TreeMap<>();
        for (int i = 2; i < rows.length; i++) {
            for (int field = 0; field <= ActorType.YAW; field++) {
                rows[i][field] = field == ActorType.YAW ? random.nextInt(3) : rows[i - 1][field] + random.nextInt(3);
            }
            codec.writeDelta(
                    new BitWriter(),
                    rows[i],
                    0,
                    baselines(i, rows[i - 1], rows[i - 2]),
                    (context, first, second) -> symbols.computeIfAbsent(
                                    random.nextBoolean() ? context : Symbols.general(context),
                                    unused -> new TreeSet<>(Set.of(Symbols.ESCAPE)))
                            .add(Symbols.of(first, second)));
        }
        var writer = new CodebookWriter(true);
        symbols.forEach((context, seen) -> writer.add(
                context,
                seen.stream()
                        .mapToLong(symbol -> random.nextLong(10, 100) << Symbols.SYMBOL_BITS | symbol)
                        .toArray()));
        byte[] book = writer.finish();
        return List.of(seed(book, rows, false), seed(book, rows, true));
    }

    private byte[] seed(byte[] book, int[][] rows, boolean isRangeCoded) {
        var table = new CodeTable(book);
        var range = new RangeEncoder();
        var out = new BitWriter();
        out.writeBlob(book);
        out.writeBit(isRangeCoded);
        PairSink pairs = isRangeCoded
                ? (context, first, second) -> table.encode(range, out, context, first, second)
                : (context, first, second) -> table.write(out, context, first, second);
        for (int i = 2; i < rows.length; i++) {
            codec.writeDelta(out, rows[i], 0, baselines(i, rows[i - 1], rows[i - 2]), pairs);
        }
        range.finish(out);
        check(Arrays.equals(read(out.toBytes(), SEED_ROWS), rows[rows.length - 1]), "the seed does not read back");
        return out.toBytes();
    }

    /** Every third row has no prediction. */
    private static Baselines baselines(int tick, int[] newer, int[] older) {
        return new Baselines().set(tick, tick - 1, newer, tick % 3 == 0 ? tick - 1 : tick - 2, older);
    }

    @Override
    public Consumer<byte[]> prepare() {
        return input -> {
            try {
                read(input, MOST_ROWS);
            } catch (MalformedException declared) {
                // The client would end the connection.
            }
        };
    }

    /** Returns the last row. */
    private int[] read(byte[] input, int count) {
        var in = new BitReader().wrap(input);
        var book = new Codebook(new BitReader().wrap(in.readBlob()));
        PairReader pairs = (in.readBit() ? PairReader.forRangeCodes() : PairReader.forPrefixCodes()).begin(book, in);
        int[][] rows = new int[3][codec.fields()];
        for (int i = 2; i - 2 < count; i++) {
            codec.readDelta(in, rows[i % 3], 0, baselines(i, rows[(i - 1) % 3], rows[(i - 2) % 3]), pairs);
        }
        return rows[(count + 1) % 3];
    }
}
