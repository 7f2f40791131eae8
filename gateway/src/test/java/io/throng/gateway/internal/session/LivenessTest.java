package io.throng.gateway.internal.session;

import static org.assertj.core.api.Assertions.assertThat;

import io.throng.base.internal.bits.BitReader;
import io.throng.base.internal.counters.Counters;
import io.throng.base.internal.limits.Timeouts;
import io.throng.model.DisconnectReason;
import io.throng.protocol.internal.events.Events;
import io.throng.protocol.internal.packet.PacketLink;
import io.throng.protocol.internal.packet.Packets;
import io.throng.protocol.internal.packet.ReliableSender;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class LivenessTest {
    private static final long SECOND_NS = 1_000_000_000;
    private static final long LIMIT_NS = 10 * SECOND_NS;

    private final Liveness liveness = new Liveness(LIMIT_NS, 0);
    private final ReliableSender events =
            new PacketLink(new IdlePeer(), new byte[Packets.MAX_BYTES], new Counters(), 0).reliable();

    @Test
    void aClientTimesOutOnceItsSilenceExceedsTheLimit() {
        liveness.onPacket(SECOND_NS);

        assertThat(failureAt(SECOND_NS + LIMIT_NS)).isEmpty();
        assertThat(failureAt(SECOND_NS + LIMIT_NS + 1)).contains(DisconnectReason.TIMED_OUT);
    }

    @Test
    void aClientThatSendsButAcknowledgesNoEventsIsEndedFiveSecondsLater() {
        events.addKind(Events.MESSAGE, new byte[1], 0, 1);
        long lastNs = LIMIT_NS + 5 * SECOND_NS;
        liveness.onPacket(lastNs);

        assertThat(failureAt(lastNs)).isEmpty();
        assertThat(failureAt(lastNs + 1)).contains(DisconnectReason.OVERFLOW);
    }

    @Test
    void keepAlivesHoldABusyClientsSessionForALimitedTime() {
        events.addKind(Events.MESSAGE, new byte[1], 0, 1);
        for (long nowNs = SECOND_NS; nowNs <= Timeouts.BUSY_CLIENT_NS; nowNs += SECOND_NS) {
            liveness.onKeepAlive(nowNs);
            assertThat(failureAt(nowNs)).isEmpty();
        }

        liveness.onKeepAlive(Timeouts.BUSY_CLIENT_NS + 1);

        assertThat(failureAt(Timeouts.BUSY_CLIENT_NS + 1)).contains(DisconnectReason.TIMED_OUT);
    }

    @Test
    void aBrokenWebSocketsClientGetsLongerToResume() {
        liveness.onTransportLost(SECOND_NS);

        assertThat(failureAt(SECOND_NS + Timeouts.SERVER_NS)).isEmpty();
        assertThat(failureAt(SECOND_NS + Timeouts.SERVER_NS + 1)).contains(DisconnectReason.TIMED_OUT);
    }

    @Test
    void silenceMeansAwayOnlyOnAWebSocket() {
        assertThat(liveness.isAway(true, SECOND_NS)).isFalse();
        assertThat(liveness.isAway(true, 2 * SECOND_NS)).isTrue();
        assertThat(liveness.isAway(false, 2 * SECOND_NS)).isFalse();
    }

    private Optional<DisconnectReason> failureAt(long nowNs) {
        return Optional.ofNullable(liveness.check(events, nowNs)).map(Liveness.Failure::reason);
    }

    private static final class IdlePeer implements PacketLink.Peer {
        @Override
        public void transmit(byte[] packet, int length) {}

        @Override
        public void onReliable(BitReader bunch) {}

        @Override
        public boolean onUnreliable(int kind, int tick, BitReader bunch) {
            return true;
        }

        @Override
        public void onDelivered(long receipt) {}

        @Override
        public void onClose(DisconnectReason reason, String detail) {}
    }
}
