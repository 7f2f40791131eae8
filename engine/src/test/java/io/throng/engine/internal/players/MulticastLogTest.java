package io.throng.engine.internal.players;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import io.throng.engine.internal.TinyWorld;
import io.throng.engine.internal.actors.ServerActor;
import io.throng.link.internal.batch.Call;
import io.throng.link.internal.batch.Replay;
import io.throng.link.internal.sbe.Audience;
import io.throng.link.internal.sbe.Caller;
import io.throng.model.DisconnectReason;
import io.throng.model.Group;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class MulticastLogTest {
    private static final long SECOND_NS = 1_000_000_000L;
    private static final int NO_LIMIT = Integer.MAX_VALUE;
    private static final int MIB = 1 << 20;

    private final TinyWorld world = new TinyWorld();
    private final ClientConnection alice = world.connect("alice");
    private final ClientConnection bob = world.connect("bob");
    private final ServerActor crate = world.recordOf(world.crate());
    private final Group team = world.server.newGroup("team");
    private final MulticastLog log = world.parts.connections.multicasts;

    @Test
    void aClientIsOwedWhatItHasNotAcknowledgedOfTheCallsThatWereForIt() {
        add(Audience.EVERYONE, Caller.SERVER, 1);
        add(Audience.GROUP, Caller.SERVER, 1);
        team.add(bob);
        add(Audience.GROUP, Caller.CLIENT, 1);
        team.remove(bob);
        add(Audience.GROUP, Caller.SERVER, 1);
        add(Audience.EVERYONE, Caller.FLOODER, 1);

        log.onAck(bob, 1);

        assertThat(owedTo(alice)).containsExactly(1L, 5L);
        assertThat(owedTo(bob)).containsExactly(3L, 5L);
    }

    @Test
    void anAcknowledgementThatIsOldOrFromTheFutureChangesNothing() {
        IntStream.range(0, 3).forEach(unused -> add(Audience.EVERYONE, Caller.SERVER, 1));

        log.onAck(alice, 2);
        log.onAck(alice, 1);
        log.onAck(alice, 4);

        assertThat(owedTo(alice)).containsExactly(3L);
    }

    @Test
    void anEntryHoldsItsActorUntilTheLastClientHasAcknowledged() {
        add(Audience.FOREGROUND, Caller.SERVER, 1);

        log.onAck(alice, 1);
        endTickAt(SECOND_NS);
        assertThat(crate.isHeld()).isTrue();

        log.onAck(bob, 1);
        endTickAt(2 * SECOND_NS);
        assertThat(crate.isHeld()).isFalse();
    }

    @Test
    void oneMarkFollowsWithinASecondTheCallsThatNotEveryoneGets() {
        add(Audience.EVERYONE, Caller.SERVER, 1);
        assertThat(log.pollMark(true, SECOND_NS)).isNull();

        add(Audience.FOREGROUND, Caller.SERVER, 1);
        add(Audience.GROUP, Caller.SERVER, 1);

        assertThat(log.pollMark(false, SECOND_NS - 1)).isNull();
        assertThat(log.pollMark(false, SECOND_NS)).isNotNull();
        assertThat(log.pollMark(false, 9 * SECOND_NS)).isNull();
    }

    @Test
    void anEntryThatIsDroppedForItsAgeIsLostOnlyToItsReceivers() {
        team.add(bob);
        add(Audience.GROUP, Caller.SERVER, 1);

        endTickAt(345 * SECOND_NS);
        assertThat(log.canCatchUp(bob, NO_LIMIT)).isTrue();
        endTickAt(346 * SECOND_NS);

        assertThat(log.canCatchUp(bob, NO_LIMIT)).isFalse();
        assertThat(log.canCatchUp(alice, NO_LIMIT)).isTrue();
    }

    @Test
    void aFullLogDropsItsOldestEntry() {
        IntStream.range(0, 16).forEach(unused -> add(Audience.EVERYONE, Caller.SERVER, MIB));
        endTickAt(SECOND_NS);

        log.onAck(bob, 1);

        assertThat(log.canCatchUp(alice, NO_LIMIT)).isFalse();
        assertThat(log.canCatchUp(bob, NO_LIMIT)).isTrue();
        assertThat(log.canCatchUp(bob, MIB)).as("too much to send again").isFalse();
    }

    @Test
    void aFloodPushesOutOnlyItselfAndEndsNobody() {
        add(Audience.EVERYONE, Caller.SERVER, 1);
        add(Audience.EVERYONE, Caller.CLIENT, 1);
        IntStream.range(0, 20).forEach(unused -> add(Audience.EVERYONE, Caller.FLOODER, MIB));
        endTickAt(SECOND_NS);

        Replay replay = requireNonNull(replayAfterMoves(alice));

        assertThat(owedTo(alice)).containsExactly(1L, 2L, 20L, 21L, 22L);
        assertThat(replay.receivers().get(0).hasMissedOlder()).isTrue();
        assertThat(world.route.endings).isEmpty();
    }

    @Test
    void clientsThatResumeTogetherShareOneCopyOfEachCall() {
        add(Audience.FOREGROUND, Caller.SERVER, 1);
        add(Audience.EVERYONE, Caller.SERVER, 1);
        log.onAck(bob, 1);

        Replay replay = requireNonNull(replayAfterMoves(bob, alice));

        assertThat(replay.calls())
                .as("the calls and a mark")
                .extracting(Replay.Logged::serial)
                .containsExactly(1L, 2L, 2L);
        assertThat(replay.receivers()).extracting(Replay.Receiver::after).containsExactly(0L, 1L);
    }

    @Test
    void aClientThatKeepsMovingWithoutAcknowledgingIsEndedAlone() {
        IntStream.range(0, 15).forEach(unused -> add(Audience.FOREGROUND, Caller.SERVER, MIB));
        log.onAck(bob, 14);
        assertThat(replayAfterMoves(alice)).isNotNull();
        assertThat(replayAfterMoves(alice)).isNotNull();

        Replay third = requireNonNull(replayAfterMoves(alice, bob));

        assertThat(third.calls()).hasSize(2);
        assertThat(world.route.endings).containsOnlyKeys(alice).containsValue(DisconnectReason.OVERFLOW);
    }

    private void add(Audience audience, Caller caller, int bytes) {
        log.add(crate, new Call(audience, PlayerGroup.idOf(team), 1, true, caller, new byte[bytes], null), 0);
    }

    private List<Long> owedTo(ClientConnection client) {
        return log.after(0).stream()
                .filter(entry -> entry.isOwedTo(client))
                .map(MulticastEntry::serial)
                .toList();
    }

    private @Nullable Replay replayAfterMoves(ClientConnection... clients) {
        return world.parts.connections.replayer.replayFor(world.route, List.of(clients), true);
    }

    private void endTickAt(long gameNs) {
        log.onPublished(() -> Stream.of(alice, bob), gameNs);
    }
}
