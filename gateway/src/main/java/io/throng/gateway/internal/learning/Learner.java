package io.throng.gateway.internal.learning;

import io.throng.protocol.internal.codes.Codebooks;
import io.throng.protocol.internal.codes.PairSink;
import org.jspecify.annotations.Nullable;

/**
 * One level's codebooks. It counts a bounded number of updates a tick, and drafts a codebook each time the count has grown
 * fourfold. Once that is large it rests for a while, and then counts afresh.
 */
public final class Learner {
    private static final int ROWS_PER_TICK = 2048;
    private static final int FIRST_DRAFT_ROWS = 3_000;
    private static final int LAST_DRAFT_ROWS = 192_000;
    private static final int REST_SECONDS = 15;

    /** A codebook is sent only if it saves a client its own size in this time. */
    private static final int PAYBACK_SECONDS = 30;

    private final int restTicks;
    private Tally tally = new Tally();
    private @Nullable Draft draft;
    private @Nullable Edition newest;
    private @Nullable Edition before;
    private int rows;
    private int rowsLeftInTick;
    private int draftRows = FIRST_DRAFT_ROWS;
    private int restTicksLeft;

    public Learner(int tickHz) {
        restTicks = REST_SECONDS * tickHz;
    }

    public @Nullable Edition newest() {
        return newest;
    }

    /** Whether it wants more updates on this tick. */
    public boolean isListening() {
        return rowsLeftInTick > 0;
    }

    /** Where to describe one update. */
    public PairSink nextRow() {
        rows++;
        rowsLeftInTick--;
        return tally;
    }

    /**
     * Before anything of the tick is encoded. Returns true if there is a new edition.
     *
     * @param rowsPerSecond about how many updates of this level a client gets
     * @param mayListen whether to count this tick's updates
     */
    public boolean onStep(long rowsPerSecond, boolean mayListen) {
        rowsLeftInTick = 0;
        if (restTicksLeft > 0) {
            restTicksLeft--;
        } else if (draft != null) {
            return draft.advance() && publish(draft.finish((double) PAYBACK_SECONDS * rowsPerSecond / rows));
        } else if (rows >= draftRows) {
            draft = new Draft(tally, Edition.tableOf(newest));
        } else {
            rowsLeftInTick = mayListen ? ROWS_PER_TICK : 0;
        }
        return false;
    }

    private boolean publish(byte @Nullable [] bytes) {
        draft = null;
        if (draftRows < LAST_DRAFT_ROWS) {
            draftRows *= 4;
        } else {
            tally = new Tally();
            rows = 0;
            restTicksLeft = restTicks;
        }
        if (bytes == null) {
            return false;
        }
        if (before != null) {
            before.isRetired = true;
        }
        before = newest;
        newest = new Edition(Edition.placeOf(before) % Codebooks.PLACES + 1, bytes);
        return true;
    }
}
