package io.throng.gateway.internal.packing;

import static org.assertj.core.api.Assertions.assertThat;

import io.throng.gateway.internal.counters.GatewayCounter;
import io.throng.gateway.internal.encoding.Page;
import io.throng.gateway.internal.learning.CodebookFeed;
import io.throng.gateway.internal.packing.PackingRig.Bunch;
import io.throng.gateway.internal.packing.PackingRig.Motion;
import io.throng.gateway.internal.plan.Fidelity;
import io.throng.gateway.internal.plan.SendPlan;
import io.throng.model.Level;
import io.throng.protocol.internal.codes.Codebooks;
import io.throng.protocol.internal.packet.PacketWriter;
import io.throng.protocol.internal.state.PageHeader;
import io.throng.protocol.internal.state.PageVersion;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The page gets version 0 on tick 15, version 1 on tick 30, and so on. A page's header names versions by their ticks. */
class PageFeedTest {
    private static final int NONE = PageVersion.NO_TICK;
    private static final int PERIOD = 15;

    /** The page's index and the version's age, which are all that may differ when a version is sent again. */
    private static final int ADDRESS_BYTES = 2;

    private final PackingRig rig = new PackingRig();
    private PageFeed feed = join();
    private int bytesPerSecond = 50_000;
    private int stride = 1;

    @Test
    void aJoinerGetsAKeyframeThenADeltaAndThenPredictedDeltas() {
        assertThat(feed.hasCaughtUp()).isFalse();

        runTo(60);

        assertThat(pages()).containsExactly(keyframe(15), delta(30, 15), predicted(45), predicted(60));
        assertThat(feed.hasCaughtUp()).isTrue();
    }

    @Test
    void aPageThatStopsChangingIsSentOnceMore() {
        runTo(45);
        rig.motion = Motion.STILL;

        runTo(150);

        assertThat(pages()).extracting(PageHeader::tick).containsExactly(15, 30, 45, 60);
    }

    @Test
    void aJoinerIsSentNoPageThatIsOlderThanItsRoster() {
        rig.motion = Motion.STILL;
        pauseTo(40);
        feed = join();

        runTo(100);
        assertThat(pages()).isEmpty();

        rig.motion = Motion.STEADY;
        runTo(105);
        assertThat(pages()).containsExactly(keyframe(105));
    }

    @Test
    void aLostVersionIsSentAgainAsTheSameBytes() {
        loseTick(45);

        runTo(60);

        assertThat(pages()).containsExactly(keyframe(15), delta(30, 15), predicted(45), predicted(60));
        Bunch original = PackingRig.ofLevel(rig.lost, Level.BACKGROUND).get(0);
        Bunch again = rig.received(Level.BACKGROUND).get(2);
        assertThat(again.tick()).as("it does not wait for the next refresh").isBetween(46, 59);
        assertThat(body(again)).isNotEmpty().isEqualTo(body(original));
        assertThat(rig.counters.get(GatewayCounter.PAGES_RESENT)).isOne();
    }

    @Test
    void aLostKeyframeIsSentAgain() {
        loseTick(15);

        runTo(30);

        assertThat(pages()).containsExactly(keyframe(15), delta(30, 15));
    }

    @Test
    void laterVersionsDoNotWaitForALostOne() {
        rig.onLost = receipt -> {};
        loseTick(45);
        runTo(60);

        feed.onLost(Receipts.of(Level.BACKGROUND, 0, Page.PREDICTED, 2));
        runTo(61);

        assertThat(pages()).containsExactly(keyframe(15), delta(30, 15), predicted(60), predicted(45));
    }

    @Test
    void aLostVersionThatTheGatewayNoLongerKeepsIsReplacedByAKeyframe() {
        loseTick(45);
        int forgottenTick = 45 + PageVersion.HISTORY * PERIOD;
        pauseTo(forgottenTick);

        runTo(forgottenTick + 1);

        assertThat(pages()).containsExactly(keyframe(15), delta(30, 15), keyframe(forgottenTick));
        assertThat(rig.counters.get(GatewayCounter.PAGES_RESENT)).isZero();
    }

