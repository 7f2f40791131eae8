package io.throng.protocol.internal.seal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.throng.model.internal.counters.Counter;
import io.throng.model.internal.counters.Counters;
import io.throng.protocol.internal.sequence.SequenceWindow;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.security.GeneralSecurityException;
import javax.crypto.Cipher;
import javax.crypto.Mac;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** One end's keys for a connection: it seals datagrams, and opens each of the other end's at most once. */
public final class Seal {

    private static final int COUNTER_BYTES = 3;
    private static final int FROM_GATEWAY_HEADER_BYTES = 1 + COUNTER_BYTES;
    private static final int FROM_CLIENT_HEADER_BYTES = 1 + 4 + COUNTER_BYTES;

    /** The most that sealing adds to a packet. */
    public static final int MAX_OVERHEAD_BYTES = FROM_CLIENT_HEADER_BYTES + Crypto.TAG_BYTES;
    /** What sealing adds to a packet from a gateway. */
    public static final int GATEWAY_OVERHEAD_BYTES = FROM_GATEWAY_HEADER_BYTES + Crypto.TAG_BYTES;

    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private final boolean isClient;
    private final int sessionId;
    private final SecretKeySpec sendKey;
    private final SecretKeySpec receiveKey;
    // A cipher for each direction, since it keeps its key schedule only while the key stays the same.
    private final Cipher sender = Crypto.aesGcm();
    private final Cipher receiver = Crypto.aesGcm();
    private final byte[] nonce = new byte[Crypto.NONCE_BYTES];
    private final SequenceWindow opened = new SequenceWindow();
    private long nextCounter;

    /** Both ends' fresh random values go into the keys, so a token used twice never repeats a nonce under one key. */
    public Seal(boolean isClient, int sessionId, byte[] secret, byte[] clientRandom, byte[] gatewayRandom) {
        this.isClient = isClient;
        this.sessionId = sessionId;
        Mac mac = Crypto.hmac(secret);
        mac.update("throng keys".getBytes(UTF_8));
        mac.update(clientRandom);
        byte[] keys = mac.doFinal(gatewayRandom);
        sendKey = new SecretKeySpec(keys, isClient ? 0 : 16, 16, "AES");
        receiveKey = new SecretKeySpec(keys, isClient ? 16 : 0, 16, "AES");
    }

    /** The session that a sealed datagram from a client claims to belong to, or 0 if it is too short to say. */
    public static int sessionId(byte[] datagram, int length) {
        return length < MAX_OVERHEAD_BYTES ? 0 : Datagrams.readInt(datagram, 1);
    }

    /** See {@link Prefetch}. The ciphers' insides are out of reach. */
    public long prefetch() {
        return opened.newest()
                + nonce[0]
                + sendKey.getAlgorithm().length()
                + receiveKey.getAlgorithm().length()
                + sender.getAlgorithm().length()
                + receiver.getAlgorithm().length();
    }

    /** Seals a packet into {@code datagram}, and returns the datagram's length. */
    public int seal(byte[] packet, int length, byte[] datagram) {
        int header = isClient ? FROM_CLIENT_HEADER_BYTES : FROM_GATEWAY_HEADER_BYTES;
        long counter = nextCounter++;
        datagram[0] = Datagrams.SEALED;
        LONGS.set(datagram, 1, isClient ? Integer.toUnsignedLong(sessionId) | counter << 32 : counter);
        try {
            start(sender, Cipher.ENCRYPT_MODE, sendKey, counter);
            sender.updateAAD(datagram, 0, header);
            return header + sender.doFinal(packet, 0, length, datagram, header);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("AES-GCM failed", e);
        }
    }

    /** Opens a datagram into {@code packet} and returns the packet's length, or counts why not and returns -1. */
    public int open(byte[] datagram, int length, byte[] packet, Counters counters) {
        int header = isClient ? FROM_GATEWAY_HEADER_BYTES : FROM_CLIENT_HEADER_BYTES;
        if (length < header + Crypto.TAG_BYTES || length > Datagrams.MAX_BYTES) {
            counters.add(Counter.DATAGRAMS_MALFORMED);
            return -1;
        }
        long counter = opened.expand(Datagrams.readInt(datagram, header - COUNTER_BYTES), COUNTER_BYTES * 8);
        if (!opened.isNew(counter, Long.SIZE)) {
            counters.add(Counter.DATAGRAMS_REPLAYED);
            return -1;
        }
        try {
            start(receiver, Cipher.DECRYPT_MODE, receiveKey, counter);
            receiver.updateAAD(datagram, 0, header);
            int packetLength = receiver.doFinal(datagram, header, length - header, packet, 0);
            opened.add(counter);
            return packetLength;
        } catch (GeneralSecurityException e) {
            counters.add(Counter.DATAGRAMS_UNAUTHENTICATED);
            return -1;
        }
    }

    private void start(Cipher cipher, int mode, SecretKeySpec key, long counter) throws GeneralSecurityException {
        LONGS.set(nonce, 0, counter);
        cipher.init(mode, key, new GCMParameterSpec(Crypto.TAG_BYTES * 8, nonce));
    }
}
