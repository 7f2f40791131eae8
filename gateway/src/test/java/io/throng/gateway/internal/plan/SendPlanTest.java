package io.throng.gateway.internal.plan;

import static org.assertj.core.api.Assertions.assertThat;

import io.throng.model.internal.settings.Profile;
import io.throng.model.internal.settings.ReplicationSettings;
import io.throng.protocol.internal.packet.Packets;
import java.util.Map;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The demand is about that of 10,000 people milling about. */
class SendPlanTest {
    private static final ReplicationSettings SETTINGS = Profile.STANDARD.settings();
    private static final int FULL_PACE = Packets.FULL_PACE;
    private static final int WIDE = Integer.MAX_VALUE;

    private final Demand demand = new Demand();

    SendPlanTest() {
        demand.events = 400;
        demand.foreground = 1500;
        demand.midground = 2500;
        demand.background = stride -> Map.of(1, 11_500, 4, 8500, 8, 5000).get(stride);
    }

    @ParameterizedTest
    @CsvSource({
        "500, FULL",
        "160, FULL",
        "135, SLOW_BACKGROUND",
        "115, SLOW_MIDGROUND",
        "106, SMALL_MIDGROUND",
        "78, SLOWEST_BACKGROUND",
        "64, LEAST",
        "32, LEAST"
    })
    void theLevelsGiveWayFromTheFurthest(int pathKbps, Fidelity expected) {
        assertThat(plan(pathKbps * 125, FULL_PACE).fidelity()).isEqualTo(expected);
    }

    @Property(seed = "1")
    void aWiderPathIsNeverSentLess(
            @ForAll @IntRange(min = 500, max = 40_000) int path,
            @ForAll @IntRange(max = 5000) int more,
            @ForAll @IntRange(min = 8, max = 255) int pace) {
        SendPlan narrower = plan(path, pace);
        SendPlan wider = plan(path + more, pace);

        assertThat(wider.fidelity()).isLessThanOrEqualTo(narrower.fidelity());
        assertThat(narrower.bytesPerSecond()).isEqualTo(path);
    }

    @Property(seed = "2")
    void noLevelStarvesAnother(
            @ForAll @IntRange(min = 500, max = 80_000) int path,
            @ForAll @IntRange(max = 200_000) int foreground,
            @ForAll @IntRange(max = 200_000) int midground,
            @ForAll @IntRange(max = 200_000) int events) {
        demand.foreground = foreground;
        demand.midground = midground;
        demand.events = events;
        SendPlan plan = plan(path, FULL_PACE);

        double near = Math.min(foreground, plan.foregroundBytesPerSecond());
        double middle = Math.min(midground * plan.fidelity().midgroundShare(), plan.midgroundBytesPerSecond());
        assertThat(plan.foregroundBytesPerSecond()).isPositive();
        assertThat(plan.midgroundBytesPerSecond()).isPositive();
        assertThat(near + middle)
                .as("what leaves room for the background and the events")
                .isLessThan(0.9 * plan.bytesPerSecond());
    }

    @Test
    void theForegroundIsLastToSlowAndGivesUpPlacesOnlyForPerformers() {
        assertThat(plan(64 * 125, FULL_PACE).foregroundBytesPerSecond()).isGreaterThan(demand.foreground);
        assertThat(plan(32 * 125, FULL_PACE).foregroundBytesPerSecond()).isLessThan(demand.foreground);
        assertThat(plan(32 * 125, FULL_PACE).isForegroundSmall()).isFalse();

        demand.hasPerformers = true;

        assertThat(plan(64 * 125, FULL_PACE).isForegroundSmall()).isFalse();
        assertThat(plan(32 * 125, FULL_PACE).isForegroundSmall()).isTrue();
    }

    @Test
    void aPathThatWaversAtAStepDoesNotMakeThePlanFlap() {
        int edge = IntStream.range(4000, 40_000)
                .filter(path -> plan(path, FULL_PACE).fidelity() == Fidelity.FULL)
                .findFirst()
                .orElseThrow();
        SendPlan below = plan(edge - 100, FULL_PACE);

        assertThat(below.revise(SETTINGS, edge + 100, FULL_PACE, demand).fidelity())
                .isEqualTo(below.fidelity());
        assertThat(below.revise(SETTINGS, edge * 11 / 10, FULL_PACE, demand).fidelity())
                .isEqualTo(Fidelity.FULL);
    }

    @Test
    void thereIsRoomToSpareOnlyIfNothingGivesWayAndThePathIsNotTheLimit() {
        assertThat(plan(WIDE, FULL_PACE).hasRoomToSpare()).isTrue();
        assertThat(plan(160 * 125, FULL_PACE).hasRoomToSpare()).isFalse();
        assertThat(plan(WIDE, 9 * FULL_PACE).hasRoomToSpare()).isFalse();
    }

    @Test
    void aSlowGatewayAddsFewDatagramsToAPassAndThenSlowsTheBackground() {
        SendPlan halved = plan(WIDE, 2 * FULL_PACE);
        SendPlan crawling = plan(WIDE, 9 * FULL_PACE);

        assertThat(halved.fidelity()).isEqualTo(Fidelity.FULL);
        assertThat(crawling.fidelity()).isEqualTo(Fidelity.SLOW_BACKGROUND);
        assertThat(crawling.passBytes()).isEqualTo(3 * SendPlan.DATAGRAM_BYTES);
        assertThat(halved.passBytes()).isEqualTo(2 * SendPlan.DATAGRAM_BYTES);
    }

    @Property(seed = "3")
    void aPassDoesNotGrowAsItSlows(@ForAll @IntRange(min = 9, max = 255) int pace) {
        assertThat(plan(WIDE, pace).passBytes()).isLessThanOrEqualTo(3 * SendPlan.DATAGRAM_BYTES);
    }

    @Test
    void aBoostRaisesTheRateButNotTheFidelity() {
        demand.background = stride -> 100_000 / stride;
        SendPlan plain = plan(WIDE, FULL_PACE);
        demand.isBoosted = true;
        SendPlan boosted = plan(WIDE, FULL_PACE);

        assertThat(boosted.bytesPerSecond())
                .isEqualTo(4 * plain.bytesPerSecond())
                .isEqualTo(250_000);
        assertThat(boosted.fidelity()).isEqualTo(plain.fidelity()).isEqualTo(Fidelity.SLOW_BACKGROUND);
    }

    @Test
    void aPlanThatHasNotChangedIsNotAllocatedAgain() {
        SendPlan plan = plan(WIDE, FULL_PACE);

        assertThat(plan.revise(SETTINGS, WIDE, FULL_PACE, demand)).isSameAs(plan);
    }

    private SendPlan plan(int pathBytesPerSecond, int pace) {
        return SendPlan.NONE.revise(SETTINGS, pathBytesPerSecond, pace, demand);
    }
}
