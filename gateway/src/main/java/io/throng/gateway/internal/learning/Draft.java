package io.throng.gateway.internal.learning;

import io.throng.protocol.internal.codes.Codebook;
import io.throng.protocol.internal.codes.CodebookWriter;
import io.throng.protocol.internal.codes.Symbols;
import org.agrona.collections.Int2IntCounterMap;
import org.agrona.collections.IntIntConsumer;
import org.agrona.collections.LongArrayList;
import org.jspecify.annotations.Nullable;

/** A codebook being made from a tally, a little on each tick. */
final class Draft {
    private static final int SYMBOLS_PER_TICK = 2000;

    // A rarer context or symbol is probably chance, and would cost more to send in the codebook than it saves.
    private static final int LEAST_IN_CONTEXT = 24;
    private static final int LEAST_OF_SYMBOL = 4;

    /** Leaves room for the largest context there can be. */
    private static final int FULL_BYTES = Codebook.MAX_BYTES - 8 * 1024;

    private final Tally tally;
    private final int[] contexts;
    private final CodebookWriter writer;

    /** Counts the symbols that the present family of contexts gave no code. They make up the family's general context. */
    private final Int2IntCounterMap general = new Int2IntCounterMap(0);

    // The context being added. These are reused, since a codebook has thousands of contexts.
    private final LongArrayList leaves = new LongArrayList();
    private final IntIntConsumer addLeaf =
            (symbol, count) -> leaves.addLong((long) count << Symbols.SYMBOL_BITS | symbol);

    private int written;

    /** The tally must not change until the draft is done. */
    Draft(Tally tally, boolean isRangeCoded) {
        this.tally = tally;
        contexts = tally.contexts();
        writer = new CodebookWriter(isRangeCoded);
    }

    /** Does one tick's work. Returns the codebook once it is done, and null before that. */
    byte @Nullable [] advance() {
        if (written == contexts.length) {
            return writer.finish();
        }
        for (int work = 0; written < contexts.length && work < SYMBOLS_PER_TICK; written++) {
            int context = contexts[written];
            work += tally.of(context).size();
            add(context, tally.of(context));
            if (written + 1 == contexts.length || contexts[written + 1] > Symbols.general(context)) {
                add(Symbols.general(context), general);
                general.clear();
            }
        }
        return null;
    }

    /** The symbols that get no code are counted in {@link #general}, which is cleared once it has been added itself. */
    private void add(int context, Int2IntCounterMap counts) {
        leaves.clear();
        counts.forEach(addLeaf);
        long total = 0;
        for (int i = 0; i < leaves.size(); i++) {
            total += leaves.getLong(i) >>> Symbols.SYMBOL_BITS;
        }
        long least = Math.max(LEAST_OF_SYMBOL, total / CodebookWriter.LEAST_WEIGHT_DIVISOR + 1);
        boolean isKept = total >= LEAST_IN_CONTEXT && writer.byteLength() < FULL_BYTES;
        long escapes = 0;
        for (int i = leaves.size() - 1; i >= 0; i--) {
            int count = (int) (leaves.getLong(i) >>> Symbols.SYMBOL_BITS);
            int symbol = (int) leaves.getLong(i) & ((1 << Symbols.SYMBOL_BITS) - 1);
            if (!isKept || count < least || symbol == Symbols.ESCAPE) {
                leaves.fastUnorderedRemove(i);
                escapes += count;
                general.addAndGet(symbol, count);
            }
        }
        if (!leaves.isEmpty()) {
            leaves.addLong(Math.max(escapes, least) << Symbols.SYMBOL_BITS | Symbols.ESCAPE);
            writer.add(context, leaves.toLongArray());
        }
    }
}
