package io.throng.gateway.internal.learning;

import io.throng.protocol.internal.codes.CodeTable;
import io.throng.protocol.internal.codes.Codebook;
import io.throng.protocol.internal.codes.CodebookWriter;
import io.throng.protocol.internal.codes.Symbols;
import org.agrona.collections.Int2IntCounterMap;
import org.agrona.collections.IntIntConsumer;
import org.agrona.collections.LongArrayList;
import org.jspecify.annotations.Nullable;

/** A codebook being made from a tally, and then weighed against the one in use, a little on each tick. */
final class Draft {
    private static final int SYMBOLS_PER_TICK = 2000;

    // Anything rarer is more likely to be chance than habit, and would cost more to send than it saves.
    private static final int LEAST_IN_CONTEXT = 24;
    private static final int LEAST_OF_SYMBOL = 4;

    /** Leaves room for the largest context there can be. */
    private static final int FULL_BYTES = Codebook.MAX_BYTES - 8 * 1024;

    private static final int WORTHWHILE_PERCENT = 3;
    private static final CodeTable EMPTY = new CodeTable(new CodebookWriter(false).finish());

    private final Tally tally;
    private final int[] contexts;
    private final CodeTable current;
    private final CodebookWriter writer;

    /** What the contexts of the family in hand have escaped. */
    private final Int2IntCounterMap general = new Int2IntCounterMap(0);

    private byte[] bytes = {};
    private CodeTable table = EMPTY;
    private int written;
    private int weighed;
    private double currentBits;
    private double draftBits;

    /** The tally must not change until this is done. */
    Draft(Tally tally, @Nullable CodeTable current, boolean isRangeCoded) {
        this.tally = tally;
        this.current = current == null ? EMPTY : current;
        contexts = tally.contexts();
        writer = new CodebookWriter(isRangeCoded);
    }

    /** Returns true once it is done. */
    boolean advance() {
        if (written < contexts.length) {
            writeSome();
        } else if (bytes.length == 0) {
            bytes = writer.finish();
            table = new CodeTable(bytes);
        } else {
            weighSome();
        }
        return bytes.length > 0 && weighed == contexts.length;
    }

    /**
     * The draft is judged on the very counts that it was made from, which flatters it by up to about three quarters of its own size.
     *
     * @param reuse how many times the tally's updates a client would get before the codebook has to have paid for itself
     */
    boolean isWorthwhile(double reuse) {
        double size = (double) bytes.length * Byte.SIZE;
        double saved = currentBits - draftBits - size * 3 / 4;
        return saved * 100 > currentBits * WORTHWHILE_PERCENT && saved * reuse > size;
    }

    byte[] bytes() {
        return bytes;
    }

    CodeTable table() {
        return table;
    }

    private void writeSome() {
        for (int work = 0; written < contexts.length && work < SYMBOLS_PER_TICK; written++) {
            int context = contexts[written];
            work += tally.of(context).size();
            add(context, tally.of(context), general::addAndGet);
            if (written + 1 == contexts.length || contexts[written + 1] > Symbols.general(context)) {
                add(Symbols.general(context), general, (symbol, count) -> {});
                general.clear();
            }
        }
    }

    /** The escape reads back as a pair that is only just too large, which costs about the same under any codebook. */
    private void weighSome() {
        for (int work = 0; weighed < contexts.length && work < SYMBOLS_PER_TICK; weighed++) {
            int context = contexts[weighed];
            work += tally.of(context).size();
            tally.of(context).forEach((symbol, count) -> {
                currentBits += count * current.cost(context, Symbols.first(symbol), Symbols.second(symbol));
                draftBits += count * table.cost(context, Symbols.first(symbol), Symbols.second(symbol));
            });
        }
    }

    private void add(int context, Int2IntCounterMap counts, IntIntConsumer escaped) {
        long[] total = {0};
        counts.forEach((symbol, count) -> total[0] += count);
        long least = Math.max(LEAST_OF_SYMBOL, total[0] / CodebookWriter.LEAST_WEIGHT_DIVISOR + 1);
        boolean isKept = total[0] >= LEAST_IN_CONTEXT && writer.byteLength() < FULL_BYTES;
        var leaves = new LongArrayList();
        long[] escapes = {0};
        counts.forEach((symbol, count) -> {
            if (isKept && count >= least && symbol != Symbols.ESCAPE) {
                leaves.addLong((long) count << Symbols.SYMBOL_BITS | symbol);
            } else {
                escapes[0] += count;
                escaped.accept(symbol, count);
            }
        });
        if (!leaves.isEmpty()) {
            leaves.addLong(Math.max(escapes[0], least) << Symbols.SYMBOL_BITS | Symbols.ESCAPE);
            writer.add(context, leaves.toLongArray());
        }
    }
}
