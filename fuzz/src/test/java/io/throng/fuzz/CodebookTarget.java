package io.throng.fuzz;

import static io.throng.fuzz.Oracle.check;

import io.throng.model.Level;
import io.throng.model.internal.bits.BitReader;
import io.throng.model.internal.bits.BitWriter;
import io.throng.model.internal.bits.MalformedException;
import io.throng.model.internal.types.ActorType;
import io.throng.model.internal.types.WorldDescription;
import io.throng.protocol.internal.codes.CodeTable;
import io.throng.protocol.internal.codes.Codebook;
import io.throng.protocol.internal.codes.CodebookWriter;
import io.throng.protocol.internal.codes.Symbols;
import io.throng.protocol.internal.state.ActorCodec;
import io.throng.protocol.internal.state.ActorCodecs;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;

/** A codebook, and then movement that is coded with it. The seeds of the client's targets are too short to have one. */
final class CodebookTarget implements Target {
    private static final int RATIO = 256;

    private final WorldDescription world = new Rig().engine.world().description();
    private final ActorCodec codec = new ActorCodecs(world)
            .of(Level.MIDGROUND)[
            world.types().stream().map(ActorType::name).toList().indexOf("Animal")];

    @Override
    public List<byte[]> seeds() {
        var random = new SplittableRandom(1);
        int[][] rows = new int[40][codec.lanes()];
        Map<Integer, Set<Integer>> symbols = new TreeMap<>();
        for (int i = 2; i < rows.length; i++) {
            for (int lane = 0; lane <= ActorType.YAW; lane++) {
                rows[i][lane] = lane == ActorType.YAW ? random.nextInt(3) : rows[i - 1][lane] + random.nextInt(3);
            }
            codec.describeDelta(
                    (context, first, second) -> symbols.computeIfAbsent(
                                    random.nextBoolean() ? context : Symbols.general(context),
                                    unused -> new TreeSet<>(Set.of(Symbols.ESCAPE)))
                            .add(Symbols.of(first, second)),
                    rows[i],
                    0,
                    rows[i - 1],
                    0,
                    rows[i - 2],
                    0,
                    RATIO);
        }
        var writer = new CodebookWriter();
        symbols.forEach((context, seen) -> writer.add(
                context,
                seen.stream()
                        .mapToLong(symbol -> 1L << Symbols.SYMBOL_BITS | symbol)
                        .toArray()));
        byte[] book = writer.finish();
        var out = new BitWriter();
        out.writeBlob(book);
        for (int i = 2; i < rows.length; i++) {
            codec.writeDelta(out, rows[i], 0, rows[i - 1], 0, rows[i - 2], 0, RATIO, new CodeTable(book));
        }
        check(
                Arrays.equals(read(out.toBytes(), rows.length - 2), rows[rows.length - 1]),
                "the seed does not read back");
        return List.of(out.toBytes());
    }

    @Override
    public Consumer<byte[]> prepare() {
        return input -> {
            try {
                read(input, Integer.MAX_VALUE);
            } catch (MalformedException declared) {
                // Every row takes a bit or more, so at the latest the input runs out.
            }
        };
    }

    /** Returns the last row. */
    private int[] read(byte[] input, int count) {
        var in = new BitReader().wrap(input);
        var book = new Codebook(new BitReader().wrap(in.readBlob()));
        int[][] rows = new int[3][codec.lanes()];
        for (int i = 2; i - 2 < count; i++) {
            codec.readDelta(in, rows[i % 3], 0, rows[(i - 1) % 3], 0, rows[(i - 2) % 3], 0, RATIO, book);
        }
        return rows[(count + 1) % 3];
    }
}
