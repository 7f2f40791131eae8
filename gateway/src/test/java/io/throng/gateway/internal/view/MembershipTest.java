package io.throng.gateway.internal.view;

import static org.assertj.core.api.Assertions.assertThat;

import io.throng.gateway.internal.mirror.TickEvents;
import io.throng.link.internal.batch.Call;
import io.throng.link.internal.sbe.Audience;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class MembershipTest {
    private static final int TEAM = 5;

    private final TickEvents tickEvents = new WalkingRow().scene.tickEvents;
    private final Membership membership = new Membership();

    @Test
    void aClientGetsOnlyTheCallsMadeBetweenItsJoiningAndItsLeaving() {
        call(TEAM, 1);
        membership.set(2, TEAM, true);
        call(TEAM, 3);
        membership.set(4, TEAM, false);
        call(TEAM, 5);

        assertThat(endTick()).containsExactly(3);
    }

    @Test
    void aMemberGetsAllOfItsGroupsCallsInLaterTicks() {
        membership.set(9, TEAM, true);
        endTick();

        call(TEAM, 1);
        call(TEAM + 1, 2);

        assertThat(endTick()).containsExactly(1);
    }

    @Test
    void groupZeroRemovesTheClientFromEveryGroup() {
        membership.set(1, TEAM, true);

        membership.set(2, 0, false);

        assertThat(membership.contains(TEAM)).isFalse();
    }

    private void call(int group, int order) {
        tickEvents.onMulticast(new Call(Audience.GROUP, group, order, true, new byte[0]));
    }

    /** Returns the order of each call that the client gets. */
    private List<Integer> endTick() {
        List<Call> calls = new ArrayList<>();
        membership.takeCalls(tickEvents, calls);
        tickEvents.finish();
        return calls.stream().map(Call::order).toList();
    }
}
