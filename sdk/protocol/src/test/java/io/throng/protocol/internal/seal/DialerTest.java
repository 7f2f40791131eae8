package io.throng.protocol.internal.seal;

import static org.assertj.core.api.Assertions.assertThat;

import io.throng.base.internal.counters.Counters;
import io.throng.model.DisconnectReason;
import io.throng.protocol.internal.counters.ProtocolCounter;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

/** Two gateways, which answer in memory. */
class DialerTest {
    private static final long MS = 1_000_000;
    private static final int SILENT = -1;
    private static final InetSocketAddress CLIENT = new InetSocketAddress(InetAddress.getLoopbackAddress(), 1);

    private final SplittableRandom random = new SplittableRandom(1);
    private final TokenKey key = TokenKey.generate(random);
    private final GatewayHandshake handshake = new GatewayHandshake(() -> key, random, new Counters());
    private final Dialer dialer =
            new Dialer(key.mint(new Identity("ada", ""), List.of("a:1", "b:1"), 100, random), random);
    private final int[] loads = new int[2];
    private final boolean[] isFull = new boolean[2];
    private int deafToConnects = -1;
    private long nowNs;

    @Test
    void itTakesTheLessLoadedGateway() {
        assertThat(dial(-1, 900, 100)).isEqualTo(1);
        assertThat(dial(-1, 100, 900)).isEqualTo(0);
    }

    @Test
    void itWaits50MsForAGatewayThatHasNotAnswered() {
        loads[0] = SILENT;
        dialer.start(-1, false, nowNs);

        runMs(50);
        assertThat(dialer.seal()).isNull();
        runMs(1);
        assertThat(dialer.seal()).isNotNull();
    }

    @Test
    void itReturnsToTheGatewayThatItIsLeavingOnlyIfNoOtherIsAvailable() {
        assertThat(dial(0, 100, 900)).isEqualTo(1);
        assertThat(dial(0, 100, Datagrams.UNAVAILABLE)).isEqualTo(0);
    }

    @Test
    void aRefusalSendsItToTheOtherGateway() {
        isFull[0] = true;

        assertThat(dial(-1, 100, 900)).isEqualTo(1);
        assertThat(dialer.isRefusedByAll()).isFalse();
    }

    @Test
    void whenEveryGatewayRefusesItGivesTheReason() {
        Arrays.fill(isFull, true);

        assertThat(dial(-1, 100, 900)).isEqualTo(-1);
        assertThat(dialer.isRefusedByAll()).isTrue();
        assertThat(dialer.refusal()).isEqualTo(DisconnectReason.FULL);
    }

    @Test
    void gatewaysWithoutAnEngineAreReportedAsGoneButNotAsFinalRefusals() {
        assertThat(dial(-1, Datagrams.UNAVAILABLE, Datagrams.UNAVAILABLE)).isEqualTo(-1);
        assertThat(dialer.refusal()).isEqualTo(DisconnectReason.SERVER_GONE);
        assertThat(dialer.isRefusedByAll()).isFalse();
    }

    @Test
    void aNewcomerPassesOverAGatewayThatAnswersHellosButNeverAccepts() {
        deafToConnects = 0;
        assertThat(dial(-1, 100, 900)).isEqualTo(-1);

        runMs(1000);

        assertThat(dialer.seal()).isNotNull();
        assertThat(dialer.chosen()).isOne();
    }

    /** Returns the gateway that accepted the client, or -1. */
    private int dial(int leaving, int firstLoad, int secondLoad) {
        loads[0] = firstLoad;
        loads[1] = secondLoad;
        dialer.start(leaving, false, nowNs);
        runMs(100);
        return dialer.seal() == null ? -1 : dialer.chosen();
    }

    private void runMs(int count) {
        for (int i = 0; i < count; i++, nowNs += MS) {
            dialer.poll(this::answer, nowNs);
        }
    }

    private void answer(int gateway, byte[] datagram, int length) {
        if (loads[gateway] == SILENT || (gateway == deafToConnects && datagram[0] == Datagrams.CONNECT)) {
            return;
        }
        byte[] answer = handshake.handle(datagram, length, CLIENT, 0, new GatewayHandshake.Acceptor() {
            @Override
            public byte[] onRequest(GatewayHandshake.Request request) {
                return isFull[gateway]
                        ? request.refuse(DisconnectReason.FULL, ProtocolCounter.CALLS_REFUSED)
                        : request.accept(7, AesGcm.JDK).answer();
            }

            @Override
            public int load() {
                return loads[gateway];
            }
        });
        dialer.handle(answer, answer.length, nowNs);
    }
}
