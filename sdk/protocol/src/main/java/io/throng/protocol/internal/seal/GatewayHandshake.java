package io.throng.protocol.internal.seal;

import io.throng.base.internal.counters.Counter;
import io.throng.base.internal.counters.Counters;
import io.throng.model.DisconnectReason;
import io.throng.model.internal.admission.Attempt;
import io.throng.model.internal.admission.Ticket;
import io.throng.model.internal.messages.Reasons;
import io.throng.protocol.internal.counters.ProtocolCounter;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.crypto.Mac;
import org.jspecify.annotations.Nullable;

/**
 * The gateway's half of the UDP handshake. It keeps no state for any client: the cookie in a challenge proves the
 * client's address when it comes back, and no answer is larger than its question.
 */
public final class GatewayHandshake {
    private static final int COOKIE_LIFE_SECONDS = 30;
    private static final int HEADER = Datagrams.HANDSHAKE_HEADER_BYTES;
    private static final int ATTEMPT_OFFSET = HEADER + Datagrams.COOKIE_BYTES;
    private static final int TOKEN_OFFSET = ATTEMPT_OFFSET + Datagrams.ATTEMPT_BYTES;
    private static final String STREAM_VERSION = Datagrams.VERSION + " ";
    private static final Pattern STREAM_REQUEST =
            Pattern.compile("(\\S+) (\\p{XDigit}{16}) (\\d{1,9}) ([01]) (\\p{XDigit}{8})");

    private final Supplier<TokenKey> key;
    private final RandomGenerator random;
    private final Counters counters;
    private final Mac cookieMac;
    private final int capabilities;

    /** Decides on clients that have proved their address and their token. */
    public interface Acceptor {
        /** Returns the answer: from {@link Request#accept} or {@link Request#refuse}, or a repeat of one. */
        byte[] onRequest(Request request);

        /** How full the gateway is, from 0 up to {@link Datagrams#UNAVAILABLE}. */
        default int load() {
            return 0;
        }
    }

    public GatewayHandshake(Supplier<TokenKey> key, RandomGenerator random, Counters counters) {
        this(key, Datagrams.CAPABILITIES, random, counters);
    }

    GatewayHandshake(Supplier<TokenKey> key, int capabilities, RandomGenerator random, Counters counters) {
        this.capabilities = capabilities;
        this.key = key;
        this.random = random;
        this.counters = counters;
        cookieMac = Crypto.hmac(Crypto.random(random, 32));
    }

    /** Handles a datagram that is not sealed, and returns the answer if it gets one. */
    public byte @Nullable [] handle(
            byte[] datagram, int length, InetSocketAddress from, long epochSecond, Acceptor acceptor) {
        if (length < Datagrams.HELLO_BYTES
                || length > Datagrams.MAX_BYTES
                || (datagram[0] != Datagrams.HELLO && datagram[0] != Datagrams.CONNECT)) {
            counters.add(ProtocolCounter.DATAGRAMS_MALFORMED);
            return null;
        }
        byte[] clientRandom = Arrays.copyOfRange(datagram, 2, HEADER);
        if (datagram[1] != Datagrams.VERSION) {
            return refuse(clientRandom, DisconnectReason.WRONG_VERSION, ProtocolCounter.HANDSHAKES_WRONG_VERSION);
        }
        if (datagram[0] == Datagrams.HELLO) {
            return Datagrams.handshake(Datagrams.CHALLENGE, clientRandom, ATTEMPT_OFFSET + 2)
                    .put(cookie(clientRandom, from, (int) epochSecond))
                    .putShort((short) acceptor.load())
                    .array();
        }
        if (length < TOKEN_OFFSET + Crypto.PROOF_BYTES || !hasCookie(datagram, clientRandom, from, epochSecond)) {
            counters.add(ProtocolCounter.HANDSHAKES_BAD_COOKIE);
            return null;
        }
        TokenKey.Contents token =
                key.get().open(Arrays.copyOfRange(datagram, TOKEN_OFFSET, length - Crypto.PROOF_BYTES));
        if (token == null || !Crypto.endsWithProof(datagram, length, token.secret())) {
            return refuse(clientRandom, DisconnectReason.BAD_TOKEN, ProtocolCounter.HANDSHAKES_BAD_TOKEN);
        }
        int numbered = Datagrams.readInt(datagram, ATTEMPT_OFFSET + Long.BYTES);
        var attempt = new Attempt(
                ByteBuffer.wrap(datagram).order(ByteOrder.LITTLE_ENDIAN).getLong(ATTEMPT_OFFSET),
                numbered >>> 1,
                (numbered & 1) != 0,
                capabilities & Datagrams.readInt(datagram, ATTEMPT_OFFSET + Long.BYTES + Integer.BYTES));
        if (hasExpired(token, attempt, epochSecond)) {
            return refuse(clientRandom, DisconnectReason.EXPIRED_TOKEN, ProtocolCounter.HANDSHAKES_EXPIRED_TOKEN);
        }
        return acceptor.onRequest(new Request(clientRandom, token, attempt));
    }

    /** The first WebSocket message of a client that connects only once, and so never changes gateways. */
    public static String streamRequest(String token) {
        return STREAM_VERSION + token + " 0000000000000000 0 0 00000000";
    }

