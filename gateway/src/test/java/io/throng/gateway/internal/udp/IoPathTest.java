package io.throng.gateway.internal.udp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.management.ThreadMXBean;
import io.throng.base.internal.counters.Counters;
import io.throng.gateway.internal.session.DatagramReceiver;
import io.throng.gateway.internal.session.Endpoint;
import io.throng.protocol.internal.counters.ProtocolCounter;
import io.throng.protocol.internal.seal.AesGcm;
import io.throng.protocol.internal.seal.Datagrams;
import io.throng.protocol.internal.seal.Seal;
import java.lang.management.ManagementFactory;
import java.net.InetSocketAddress;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@SuppressWarnings("AddressSelection") // These are literal addresses, and each family is chosen on purpose.
class IoPathTest {
    private final Counters counters = new Counters();
    private final byte[] packet = new byte[Datagrams.MAX_BYTES];
    private final byte[] datagram = new byte[Datagrams.MAX_BYTES];
    private final byte[] opened = new byte[Datagrams.MAX_BYTES];

    @Test
    @EnabledOnOs(
            value = OS.LINUX,
            architectures = {"amd64", "aarch64"})
    void linuxBatchesUnlessAskedNotTo() {
        assertThat(IoPath.choose(false).isBatched()).isTrue();
        assertThat(IoPath.choose(true).isBatched()).isFalse();
        assertThat(IoPath.choose(true).newCipher()).isSameAs(AesGcm.JDK);
    }

    @Test
    void anotherSystemGetsThePortablePathAndIsToldWhy() {
        IoPath path = IoPath.fastest("Mac OS X", "aarch64");

        assertThat(path.isBatched()).isFalse();
        assertThat(path.newCipher()).isSameAs(AesGcm.JDK);
        assertThat(path.description()).contains("needs Linux", "Mac OS X");
    }

    @Test
    void openSslAndTheJdkAgreeAtEveryLengthWhileKeysTakeTurns() {
        AesGcm cipher = cipher(false);
        Seal[] ours = {seal(cipher, false, 1), seal(cipher, false, 2)};
        Seal[] twins = {seal(AesGcm.JDK, false, 1), seal(AesGcm.JDK, false, 2)};
        Seal[] clients = {seal(AesGcm.JDK, true, 1), seal(AesGcm.JDK, true, 2)};
        var random = new Random(1);
        for (int length = 0; length <= Datagrams.MAX_BYTES - Seal.MAX_OVERHEAD_BYTES; length++) {
            int who = random.nextInt(2);
            random.nextBytes(packet);
            byte[] sealed = Arrays.copyOf(datagram, ours[who].seal(packet, length, datagram));
            assertThat(sealed).isEqualTo(Arrays.copyOf(opened, twins[who].seal(packet, length, opened)));

            assertThat(ours[who].open(datagram, clients[who].seal(packet, length, datagram), opened, counters))
                    .isEqualTo(length);
            assertThat(Arrays.copyOf(opened, length)).isEqualTo(Arrays.copyOf(packet, length));
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aChangeToAnyByteIsRefusedAndTheOriginalStillOpens(boolean isPortable) {
        Seal gateway = seal(cipher(isPortable), false, 1);
        int length = seal(AesGcm.JDK, true, 1).seal(packet, 40, datagram);

        for (int i = 0; i < length; i++) {
            datagram[i] ^= 1;
            assertThat(gateway.open(datagram, length, opened, counters)).isNegative();
            datagram[i] ^= 1;
        }

        assertThat(counters.get(ProtocolCounter.DATAGRAMS_UNAUTHENTICATED)).isEqualTo(length);
        assertThat(gateway.open(datagram, length, opened, counters)).isEqualTo(40);
    }

    @Test
    @Timeout(value = 20, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void theNativePathAllocatesNothingForADatagram() {
        AesGcm cipher = cipher(false);
        Seal gateway = seal(cipher, false, 1);
        Seal client = seal(cipher, true, 1);
        var threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        int[] authentic = {0};
        DatagramReceiver receiver =
                (bytes, length, from) -> authentic[0] += client.open(bytes, length, opened, counters) >= 0 ? 1 : 0;
        try (UdpPort port = IoPath.choose(false).listen(new InetSocketAddress("127.0.0.1", 0))) {
            Endpoint self = Endpoint.of(port.address());
            long before = 0;
            for (int sent = 1; sent <= 11_000; sent++) {
                // The first calls load classes.
                before = sent == 1000 ? threads.getCurrentThreadAllocatedBytes() : before;
                port.send(datagram, gateway.seal(packet, 500, datagram), self);
                port.flush();
                while (authentic[0] < sent) {
                    port.receive(1, receiver);
                }
            }
            assertThat((threads.getCurrentThreadAllocatedBytes() - before) / 10_000)
                    .isZero();
        }
    }

    private static AesGcm cipher(boolean isPortable) {
        IoPath path = IoPath.choose(isPortable);
        assumeTrue(isPortable || path.hasOpenSsl(), path.description());
        return path.newCipher();
    }

    private static Seal seal(AesGcm cipher, boolean isClient, int id) {
        return new Seal(cipher, isClient, id, new byte[32], new byte[] {(byte) id}, new byte[16]);
    }
}
