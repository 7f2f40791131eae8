package io.throng.protocol.internal.seal;

import io.throng.model.DisconnectReason;
import io.throng.model.internal.admission.Attempt;
import io.throng.model.internal.messages.Reasons;
import java.util.Arrays;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** The client's half of the UDP handshake: hello, challenge, connect, accept. */
public final class ClientHandshake {
    private static final long RESEND_NS = 200_000_000;
    private static final int HEADER = Datagrams.HANDSHAKE_HEADER_BYTES;

    /** A cookie is valid only at the address that it was sent to. The client's may have changed, so it asks again. */
    private static final int SENDS_PER_HELLO = 5;

    private final ConnectToken token;
    private final byte[] clientRandom;
    private final Attempt attempt;
    private final AesGcm cipher;
    private final byte[] hello;
    private byte[] request;
    private int sent;
    private int load = -1;
    private int capabilities;
    private boolean isFresh = true;
    private long lastSentNs;
    private @Nullable Seal seal;
    private @Nullable DisconnectReason refusal;

    public ClientHandshake(ConnectToken token, RandomGenerator random) {
        this(token, random, AesGcm.JDK);
    }

    public ClientHandshake(ConnectToken token, RandomGenerator random, AesGcm cipher) {
        this(token, Attempt.ONLY, random, cipher);
    }

    ClientHandshake(ConnectToken token, Attempt attempt, RandomGenerator random, AesGcm cipher) {
        this.cipher = cipher;
        this.attempt = attempt;
        this.token = token;
        clientRandom = Crypto.random(random, Datagrams.RANDOM_BYTES);
        request = Datagrams.handshake(Datagrams.HELLO, clientRandom, Datagrams.HELLO_BYTES)
                .array();
        hello = request;
    }

    /** The datagram to send now, if any. */
    public byte @Nullable [] poll(long nowNs) {
        if (!isFresh && nowNs - lastSentNs < RESEND_NS) {
            return null;
        }
        isFresh = false;
        lastSentNs = nowNs;
        return ++sent % SENDS_PER_HELLO == 0 ? hello : request;
    }

    /** As {@link #poll}, but it sends only hellos, for a gateway that has not been chosen. */
    byte @Nullable [] pollHello(long nowNs) {
        if (sent > 0 && nowNs - lastSentNs < RESEND_NS) {
            return null;
        }
        sent = 1;
        lastSentNs = nowNs;
        isFresh = request[0] != Datagrams.HELLO;
        return hello;
    }

    /** The load in the gateway's latest challenge, or -1 if there has been none. */
    int load() {
        return load;
    }

    /** Returns false if the datagram is no answer to this handshake. */
    public boolean handle(byte[] datagram, int length) {
        if (length <= HEADER || !Arrays.equals(datagram, 2, HEADER, clientRandom, 0, clientRandom.length)) {
            return false;
        }
        if (datagram[0] == Datagrams.REFUSE) {
            refusal = Reasons.of(datagram[HEADER] & 0xFF);
        } else if (datagram[0] == Datagrams.CHALLENGE && length == HEADER + Datagrams.COOKIE_BYTES + 2) {
            load = (datagram[length - 2] & 0xFF) | (datagram[length - 1] & 0xFF) << 8;
            isFresh |= request[0] == Datagrams.HELLO;
            request = Crypto.endWithProof(
                    Datagrams.handshake(
                                    Datagrams.CONNECT,
                                    clientRandom,
                                    HEADER
                                            + Datagrams.COOKIE_BYTES
                                            + Datagrams.ATTEMPT_BYTES
                                            + token.sealed.length
                                            + Crypto.PROOF_BYTES)
                            .put(datagram, HEADER, Datagrams.COOKIE_BYTES)
                            .putLong(attempt.clientKey())
                            .putInt(attempt.number() << 1 | (attempt.mustResume() ? 1 : 0))
                            .putInt(attempt.capabilities())
                            .put(token.sealed),
                    token.secret);
        } else if (datagram[0] == Datagrams.ACCEPT
                && length == Datagrams.ACCEPT_BYTES
                && Crypto.endsWithProof(datagram, length, token.secret)) {
            int idOffset = HEADER + Datagrams.RANDOM_BYTES;
            byte[] gatewayRandom = Arrays.copyOfRange(datagram, HEADER, idOffset);
            capabilities = attempt.capabilities() & Datagrams.readInt(datagram, idOffset + Integer.BYTES);
            seal = new Seal(
                    cipher, true, Datagrams.readInt(datagram, idOffset), token.secret, clientRandom, gatewayRandom);
        } else {
            return false;
        }
        return true;
    }

    /** The connection's keys, once it is accepted. */
    public @Nullable Seal seal() {
        return seal;
    }

    /** The optional parts of the protocol that both ends have, once it is accepted. */
    public int capabilities() {
        return capabilities;
    }

    public @Nullable DisconnectReason refusal() {
        return refusal;
    }
}
