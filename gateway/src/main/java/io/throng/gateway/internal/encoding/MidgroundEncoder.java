package io.throng.gateway.internal.encoding;

import static java.util.Objects.requireNonNull;

import io.throng.gateway.internal.learning.Edition;
import io.throng.gateway.internal.learning.Learner;
import io.throng.gateway.internal.mirror.Frames;
import io.throng.gateway.internal.mirror.Mirror;
import io.throng.model.Level;
import io.throng.model.internal.bits.BitWriter;
import io.throng.protocol.internal.codes.PairSink;
import io.throng.protocol.internal.state.ActorCodecs;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Encodes the midground against a fixed menu of baselines, and gives each client the newest pair on it that the client has. The
 * menu is each two consecutive frames among the recent ones, and then each two consecutive anchors. A pair's table is made at
 * most once a frame, when the first client needs it, so a frame encodes each actor at most {@link #MAX_ENCODINGS} times.
 */
public final class MidgroundEncoder extends ChannelEncoder {
    private static final int RECENT_PAIRS = Frames.RECENT - 2;
    private static final int PAIRS = RECENT_PAIRS + Frames.HISTORY / Frames.ANCHOR_PERIOD - 1;

    /** Once for each pair, and once as an absolute row. */
    public static final int MAX_ENCODINGS = PAIRS + 1;

    private static final int RECENT_MASK = ((1 << RECENT_PAIRS) - 1) << 1;
    private static final int ANCHOR_MASK = (int) (0xFFFF_FFFFL / ((1 << Frames.ANCHOR_PERIOD) - 1));
    private static final int ABSOLUTE = PAIRS;

    private static final int ROWS_TAUGHT_PER_PAIR = 1024;

    private final Learner learner;

    /**
     * By pair and slot, an update's code. An entry whose count of bits is 0 has yet to be encoded if it is 0 altogether, and
     * otherwise says where the update lies in {@link #longBits}. The last table has the absolute rows.
     */
    private final long[][] tables = new long[MAX_ENCODINGS][0];

    private final BitWriter longBits = new BitWriter();
    private final BitWriter scratch = new BitWriter();
    private final PairSink toScratch = this::writePair;
    private @Nullable Edition edition;
    private int madeTables;
    private int pair;
    private int nextTaught;
    private long rowsEncoded;

    MidgroundEncoder(Mirror mirror, ActorCodecs codecs, Learner learner) {
        super(mirror, codecs, Level.MIDGROUND);
        this.learner = learner;
    }

    @Override
    public boolean choose(int acknowledged) {
        int recent = acknowledged & acknowledged >>> 1 & RECENT_MASK;
        int anchors = acknowledged
                & acknowledged >>> Frames.ANCHOR_PERIOD
                & ANCHOR_MASK << frames.newest() % Frames.ANCHOR_PERIOD;
        int back = Integer.numberOfTrailingZeros(recent != 0 ? recent : anchors);
        if ((recent | anchors) == 0 || !select(back, back + (recent != 0 ? 1 : Frames.ANCHOR_PERIOD))) {
            return false;
        }
        pair = recent != 0 ? back - 1 : RECENT_PAIRS + back / Frames.ANCHOR_PERIOD;
        if ((madeTables >>> pair & 1) == 0) {
            makeTable();
        }
        return true;
    }

    @Override
    public @Nullable Edition edition() {
        return edition;
    }

    @Override
    public boolean gather(int[] slots, int firstChannel, long channels, long[] codes) {
        return gatherFrom(tables[pair], slots, firstChannel, channels, codes);
    }

    @Override
    public void writeDelta(BitWriter out, int slot) {
        writeOnce(out, pair, slot);
    }

    @Override
    public void writeAbsolute(BitWriter out, int slot) {
        writeOnce(out, ABSOLUTE, slot);
    }

    @Override
    public long prefetchAbsolute(int slot) {
        return super.prefetchAbsolute(slot) + tables[ABSOLUTE][slot];
    }

    long rowsEncoded() {
        return rowsEncoded;
    }

    @Override
    void onPass() {
        super.onPass();
        if (frames.isFresh()) {
            edition = learner.inUse();
            madeTables = 0;
            tables[ABSOLUTE] =
                    tables[ABSOLUTE].length < mirror.slotLimit() ? new long[mirror.capacity()] : tables[ABSOLUTE];
            Arrays.fill(tables[ABSOLUTE], 0);
            longBits.clear();
            // The commonest pair is learnt from on every frame and the next commonest in turn, before any client needs
            // them.
            int phase = frames.newest() % Frames.ANCHOR_PERIOD;
            teach(1, 2);
            if (phase == 0) {
                teach(Frames.ANCHOR_PERIOD, 2 * Frames.ANCHOR_PERIOD);
            } else {
                teach(phase + 1, phase + 2);
            }
        }
    }

    private void makeTable() {
        madeTables |= 1 << pair;
        long[] table = packAll(tables[pair], Edition.tableOf(edition));
        tables[pair] = table;
        for (int slot = 0; slot < mirror.slotLimit(); slot++) {
            rowsEncoded += table[slot] == 0 ? 0 : 1;
        }
    }

    private void writeOnce(BitWriter out, int kind, int slot) {
        if (tables[kind][slot] == 0) {
            tables[kind][slot] = encode(kind, slot);
        }
        long entry = tables[kind][slot];
        int bits = (int) entry & BitWriter.COUNT_MASK;
        if (bits != 0) {
            out.write(entry >>> BitWriter.COUNT_BITS, bits);
        } else {
            out.writeBits(longBits.array(), (int) (entry >>> 32) - 1, (int) entry >>> BitWriter.COUNT_BITS);
        }
    }

    private long encode(int kind, int slot) {
        rowsEncoded++;
        if (kind == ABSOLUTE) {
            encodeAbsolute(scratch.clear(), slot);
        } else {
            encodeDelta(scratch.clear(), slot, edition == null ? null : toScratch);
        }
        int bits = scratch.bitLength();
        if (bits > 0 && bits <= BitWriter.MAX_WRITE_BITS) {
            return scratch.asLong() << BitWriter.COUNT_BITS | bits;
        }
        long place = longBits.byteLength() + 1L;
        longBits.writeBytes(scratch.array(), 0, scratch.byteLength());
        return place << 32 | (long) bits << BitWriter.COUNT_BITS;
    }

    private void writePair(int context, int first, int second) {
        requireNonNull(edition).table.write(scratch, context, first, second);
    }

    /** Shows the learner the next run of actors against a pair, whether or not anyone has them in the midground. */
    private void teach(int newerBack, int olderBack) {
        int rows = select(newerBack, olderBack) ? Math.min(ROWS_TAUGHT_PER_PAIR, mirror.slotLimit() / 4) : 0;
        for (int left = rows; left > 0 && learner.isListening(); left--) {
            nextTaught = (nextTaught + 1) % mirror.slotLimit();
            if (mirror.isHeldSince(nextTaught, olderTick())
                    && mirror.type(nextTaught).movementLanes() > 0) {
                encodeDelta(scratch.clear(), nextTaught, learner.nextRows(1));
            }
        }
    }
}
