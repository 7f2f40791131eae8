package io.throng.protocol.internal.seal;

import static io.throng.base.internal.memory.Hot.Job.RECEIVING;
import static io.throng.base.internal.memory.Hot.Job.SENDING;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.throng.base.internal.counters.Counters;
import io.throng.base.internal.memory.Hot;
import io.throng.protocol.internal.counters.ProtocolCounter;
import io.throng.protocol.internal.sequence.SequenceWindow;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import javax.crypto.Mac;

/** One end's keys for a connection: it seals datagrams, and opens each of the other end's at most once. */
public final class Seal {

    /** Where a client's datagram names its session. */
    public static final int SESSION_ID_OFFSET = 1;

    private static final int COUNTER_BYTES = 3;
    private static final int FROM_GATEWAY_HEADER_BYTES = 1 + COUNTER_BYTES;
    private static final int FROM_CLIENT_HEADER_BYTES = 1 + 4 + COUNTER_BYTES;

    /** The most that sealing adds to a packet. */
    public static final int MAX_OVERHEAD_BYTES = FROM_CLIENT_HEADER_BYTES + AesGcm.TAG_BYTES;
    /** What sealing adds to a packet from a gateway. */
    public static final int GATEWAY_OVERHEAD_BYTES = FROM_GATEWAY_HEADER_BYTES + AesGcm.TAG_BYTES;

    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private final boolean isClient;
    private final int sessionId;

    @Hot(SENDING)
    private final AesGcm.Key sendKey;

    @Hot(RECEIVING)
    private final AesGcm.Key receiveKey;

    @Hot(RECEIVING)
    private final SequenceWindow opened = new SequenceWindow();

    private long nextCounter;

    /** Both ends' fresh random values go into the keys, so a token used twice never repeats a nonce under one key. */
    public Seal(
            AesGcm cipher, boolean isClient, int sessionId, byte[] secret, byte[] clientRandom, byte[] gatewayRandom) {
        this.isClient = isClient;
        this.sessionId = sessionId;
        Mac mac = Crypto.hmac(secret);
        mac.update("throng keys".getBytes(UTF_8));
        mac.update(clientRandom);
        byte[] keys = mac.doFinal(gatewayRandom);
        sendKey = cipher.key(keys, isClient ? 0 : AesGcm.KEY_BYTES);
        receiveKey = cipher.key(keys, isClient ? AesGcm.KEY_BYTES : 0);
    }

    /** The session that a sealed datagram from a client claims to belong to, or 0 if it is too short to say. */
    public static int sessionId(byte[] datagram, int length) {
        return length < MAX_OVERHEAD_BYTES ? 0 : Datagrams.readInt(datagram, SESSION_ID_OFFSET);
    }

    /** Seals a packet into {@code datagram}, and returns the datagram's length. */
    public int seal(byte[] packet, int length, byte[] datagram) {
        int header = isClient ? FROM_CLIENT_HEADER_BYTES : FROM_GATEWAY_HEADER_BYTES;
        long counter = nextCounter++;
        datagram[0] = Datagrams.SEALED;
        LONGS.set(datagram, 1, isClient ? Integer.toUnsignedLong(sessionId) | counter << 32 : counter);
        sendKey.seal(counter, packet, length, datagram, header);
        return header + length + AesGcm.TAG_BYTES;
    }

    /** Opens a datagram into {@code packet} and returns the packet's length, or counts why not and returns -1. */
    public int open(byte[] datagram, int length, byte[] packet, Counters counters) {
        int header = isClient ? FROM_GATEWAY_HEADER_BYTES : FROM_CLIENT_HEADER_BYTES;
        if (length < header + AesGcm.TAG_BYTES || length > Datagrams.MAX_BYTES) {
            counters.add(ProtocolCounter.DATAGRAMS_MALFORMED);
            return -1;
        }
        long counter = opened.expand(Datagrams.readInt(datagram, header - COUNTER_BYTES), COUNTER_BYTES * 8);
        if (!opened.isNew(counter, Long.SIZE)) {
            counters.add(ProtocolCounter.DATAGRAMS_REPLAYED);
            return -1;
        }
        int packetLength = length - header - AesGcm.TAG_BYTES;
        if (!receiveKey.open(counter, datagram, header, packet, packetLength)) {
            counters.add(ProtocolCounter.DATAGRAMS_UNAUTHENTICATED);
            return -1;
        }
        opened.add(counter);
        return packetLength;
    }
}
