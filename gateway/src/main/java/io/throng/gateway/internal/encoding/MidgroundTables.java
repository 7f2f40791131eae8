package io.throng.gateway.internal.encoding;

import io.throng.gateway.internal.learning.CodebookVersion;
import io.throng.gateway.internal.learning.Learner;
import io.throng.gateway.internal.mirror.Frames;
import io.throng.gateway.internal.mirror.Mirror;
import io.throng.model.Level;
import io.throng.protocol.internal.state.ActorCodecs;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the senders' {@link MidgroundEncoder encoders} share: a table of deltas for each pair on the menu, and how each is filled.
 *
 * <p>In each frame, each pair has one table, so an actor is encoded about {@link MidgroundEncoder#MAX_ENCODINGS} times at most. A
 * popular pair's table is filled at once, and a rare pair's only as clients need it.
 *
 * <p>The codebook halves a delta, but filling a table takes several times as long with it as without. So it is used only for the recent
 * pairs that serve many clients, and for the anchors that narrow paths follow. A few bad links then cost their own bandwidth, but little
 * of the gateway's time.
 */
final class MidgroundTables {
    static final int RECENT_PAIRS = Frames.RECENT - 2;
    static final int PAIRS = RECENT_PAIRS + Frames.HISTORY / Frames.ANCHOR_PERIOD - 1;

    private static final int ROWS_TAUGHT_PER_PAIR = 1024;

    /** On each frame, a pair's count of uses decays by the count divided by this. */
    private static final int FORGETTING_DIVISOR = 8;

    /** A pair gets the codebook if it has at least the most used pair's uses divided by this. */
    private static final int RARE_DIVISOR = 2;

    /**
     * A pair also gets the codebook if it serves a block for every this many actors in the world. That is about 220 clients among
     * 10,000 actors, and filling the table then adds a twentieth to what those clients cost.
     */
    private static final int ACTORS_PER_CODED_BLOCK = 5;

    final AbsoluteRows absolute;
    final UpdateTable[] byPair = new UpdateTable[PAIRS];

    /** By pair, whether this frame's table is filled at once. */
    final boolean[] isWhole = new boolean[PAIRS];

    /** The codebook of this frame. */
    @Nullable
    CodebookVersion inUse;

    private final Mirror mirror;
    private final Frames frames;
    private final Learner learner;
    private final List<MidgroundEncoder> encoders = new ArrayList<>();

    /** The encoder that makes the learner's samples, which no sender has. */
    private final MidgroundEncoder teacher;

    private final int[] uses = new int[PAIRS];
    private int usesForCodebook;
    private int otherTaught;
    private int nextTaught;

    MidgroundTables(Mirror mirror, ActorCodecs codecs, Learner learner) {
        this.mirror = mirror;
        this.learner = learner;
        frames = mirror.frames(Level.MIDGROUND);
        absolute = new AbsoluteRows(mirror, codecs, Level.MIDGROUND);
        Arrays.setAll(byPair, unused -> new UpdateTable());
        teacher = newEncoder(codecs);
    }

    MidgroundEncoder newEncoder(ActorCodecs own) {
        var encoder = new MidgroundEncoder(mirror, own, this);
        encoders.add(encoder);
        return encoder;
    }

    @Nullable
    CodebookVersion codebookOf(int pair) {
        boolean isCoded = pair < RECENT_PAIRS ? uses[pair] >= usesForCodebook : isAnchor();
        return isCoded ? inUse : null;
    }

    long rowsEncoded() {
        return absolute.rowsEncoded()
                + encoders.stream().mapToLong(ChannelEncoder::rowsEncoded).sum();
    }

    void onPass() {
        if (!frames.isFresh()) {
            return;
        }
        absolute.start(frames.newest());
        for (int i = 0; i < encoders.size(); i++) {
            MidgroundEncoder encoder = encoders.get(i);
            encoder.onFrame();
            for (int pair = 0; pair < PAIRS; pair++) {
                uses[pair] += encoder.uses[pair];
            }
            Arrays.fill(encoder.uses, 0);
        }
        inUse = learner.inUse();
        for (int pair = 0; pair < PAIRS; pair++) {
            uses[pair] = uses[pair] * (FORGETTING_DIVISOR - 1) / FORGETTING_DIVISOR;
            isWhole[pair] = uses[pair] + 1 > FORGETTING_DIVISOR * ChannelEncoder.blocksWorthPackingAll(mirror);
        }
        int commonest = mostUsed();
        usesForCodebook = Math.min(
                uses[commonest] / RARE_DIVISOR, FORGETTING_DIVISOR * mirror.slotLimit() / ACTORS_PER_CODED_BLOCK);
        // Teach the learner with the pairs that could use a codebook, even if no client uses them yet.
        teach(commonest + 1, commonest + 2);
        if (learner.isWeighing()) {
            return;
        }
        if (isAnchor()) {
            teach(Frames.ANCHOR_PERIOD, 2 * Frames.ANCHOR_PERIOD);
        } else {
            otherTaught = (otherTaught + 1) % (RECENT_PAIRS - 1);
            int other = otherTaught < commonest ? otherTaught : otherTaught + 1;
            teach(other + 1, other + 2);
        }
    }

    private boolean isAnchor() {
        return frames.newest() % Frames.ANCHOR_PERIOD == 0;
    }

    /** The most used recent pair. The newest pair wins a tie. */
    private int mostUsed() {
        int most = 0;
        for (int each = 1; each < RECENT_PAIRS; each++) {
            most = uses[each] > uses[most] ? each : most;
        }
        return most;
    }

    /** Gives the learner the deltas of the next run of actors against a pair, whether or not any client has them in its midground. */
    private void teach(int newerBack, int olderBack) {
        int rows = teacher.select(newerBack, olderBack) ? Math.min(ROWS_TAUGHT_PER_PAIR, mirror.slotLimit() / 4) : 0;
        for (int left = rows; left > 0 && learner.isListening(); left--) {
            nextTaught = (nextTaught + 1) % mirror.slotLimit();
            if (mirror.isHeldSince(nextTaught, teacher.olderTick())
                    && mirror.type(nextTaught).movementFields() > 0) {
                teacher.describeDelta(teacher.scratch.clear(), nextTaught, learner.nextRows(1));
            }
        }
    }
}
