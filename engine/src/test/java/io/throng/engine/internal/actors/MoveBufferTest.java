package io.throng.engine.internal.actors;

import static org.assertj.core.api.Assertions.assertThat;

import io.throng.model.internal.messages.MoveTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MoveBufferTest {
    private static final long MS = 1_000_000;
    private static final int TICK_MS = 32;

    private final MoveBuffer buffer = new MoveBuffer(new int[4], 4, TICK_MS * MS);

    /** The x that was published on each tick. */
    private final List<Integer> published = new ArrayList<>();

    /** It starts just before the stamps wrap. */
    private long nowMs = 8000;

    @Test
    void movesThatArriveUnevenlyArePublishedAtTheSpeedAtWhichTheyWereMade() {
        var random = new SplittableRandom(1);
        for (int move = 0; move < 300; move++) {
            runTo(8040 + 50 * move + random.nextInt(10));
            add(50 * move, 50L * move);
        }

        assertThat(steps(100)).containsOnly(TICK_MS);
    }

    @Test
    void aLoneMoveIsPublishedOnTheNextTickAndNotInterpolated() {
        runTo(8010);
        add(500, 0);
        runTo(20_010);
        add(900, 77);
        runTo(20_032);

        assertThat(published).containsOnly(500, 900).endsWith(500, 900);
        assertThat(buffer.isPlaying()).isFalse();
    }

    @Test
    void aMoveThatIsSentAgainChangesNothing() {
        for (int move = 0; move < 200; move++) {
            runTo(8010 + 50 * move);
            add(50 * move, 50L * move);
            runTo(8040 + 50 * move);
            add(50 * move, 50L * move);
        }

        assertThat(steps(100)).containsOnly(TICK_MS);
    }

    @Test
    void anAngleTurnsTheShortWayRound() {
        runTo(8030);
        buffer.add(new int[] {0, 0, 0, 0xFF00}, madeAt(0), nowMs * MS, 8000 * MS);
        runTo(8050);
        buffer.add(new int[] {0, 0, 0, 0x0200}, madeAt(48), nowMs * MS, 8032 * MS);
        runTo(8064);

        assertThat(buffer.pose()[3]).as("two thirds of the way").isEqualTo(0x0100);
    }

    @Test
    void aSlowTickRateIsStillInterpolated() {
        var slow = new MoveBuffer(new int[4], 4, 200 * MS);
        List<Integer> xs = new ArrayList<>();
        for (int tick = 1; tick < 100; tick++) {
            int madeMs = 200 * tick - (tick % 2 == 0 ? 30 : 60);
            slow.add(new int[] {madeMs, 0, 0, 0}, madeAt(madeMs), (madeMs + 5) * MS, 200L * (tick - 1) * MS);
            slow.playTo(200L * tick * MS);
            xs.add(slow.pose()[0]);
        }

        assertThat(xs.get(98) - xs.get(97)).isEqualTo(xs.get(97) - xs.get(96)).isEqualTo(200);
    }

    /** The game has accepted a move of 32 units on each tick. */
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5})
    void noClaimedTimePutsAnActorAheadOfItsMovesOrFarBehindOrLetsItDash(int seed) {
        var random = new SplittableRandom(seed);
        long claimedMs = 0;
        int gapMs = 0;
        for (int move = 1; move < 2000; move++) {
            gapMs = random.nextInt(8) > 0 ? gapMs : new int[] {0, 1, 32, 120, 130, 4000, -50}[random.nextInt(7)];
            claimedMs += gapMs;
            runTo(8010 + TICK_MS * move);
            add(32 * move, claimedMs);
            runTo(nowMs + 30);

            assertThat(buffer.pose()[0]).isBetween(32 * (move - 6), 32 * move);
        }

        assertThat(published).isSorted();
        assertThat(Collections.max(steps(1900))).isLessThanOrEqualTo(2 * 32);
    }

    private void add(int x, long madeMs) {
        buffer.add(new int[] {x, 0, 0, 0}, madeAt(madeMs), nowMs * MS, nowMs / TICK_MS * TICK_MS * MS);
        buffer.playTo((nowMs / TICK_MS + 1) * TICK_MS * MS);
    }

    private static MoveTime madeAt(long ms) {
        return new MoveTime(MoveTime.stampOf(ms * MS), MoveTime.NOT_CHOSEN, Double.NaN);
    }

    private void runTo(long untilMs) {
        while (nowMs < untilMs) {
            if (++nowMs % TICK_MS == 0) {
                buffer.playTo(nowMs * MS);
                published.add(buffer.pose()[0]);
            }
        }
    }

    private List<Integer> steps(int count) {
        return IntStream.range(published.size() - count, published.size())
                .mapToObj(i -> published.get(i) - published.get(i - 1))
                .toList();
    }
}