    /**
     * Checks a WebSocket's first message, which holds a whole token. Returns the player's ticket, or gives {@code
     * refuse} the reason and returns null.
     */
    public @Nullable Ticket check(String text, long epochSecond, Consumer<DisconnectReason> refuse) {
        if (!text.startsWith(STREAM_VERSION)) {
            return refuseStream(refuse, DisconnectReason.WRONG_VERSION, ProtocolCounter.HANDSHAKES_WRONG_VERSION);
        }
        Matcher parts = STREAM_REQUEST.matcher(text.substring(STREAM_VERSION.length()));
        TokenKey.Contents token = parts.matches() ? openWhole(parts.group(1)) : null;
        if (token == null) {
            return refuseStream(refuse, DisconnectReason.BAD_TOKEN, ProtocolCounter.HANDSHAKES_BAD_TOKEN);
        }
        var attempt = new Attempt(
                HexFormat.fromHexDigitsToLong(parts.group(2)),
                Integer.parseInt(parts.group(3)),
                parts.group(4).equals("1"),
                capabilities & HexFormat.fromHexDigits(parts.group(5)));
        if (hasExpired(token, attempt, epochSecond)) {
            return refuseStream(refuse, DisconnectReason.EXPIRED_TOKEN, ProtocolCounter.HANDSHAKES_EXPIRED_TOKEN);
        }
        return token.ticket(attempt);
    }

    /** Null unless the text is a token that the key opens, and whose secret matches the sealed copy. */
    private TokenKey.@Nullable Contents openWhole(String text) {
        try {
            ConnectToken token = ConnectToken.parse(text);
            TokenKey.Contents contents = key.get().open(token.sealed);
            return contents != null && MessageDigest.isEqual(contents.secret(), token.secret) ? contents : null;
        } catch (IllegalArgumentException e) {
            return null;
        }
    }

    private @Nullable Ticket refuseStream(Consumer<DisconnectReason> refuse, DisconnectReason reason, Counter counter) {
        counters.add(counter);
        refuse.accept(reason);
        return null;
    }

    /**
     * An expired token cannot open a connection, but can still resume one. The engine checks that the connection
     * exists.
     */
    private static boolean hasExpired(TokenKey.Contents token, Attempt attempt, long epochSecond) {
        return !attempt.mustResume() && epochSecond >= token.expiresEpochSecond();
    }

    private boolean hasCookie(byte[] datagram, byte[] clientRandom, InetSocketAddress from, long epochSecond) {
        int issued = Datagrams.readInt(datagram, HEADER);
        return Math.abs((long) ((int) epochSecond - issued)) <= COOKIE_LIFE_SECONDS
                && MessageDigest.isEqual(
                        cookie(clientRandom, from, issued), Arrays.copyOfRange(datagram, HEADER, ATTEMPT_OFFSET));
    }

    private byte[] cookie(byte[] clientRandom, InetSocketAddress from, int issued) {
        ByteBuffer signed = ByteBuffer.allocate(64)
                .put(clientRandom)
                .putInt(issued)
                .putInt(from.getPort())
                .put(from.getAddress().getAddress());
        return ByteBuffer.allocate(Datagrams.COOKIE_BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(issued)
                .put(Crypto.sign(cookieMac, signed.array(), signed.position()))
                .array();
    }

    private byte[] refuse(byte[] clientRandom, DisconnectReason reason, Counter counter) {
        counters.add(counter);
        return Datagrams.handshake(Datagrams.REFUSE, clientRandom, HEADER + 1)
                .put((byte) Reasons.code(reason))
                .array();
    }

    /** An accepted request: the connection's keys, and the datagram that tells the client. */
    @SuppressWarnings("ArrayRecordComponent")
    public record Acceptance(Seal seal, byte[] answer) {}

    /** A proven request to connect. A client repeats it until it is answered. */
    public final class Request {
        private final byte[] clientRandom;
        private final TokenKey.Contents token;
        private final Attempt attempt;

        private Request(byte[] clientRandom, TokenKey.Contents token, Attempt attempt) {
            this.attempt = attempt;
            this.clientRandom = clientRandom;
            this.token = token;
        }

        /** The same for every repeat of one request, and for no other. */
        public String fingerprint() {
            return HexFormat.of()
                    .formatHex(Crypto.sign(Crypto.hmac(token.secret()), clientRandom, clientRandom.length));
        }

        public Ticket ticket() {
            return token.ticket(attempt);
        }

        public Acceptance accept(int sessionId, AesGcm cipher) {
            byte[] gatewayRandom = Crypto.random(random, Datagrams.RANDOM_BYTES);
            ByteBuffer answer = Datagrams.handshake(Datagrams.ACCEPT, clientRandom, Datagrams.ACCEPT_BYTES)
                    .put(gatewayRandom)
                    .putInt(sessionId)
                    .putInt(attempt.capabilities());
            return new Acceptance(
                    new Seal(cipher, false, sessionId, token.secret(), clientRandom, gatewayRandom),
                    Crypto.endWithProof(answer, token.secret()));
        }

        public byte[] refuse(DisconnectReason reason, Counter counter) {
            return GatewayHandshake.this.refuse(clientRandom, reason, counter);
        }
    }
}
