package io.throng.gateway.internal.packing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.throng.gateway.internal.channels.ChannelTable;
import io.throng.gateway.internal.counters.GatewayCounter;
import io.throng.gateway.internal.packing.PackingRig.Bunch;
import io.throng.gateway.internal.packing.PackingRig.Motion;
import io.throng.gateway.internal.plan.SendPlan;
import io.throng.model.Level;
import io.throng.model.internal.counters.GameCounter;
import io.throng.protocol.internal.events.Events;
import io.throng.protocol.internal.packet.Congestion;
import io.throng.protocol.internal.state.StateBunches;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PackerTest {
    private static final int FOREGROUND = StateBunches.kind(Level.FOREGROUND);
    private static final int MIDGROUND = StateBunches.kind(Level.MIDGROUND);

    /** The standard profile's 500 kbit/s. */
    private static final int BUDGET_BYTES_PER_SECOND = 62_500;

    private final PackingRig rig = new PackingRig();
    private final UnreliableCalls calls = new UnreliableCalls(rig.counters);
    private final Packer packer = new Packer(
            rig.context,
            rig.link,
            channelsForAllActors(),
            channelsForAllActors(),
            calls,
            new Downloads(rig.link, 1, rig.counters),
            rig.budget);
    private boolean isWelcomed = true;
    private boolean lacksRoster;

    PackerTest() {
        rig.onDelivered = packer::onDelivered;
        rig.onLost = packer::onLost;
    }

    @Test
    void eachLevelIsSentAtItsOwnRate() {
        run(60);

        assertThat(rig.received(Level.FOREGROUND)).hasSize(2 * 30);
        assertThat(rig.received(Level.MIDGROUND)).hasSize(2 * 10);
        assertThat(rig.received(Level.BACKGROUND)).hasSize(2 * 2);
    }

    @Test
    void aPassWritesCallsThenEventsThenTheLevelsFromTheNearest() {
        run(2);
        rig.received.clear();
        addEvents(1, 10);
        calls.add(new byte[10]);

        run(1);

        assertThat(kinds()).containsExactly(StateBunches.CALL, PackingRig.EVENT, FOREGROUND, MIDGROUND);
    }

    @Test
    void aClientWithoutTheTypeDescriptionsGetsOnlyEvents() {
        isWelcomed = false;
        addEvents(1, 10);

        run(30);

        assertThat(kinds()).containsExactly(PackingRig.EVENT);
    }

    @Test
    void whileTheRosterIsBeingSentTheOnlyStateIsTheForeground() {
        lacksRoster = true;
        addEvents(300, 1000);

        run(20);

        assertThat(kinds()).containsOnly(PackingRig.EVENT, FOREGROUND);
    }

    @Test
    void theBudgetIsFourTimesAsLargeUntilTheClientHasJoined() {
        run(1);
        assertThat(plan().bytesPerSecond()).isEqualTo(4 * BUDGET_BYTES_PER_SECOND);

        run(15);

        assertThat(plan().bytesPerSecond()).isEqualTo(BUDGET_BYTES_PER_SECOND);
    }

    @Test
    void aBacklogOfEventsFillsTheBudgetButStarvesNoLevel() {
        run(30);
        addEvents(500, 1000);
        run(30);
        rig.received.clear();
        rig.wireBytes = 0;

        run(60);

        assertThat(rig.wireBytes).isCloseTo(2 * BUDGET_BYTES_PER_SECOND, withinPercentage(3));
        assertThat(rig.received(Level.FOREGROUND)).hasSize(60);
        assertThat(rig.received(Level.MIDGROUND)).hasSize(20);
        assertThat(rig.received(Level.BACKGROUND)).hasSize(4);
    }

    @Test
    void withoutANewTickOnlyEventsAreSent() {
        run(5);
        rig.received.clear();
        addEvents(1, 10);
        rig.nowNs += 250_000_000;

        pack();

        assertThat(kinds()).containsExactly(PackingRig.EVENT);
    }

    @Test
    void aLostPacketsPageAndEventsAreSentAgainButItsFrameAndCallsAreNot() {
        run(43);
        rig.received.clear();
        addEvents(1, 10);
        calls.add(new byte[10]);
        rig.isLosing = true;
        run(1);
        rig.isLosing = false;

        run(14);

        assertThat(rig.received(Level.BACKGROUND))
                .extracting(bunch -> bunch.page().tick())
                .containsExactly(45);
        assertThat(kinds()).containsOnlyOnce(PackingRig.EVENT).doesNotContain(StateBunches.CALL);
        assertThat(rig.received(Level.FOREGROUND)).hasSize(14);
    }

    @Test
    void framesShrinkOnceTheClientHasAcknowledgedBaselines() {
        run(10);

        List<Bunch> frames = rig.received(Level.FOREGROUND);
        assertThat(frames.get(9).bytes().length).isLessThan(frames.get(0).bytes().length / 4);
    }

    @Test
    void aWorldAtRestIsSentNothingUntilItMovesAgain() {
        run(30);
        rig.motion = Motion.STILL;
        run(30);
        rig.received.clear();

        run(30);
        assertThat(kinds()).isEmpty();

        rig.motion = Motion.STEADY;
        run(1);
        assertThat(kinds()).contains(FOREGROUND);
    }

    @Test
    void aClientThatStopsAcknowledgingGetsOnlyATrickle() {
        run(30);
        assertThat(rig.counters.get(GatewayCounter.ROUNDS_THROTTLED)).isZero();
        addEvents(500, 1000);
        rig.isLosing = true;

        run(120);

        assertThat(plan().bytesPerSecond()).isEqualTo(Congestion.TRICKLE);
        assertThat(rig.counters.get(GatewayCounter.ROUNDS_THROTTLED)).isPositive();
    }

    @Test
    void unreliableCallsThatExceedTheBudgetAreDroppedAndCounted() {
        run(30);
        IntStream.range(0, 100).forEach(unused -> calls.add(new byte[500]));

        run(10);

        int delivered = Collections.frequency(kinds(), StateBunches.CALL);
        assertThat(delivered)
                .as("half of the tenth of a second that the budget saves up")
                .isBetween(6, 7);
        assertThat(rig.counters.get(GameCounter.UNRELIABLE_CALLS_DROPPED)).isEqualTo(100L - delivered);
    }

    private void run(int ticks) {
        for (int i = 0; i < ticks; i++) {
            rig.tick();
            pack();
        }
    }

    private void pack() {
        rig.send(out -> {
            plan();
            packer.pack(out, isWelcomed, lacksRoster, rig.nowNs);
        });
    }

    private SendPlan plan() {
        return packer.plan(lacksRoster, false, rig.nowNs);
    }

    private void addEvents(int count, int bytes) {
        for (int i = 0; i < count; i++) {
            rig.link.reliable().addKind(Events.MESSAGE, new byte[bytes], 0, bytes);
        }
    }

    private List<Integer> kinds() {
        return rig.received.stream().map(Bunch::kind).toList();
    }

    private static ChannelTable channelsForAllActors() {
        var channels = new ChannelTable();
        IntStream.range(0, PackingRig.ACTORS).forEach(slot -> channels.open(slot, 1));
        channels.endTickEvents(1);
        channels.onAcknowledged(1);
        return channels;
    }
}
