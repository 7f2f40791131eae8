package io.throng.gateway.internal.learning;

import static java.util.Objects.requireNonNull;

import io.throng.protocol.internal.codes.PairSink;
import io.throng.protocol.internal.codes.Symbols;
import org.agrona.collections.Int2IntCounterMap;
import org.agrona.collections.Int2ObjectHashMap;

/** How often each symbol has come in each context. */
final class Tally implements PairSink {
    /** Contexts beyond this many are ignored, which bounds the memory that random movement can take. */
    private static final int MAX_CONTEXTS = 16 * 1024;

    private final Int2ObjectHashMap<Int2IntCounterMap> counts = new Int2ObjectHashMap<>();

    @Override
    public void add(int context, int first, int second) {
        Int2IntCounterMap symbols = counts.get(context);
        if (symbols == null && counts.size() < MAX_CONTEXTS) {
            symbols = new Int2IntCounterMap(0);
            counts.put(context, symbols);
        }
        if (symbols != null) {
            symbols.incrementAndGet(Symbols.of(first, second));
        }
    }

    /** The contexts seen so far, in ascending order. */
    int[] contexts() {
        return counts.keySet().stream().mapToInt(Integer::intValue).sorted().toArray();
    }

    Int2IntCounterMap of(int context) {
        return requireNonNull(counts.get(context));
    }
}
