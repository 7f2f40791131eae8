package io.throng.gateway.internal.learning;

import io.throng.protocol.internal.codes.CodeTable;
import io.throng.protocol.internal.codes.CodebookWriter;
import io.throng.protocol.internal.codes.PairSink;
import org.jspecify.annotations.Nullable;

/**
 * A new codebook on trial. Its cost is compared with that of the codebook in use, on updates that came after it was drafted. On its
 * own training data it would always seem better, and clients would be sent one codebook after another for no gain.
 */
final class Candidate implements PairSink {
    private static final int WORTHWHILE_PERCENT = 3;
    private static final CodeTable EMPTY = new CodeTable(new CodebookWriter(false).finish());

    final byte[] bytes;
    final CodeTable table;

    /** How many updates the comparison has covered. */
    int rows;

    private final CodeTable current;
    private final Tally tally;
    private double currentBits;
    private double ownBits;

    /** @param tally also counts the updates, for the next draft */
    Candidate(byte[] bytes, @Nullable CodeTable current, Tally tally) {
        this.bytes = bytes;
        this.current = current == null ? EMPTY : current;
        this.tally = tally;
        table = new CodeTable(bytes);
    }

    @Override
    public void add(int context, int first, int second) {
        tally.add(context, first, second);
        currentBits += current.cost(context, first, second);
        ownBits += table.cost(context, first, second);
    }

    /** @param paybackRows how many updates a client gets before the codebook has to have paid for itself */
    boolean isWorthwhile(double paybackRows) {
        double saved = currentBits - ownBits;
        return saved * 100 > currentBits * WORTHWHILE_PERCENT && saved * paybackRows / rows > bytes.length * Byte.SIZE;
    }
}
