package io.throng.engine.internal.players;

import static org.assertj.core.api.Assertions.assertThat;

import io.throng.engine.internal.TinyWorld;
import io.throng.engine.internal.actors.ServerActor;
import io.throng.engine.internal.journal.Journal;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MulticastLogTest {
    private static final long SECOND_NS = 1_000_000_000L;
    private static final int NO_LIMIT = Integer.MAX_VALUE;

    private final TinyWorld world = new TinyWorld();
    private final ClientConnection alice = world.connect("alice");
    private final ClientConnection bob = world.connect("bob");
    private final ServerActor crate = world.recordOf(world.crate());
    private final MulticastLog log = new MulticastLog(new Journal());

    @Test
    void aClientIsOwedWhatItHasNotAcknowledgedOfTheCallsThatWereForIt() {
        add(null, 1);
        add(Set.of(bob), 1);
        add(null, 1);

        log.onAck(bob, 1);

        assertThat(log.owedTo(alice, NO_LIMIT))
                .extracting(MulticastLog.Entry::serial)
                .containsExactly(1L, 3L);
        assertThat(log.owedTo(bob, NO_LIMIT))
                .extracting(MulticastLog.Entry::serial)
                .containsExactly(2L, 3L);
    }

    @Test
    void anAcknowledgementThatIsOldOrFromTheFutureChangesNothing() {
        IntStream.range(0, 3).forEach(unused -> add(null, 1));

        log.onAck(alice, 2);
        log.onAck(alice, 1);
        log.onAck(alice, 4);

        assertThat(log.owedTo(alice, NO_LIMIT))
                .extracting(MulticastLog.Entry::serial)
                .containsExactly(3L);
    }

    @Test
    void anEntryHoldsItsActorUntilTheLastReceiverHasAcknowledged() {
        add(null, 1);

        log.onAck(alice, 1);
        endTickAt(SECOND_NS);
        assertThat(crate.isHeld()).isTrue();

        log.onAck(bob, 1);
        endTickAt(2 * SECOND_NS);
        assertThat(crate.isHeld()).isFalse();
    }

    @Test
    void anEntryThatIsDroppedForItsAgeIsLostOnlyToItsReceivers() {
        add(Set.of(bob), 1);

        endTickAt(345 * SECOND_NS);
        assertThat(log.owedTo(bob, NO_LIMIT)).hasSize(1);
        endTickAt(346 * SECOND_NS);

        assertThat(log.owedTo(bob, NO_LIMIT)).isNull();
        assertThat(log.owedTo(alice, NO_LIMIT)).isEmpty();
    }

    @Test
    void aFullLogDropsItsOldestEntry() {
        IntStream.range(0, 16).forEach(unused -> add(null, 1 << 20));

        log.onAck(bob, 1);

        assertThat(log.owedTo(alice, NO_LIMIT)).isNull();
        assertThat(log.owedTo(bob, NO_LIMIT)).hasSize(15);
        assertThat(log.owedTo(bob, 1 << 20)).as("too much to send again").isNull();
    }

    private void add(Set<ClientConnection> members, int bytes) {
        log.add(crate, 1, members, new byte[bytes], 0);
    }

    private void endTickAt(long gameNs) {
        log.onPublished(() -> Stream.of(alice, bob), gameNs);
    }
}
