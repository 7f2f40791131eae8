package io.throng.gateway.internal.encoding;

import static java.util.Objects.requireNonNull;

import io.throng.base.internal.bits.BitWriter;
import io.throng.gateway.internal.learning.CodebookVersion;
import io.throng.gateway.internal.learning.Learner;
import io.throng.gateway.internal.mirror.Frames;
import io.throng.gateway.internal.mirror.Mirror;
import io.throng.model.Level;
import io.throng.protocol.internal.codes.PairSink;
import io.throng.protocol.internal.state.ActorCodecs;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Encodes the midground against a fixed menu of baselines. A client gets the newest pair on the menu that it has acknowledged. The
 * menu holds every two consecutive recent frames, and then every two consecutive anchors.
 *
 * <p>In each frame, each pair has one table of deltas, so an actor is encoded at most {@link #MAX_ENCODINGS} times. A popular pair's
 * table is filled at once, and a rare pair's only as clients need it.
 *
 * <p>Filling a table takes ten times as long with the codebook as without. So the codebook is used only for the one or two recent
 * pairs that serve most clients, and for the anchors that narrow paths follow. A few bad links then cost their own bandwidth, but
 * little of the gateway's time.
 */
public final class MidgroundEncoder extends ChannelEncoder {
    private static final int RECENT_PAIRS = Frames.RECENT - 2;
    private static final int PAIRS = RECENT_PAIRS + Frames.HISTORY / Frames.ANCHOR_PERIOD - 1;

    /** Once for each pair, and once as an absolute row. */
    public static final int MAX_ENCODINGS = PAIRS + 1;

    private static final int RECENT_MASK = ((1 << RECENT_PAIRS) - 1) << 1;
    private static final int ANCHOR_MASK = (int) (0xFFFF_FFFFL / ((1 << Frames.ANCHOR_PERIOD) - 1));

    private static final int ROWS_TAUGHT_PER_PAIR = 1024;

    /** On each frame, a pair's count of uses decays by the count divided by this. */
    private static final int FORGETTING_DIVISOR = 8;

    /** The second most used pair gets the codebook only if it has at least the first pair's uses divided by this. */
    private static final int RARE_DIVISOR = 2;

    private final Learner learner;
    private final UpdateTable[] tables = new UpdateTable[PAIRS];
    private final UpdateTable.RowEncoder deltaRow = this::encodeDeltaRow;
    private final BitWriter scratch = new BitWriter();
    private final int[] uses = new int[PAIRS];
    private final boolean[] isWhole = new boolean[PAIRS];
    private @Nullable CodebookVersion inUse;
    private int commonest;
    private int nextCommonest;
    private boolean isNextCommon;
    private int pair;
    private int nextTaught;

    // The row that is being encoded with the codebook.
    private BitWriter row = scratch;
    private final PairSink toRow =
            (context, first, second) -> requireNonNull(inUse).table.write(row, context, first, second);

    MidgroundEncoder(Mirror mirror, ActorCodecs codecs, Learner learner) {
        super(mirror, codecs, Level.MIDGROUND);
        this.learner = learner;
        Arrays.setAll(tables, unused -> new UpdateTable());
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
        uses[pair]++;
        if (!tables[pair].isOf(frames.newest())) {
            isWhole[pair] = uses[pair] > FORGETTING_DIVISOR * blocksWorthPackingAll();
            if (isWhole[pair]) {
                packAll(tables[pair], CodebookVersion.tableOf(codebook()));
            } else {
                tables[pair].startEmpty(frames.newest(), mirror.capacity());
            }
        }
        return true;
    }

    /** The codebook that a client needs for this frame, whichever pair it gets. */
    public @Nullable CodebookVersion inUse() {
        return inUse;
    }

    @Override
    public @Nullable CodebookVersion codebook() {
        boolean isCoded =
                pair < RECENT_PAIRS ? pair == commonest || (pair == nextCommonest && isNextCommon) : isAnchor();
        return isCoded ? inUse : null;
    }

    @Override
    public void writeDeltas(BitWriter out, int[] slots, int count) {
        if (!isWhole[pair]) {
            packSome(tables[pair], CodebookVersion.tableOf(codebook()), slots, count);
        }
        tables[pair].write(out, slots, count, deltaRow);
    }

    @Override
    void onPass() {
        super.onPass();
        if (frames.isFresh()) {
            inUse = learner.inUse();
            commonest = mostUsed(-1);
            nextCommonest = mostUsed(commonest);
            isNextCommon = uses[nextCommonest] >= uses[commonest] / RARE_DIVISOR;
            Arrays.setAll(uses, each -> uses[each] * (FORGETTING_DIVISOR - 1) / FORGETTING_DIVISOR);
            // Teach the learner with the pairs that could use a codebook, even if no client uses them yet.
            teach(commonest + 1, commonest + 2);
            if (learner.isWeighing()) {
                return;
            }
            if (isAnchor()) {
                teach(Frames.ANCHOR_PERIOD, 2 * Frames.ANCHOR_PERIOD);
            } else {
                teach(nextCommonest + 1, nextCommonest + 2);
            }
        }
    }

    private boolean isAnchor() {
        return frames.newest() % Frames.ANCHOR_PERIOD == 0;
    }

    /** The most used recent pair other than {@code except}. The newest pair wins a tie. */
    private int mostUsed(int except) {
        int most = except == 0 ? 1 : 0;
        for (int each = most + 1; each < RECENT_PAIRS; each++) {
            most = each != except && uses[each] > uses[most] ? each : most;
        }
        return most;
    }

    private void encodeDeltaRow(BitWriter out, int slot) {
        row = out;
        encodeDelta(out, slot, codebook() == null ? null : toRow);
    }

    /** Gives the learner the deltas of the next run of actors against a pair, whether or not any client has them in its midground. */
    private void teach(int newerBack, int olderBack) {
        int rows = select(newerBack, olderBack) ? Math.min(ROWS_TAUGHT_PER_PAIR, mirror.slotLimit() / 4) : 0;
        for (int left = rows; left > 0 && learner.isListening(); left--) {
            nextTaught = (nextTaught + 1) % mirror.slotLimit();
            if (mirror.isHeldSince(nextTaught, olderTick())
                    && mirror.type(nextTaught).movementFields() > 0) {
                describeDelta(scratch.clear(), nextTaught, learner.nextRows(1));
            }
        }
    }
}
