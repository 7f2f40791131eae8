package io.throng.gateway.internal.learning;

import io.throng.model.internal.bits.BitWriter;
import io.throng.protocol.internal.codes.CodeTable;
import io.throng.protocol.internal.codes.Codebook;
import io.throng.protocol.internal.codes.CodebookWriter;
import io.throng.protocol.internal.codes.Symbols;
import org.agrona.collections.Int2IntCounterMap;
import org.agrona.collections.IntIntConsumer;
import org.agrona.collections.LongArrayList;
import org.jspecify.annotations.Nullable;

/** A codebook being made from a tally, a little on each tick, with what it would save over the one in use. */
final class Draft {
    private static final int SYMBOLS_PER_TICK = 2000;

    // Anything rarer is more likely to be chance than habit, and would cost more to send than it saves.
    private static final int LEAST_IN_CONTEXT = 24;
    private static final int LEAST_OF_SYMBOL = 4;

    /** Leaves room for the largest context there can be. */
    private static final int FULL_BYTES = Codebook.MAX_BYTES - 8 * 1024;

    private static final int WORTHWHILE_PERCENT = 3;
    private static final CodeTable EMPTY = new CodeTable(new CodebookWriter().finish());

    private final Tally tally;
    private final int[] contexts;
    private final CodeTable current;
    private final CodebookWriter writer = new CodebookWriter();

    /** What the contexts of the family in hand have escaped. */
    private final Int2IntCounterMap general = new Int2IntCounterMap(0);

    private int next;
    private long currentBits;
    private long draftBits;

    /** The tally must not change until this is done. */
    Draft(Tally tally, @Nullable CodeTable current) {
        this.tally = tally;
        this.current = current == null ? EMPTY : current;
        contexts = tally.contexts();
    }

    /** Returns true once it is done. */
    boolean advance() {
        for (int work = 0; next < contexts.length && work < SYMBOLS_PER_TICK; next++) {
            int context = contexts[next];
            Int2IntCounterMap counts = tally.of(context);
            work += counts.size();
            counts.forEach((symbol, count) -> currentBits += count * bits(current, context, symbol));
            add(context, counts, general::addAndGet);
            if (next + 1 == contexts.length || contexts[next + 1] > Symbols.general(context)) {
                add(
                        Symbols.general(context),
                        general,
                        (symbol, count) -> draftBits += count * bits(EMPTY, context, symbol));
                general.clear();
            }
        }
        return next == contexts.length;
    }

    /**
     * The codebook, or null if it is too little better. It is judged on the very counts that it was made from, which
     * flatters it by up to about half its own size.
     *
     * @param reuse how many times the tally's updates a client would get before the codebook has to have paid for itself
     */
    byte @Nullable [] finish(double reuse) {
        long size = (long) writer.byteLength() * Byte.SIZE;
        long saved = currentBits - draftBits - size / 2;
        return saved * 100 > currentBits * WORTHWHILE_PERCENT && saved * reuse > size ? writer.finish() : null;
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
            draftBits += writer.add(context, leaves.toLongArray());
        }
    }

    /** The escape reads back as a pair that is only just too large, which costs about the same under any codebook. */
    private static long bits(CodeTable table, int context, int symbol) {
        return table.pack(0, context, Symbols.first(symbol), Symbols.second(symbol)) & BitWriter.COUNT_MASK;
    }
}
