package io.throng.protocol.internal.seal;

import static org.assertj.core.api.Assertions.assertThat;

import io.throng.base.internal.counters.Counters;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SealCounterTest {
    private static final long WRAP = 1 << 24;

    private final Counters counters = new Counters();

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void datagramsOpenOnceEachAfterTheCounterOnTheWireHasWrapped(boolean isFromClient)
            throws ReflectiveOperationException {
        Seal sender = seal(isFromClient);
        Seal receiver = seal(!isFromClient);
        byte[] first = sealedAt(sender, 0, "first");
        assertThat(open(receiver, first)).isEqualTo("first");
        for (long counter = WRAP / 4; counter < WRAP; counter += WRAP / 4) {
            assertThat(open(receiver, sealedAt(sender, counter, "on the way"))).isEqualTo("on the way");
        }

        byte[] before = sealedAt(sender, WRAP - 1, "before");
        byte[] after = sealedAt(sender, WRAP, "after");

        assertThat(open(receiver, first))
                .as("a replay with the same low bits as the next")
                .isEmpty();
        assertThat(open(receiver, after)).isEqualTo("after");
        assertThat(open(receiver, before)).isEqualTo("before");
        assertThat(Stream.of(before, after).map(again -> open(receiver, again))).containsExactly("", "");
    }

    private static Seal seal(boolean isClient) {
        return new Seal(AesGcm.JDK, isClient, 7, new byte[32], new byte[16], new byte[16]);
    }

    /** Skips ahead as if the datagrams between were lost, since sealing sixteen million would take a minute. */
    private static byte[] sealedAt(Seal sender, long counter, String text) throws ReflectiveOperationException {
        var nextCounter = Seal.class.getDeclaredField("nextCounter");
        nextCounter.setAccessible(true);
        nextCounter.setLong(sender, counter);
        byte[] packet = text.getBytes(StandardCharsets.UTF_8);
        byte[] datagram = new byte[Datagrams.MAX_BYTES];
        return Arrays.copyOf(datagram, sender.seal(packet, packet.length, datagram));
    }

    /** Empty if it is refused. */
    private String open(Seal receiver, byte[] datagram) {
        byte[] packet = new byte[Datagrams.MAX_BYTES];
        return new String(
                packet,
                0,
                Math.max(0, receiver.open(datagram, datagram.length, packet, counters)),
                StandardCharsets.UTF_8);
    }
}