    @Test
    void aLostVersionIsNotSentAgainOnceALaterKeyframeHasGone() {
        rig.motion = Motion.ERRATIC;
        runTo(45);
        pauseTo(90);
        runTo(91);
        assertThat(pages()).endsWith(keyframe(90));
        rig.received.clear();

        feed.onLost(Receipts.of(Level.BACKGROUND, 0, Page.PREDICTED, 2));
        runTo(100);

        assertThat(pages()).isEmpty();
    }

    @Test
    void aClientThatFellBehindGetsTheMissedHopsIfTheyAreSmallerThanAKeyframe() {
        runTo(45);
        rig.received.clear();
        pauseTo(75);

        runTo(76);

        assertThat(pages()).containsExactly(predicted(60), predicted(75));
    }

    @Test
    void aClientThatFellBehindGetsAKeyframeIfTheMissedHopsAreLarger() {
        rig.motion = Motion.ERRATIC;
        runTo(45);
        rig.received.clear();
        pauseTo(90);

        runTo(91);

        assertThat(pages()).containsExactly(keyframe(90));
        assertThat(rig.counters.get(GatewayCounter.BACKGROUND_TURNS_SKIPPED)).isEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(ints = {Page.SLOW_HOP, Page.LONGEST_HOP})
    void aSlowedBackgroundHopsOverVersions(int hop) {
        stride = hop;
        int second = 15 + hop * PERIOD;
        int third = second + hop * PERIOD;

        runTo(third);

        assertThat(pages()).containsExactly(keyframe(15), delta(second, 15), delta(third, second));
    }

    @Test
    void aSlowedBackgroundStillGetsTheLastValuesOfAPageThatStops() {
        stride = Page.LONGEST_HOP;
        runTo(30);
        rig.motion = Motion.STILL;

        runTo(46);

        assertThat(pages()).extracting(PageHeader::tick).endsWith(30, 45);
    }

    @Test
    void aPageWaitsUntilTheBudgetHasRoom() {
        bytesPerSecond = 0;
        runTo(20);
        assertThat(pages()).isEmpty();

        bytesPerSecond = 50_000;
        runTo(21);

        assertThat(pages()).containsExactly(keyframe(15));
    }

    private PageFeed join() {
        var joined = new PageFeed(rig.context, rig.link, new CodebookFeed(rig.context.encoders.learners));
        rig.onLost = joined::onLost;
        return joined;
    }

    private void runTo(int tick) {
        passesTo(tick, out -> feed.write(out, rig.budget, stride));
    }

    private void pauseTo(int tick) {
        passesTo(tick, out -> feed.skip());
    }

    private void passesTo(int tick, Consumer<PacketWriter> pass) {
        while (rig.tick < tick) {
            rig.tick();
            rig.budget.refill(new SendPlan(Fidelity.FULL, bytesPerSecond, 100_000, 0, 0, false, false), rig.nowNs);
            rig.send(pass);
        }
    }

    private void loseTick(int tick) {
        runTo(tick - 1);
        rig.isLosing = true;
        runTo(tick);
        rig.isLosing = false;
    }

    private List<PageHeader> pages() {
        return rig.received(Level.BACKGROUND).stream().map(Bunch::page).toList();
    }

    private static byte[] body(Bunch bunch) {
        return Arrays.copyOfRange(bunch.bytes(), ADDRESS_BYTES, bunch.bytes().length);
    }

    private static PageHeader keyframe(int tick) {
        return new PageHeader(0, tick, NONE, NONE, Codebooks.NONE);
    }

    private static PageHeader delta(int tick, int baselineTick) {
        return new PageHeader(0, tick, baselineTick, NONE, Codebooks.NONE);
    }

    private static PageHeader predicted(int tick) {
        return new PageHeader(0, tick, tick - PERIOD, tick - 2 * PERIOD, Codebooks.NONE);
    }
}
