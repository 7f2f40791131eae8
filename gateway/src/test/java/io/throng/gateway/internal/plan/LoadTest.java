package io.throng.gateway.internal.plan;

import static org.assertj.core.api.Assertions.assertThat;

import io.throng.model.internal.settings.Profile;
import io.throng.protocol.internal.packet.Packets;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LoadTest {
    private static final long TICK_NS = Profile.STANDARD.settings().tickNs();
    private static final long SHARED_NS = 2_000_000;
    private static final long CLIENT_NS = 16_000;

    private final Load load = new Load(Profile.STANDARD.settings());
    private long nowNs;

    @Test
    void thePaceFollowsThePassesAndEndsWithTheLoad() {
        serve(1000, 1);
        assertThat(load.pace()).isEqualTo(Packets.FULL_PACE);

        serve(4000, 1);
        assertThat(load.pace()).isEqualTo(2 * Packets.FULL_PACE);

        serve(1000, 0.1);
        assertThat(load.pace()).isEqualTo(Packets.FULL_PACE);
    }

    @Test
    void datagramsArePaddedOnlyWhileTimeIsShort() {
        serve(1000, 1);
        assertThat(load.isBusy()).isFalse();

        serve(1300, 1);
        assertThat(load.isBusy()).isTrue();

        serve(1000, 1);
        assertThat(load.isBusy()).isFalse();
    }

    @Test
    void clientsKeepToEveryTickUntilAPassTakesATickAndAHalf() {
        serve(2500, 1);
        assertThat(load.pace()).isGreaterThan(Packets.FULL_PACE);
        assertThat(load.paceOfInput()).isEqualTo(Packets.FULL_PACE);
        serve(3100, 1);
        assertThat(load.paceOfInput()).isEqualTo(Packets.FULL_PACE * 3 / 2);
    }

    @ParameterizedTest
    @ValueSource(ints = {600, 2000, 5000})
    void theCapacityIsATenthShortOfWhereAPassWouldTakeATickAndAHalf(int clients) {
        serve(clients, 4);

        assertThat(load.capacity().clients()).isBetween(2686, 2687);
    }

    @Test
    void aPassingStallChangesNeitherThePaceNorTheCapacity() {
        serve(2000 - 100, 4);
        for (int i = 0; i < 2; i++) {
            nowNs += 2_000_000_000L;
            load.onPass(SHARED_NS, 2_000_000_000L, 1900, nowNs);
        }

        assertThat(load.pace()).isEqualTo(Packets.FULL_PACE);
        for (int pass = 0; pass < 100; pass++) {
            assertThat(load.capacity().clients()).isBetween(2686, 2687);
            serve(1900, 0.01);
        }
    }

    @Test
    void aGatewayWhosePassesTakeHalfASecondIsFullWithinFourSeconds() {
        for (int i = 0; i < 8; i++) {
            nowNs += 500_000_000;
            load.onPass(SHARED_NS, 500_000_000, 1000, nowNs);
        }

        assertThat(load.capacity().clients()).isLessThan(100);
    }

    @Test
    void aNearlyEmptyGatewayDoesNotGuessItsCapacityFromItsFixedCosts() {
        for (int i = 0; i < 200; i++) {
            nowNs += TICK_NS;
            load.onPass(15_000_000, 3_000_000, 5, nowNs);
        }

        assertThat(load.capacity().clients()).isGreaterThan(2000);
    }

    @Test
    void aRushSaysNothingOfTheCapacity() {
        for (int clients = 500, pass = 0; pass < 80; pass++, clients += 10) {
            nowNs += TICK_NS * 3 / 2;
            load.onPass(SHARED_NS, TICK_NS * 3 / 2 - SHARED_NS, clients, nowNs);
            assertThat(load.capacity().clients()).isGreaterThan(clients);
        }
        for (int pass = 0; pass < 60; pass++) {
            nowNs += TICK_NS * 3 / 2;
            load.onPass(SHARED_NS, TICK_NS * 3 / 2 - SHARED_NS, 1300, nowNs);
        }

        assertThat(load.capacity().clients()).isBetween(1160, 1170);
    }

    @Test
    void transfersGiveWayBeforeThePaceDoes() {
        int whole = load.bulkBytes();
        serve(1850, 2);

        assertThat(load.pace()).isEqualTo(Packets.FULL_PACE);
        assertThat(load.bulkBytes()).isLessThan(whole / 100);

        serve(1000, 4);
        assertThat(load.bulkBytes()).isEqualTo(whole);
    }

    private void serve(int clients, double seconds) {
        for (long endNs = nowNs + (long) (seconds * 1e9); nowNs < endNs; ) {
            nowNs += Math.max(TICK_NS, SHARED_NS + clients * CLIENT_NS);
            load.onPass(SHARED_NS, clients * CLIENT_NS, clients, nowNs);
        }
    }
}
