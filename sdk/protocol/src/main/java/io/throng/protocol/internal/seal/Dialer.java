package io.throng.protocol.internal.seal;

import io.throng.model.DisconnectReason;
import io.throng.model.internal.admission.Attempt;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds a client a gateway among those in its token: at first, and whenever it needs another. It greets them all, and
 * takes the less loaded of two that answer, so that a crowd which arrives together does not all pick one.
 */
public final class Dialer {
    /** How much longer than the first gateway the others may take to answer. */
    private static final long GATHER_NS = 50_000_000;

    private static final long ACCEPT_NS = 1_000_000_000L;
    private static final int NONE = -1;

    /** Where its datagrams go. {@code gateway} is an index into the token's. */
    public interface Sink {
        void send(int gateway, byte[] datagram, int length);
    }

    private final ConnectToken token;
    private final RandomGenerator random;
    private final AesGcm cipher;
    private final long clientKey;
    private final List<ClientHandshake> handshakes = new ArrayList<>();
    private int attempts;
    private boolean mustResume;
    private int leaving = NONE;
    private int chosen = NONE;
    private boolean hasOffer;
    private long startNs;
    private long offerNs;

    public Dialer(ConnectToken token, RandomGenerator random) {
        this(token, random, AesGcm.JDK);
    }

    public Dialer(ConnectToken token, RandomGenerator random, AesGcm cipher) {
        this.cipher = cipher;
        this.token = token;
        this.random = random;
        clientKey = random.nextLong() | 1;
    }

    public int gateways() {
        return Math.max(1, token.gateways().size());
    }

    public boolean isDialling() {
        return !handshakes.isEmpty();
    }

    /** @param from the gateway that the client has now, which is taken only if no other answers, or -1 */
    public void start(int from, boolean holdsWorld, long nowNs) {
        leaving = from;
        mustResume = holdsWorld;
        chosen = NONE;
        hasOffer = false;
        startNs = nowNs;
        var attempt = new Attempt(clientKey, ++attempts, mustResume, Datagrams.CAPABILITIES);
        handshakes.clear();
        for (int i = 0; i < gateways(); i++) {
            handshakes.add(new ClientHandshake(token, attempt, random, cipher));
        }
    }

    public void stop() {
        handshakes.clear();
    }

    public void poll(Sink sink, long nowNs) {
        boolean isStuck = chosen == NONE ? refusal() != null : handshakes.size() > 1;
        if (isStuck && nowNs - offerNs > ACCEPT_NS + 2 * (offerNs - startNs)) {
            start(leaving, mustResume, nowNs);
        }
        if (chosen == NONE && hasOffer && (nowNs - offerNs >= GATHER_NS || hasEveryAnswer())) {
            choose();
        }
        for (int gateway = 0; gateway < handshakes.size(); gateway++) {
            ClientHandshake handshake = handshakes.get(gateway);
            boolean isSpokenTo =
                    chosen == NONE ? handshake.refusal() == null && !isOffering(handshake) : gateway == chosen;
            byte[] datagram =
                    !isSpokenTo ? null : gateway == chosen ? handshake.poll(nowNs) : handshake.pollHello(nowNs);
            if (datagram != null) {
                sink.send(gateway, datagram, datagram.length);
            }
        }
    }

    /** Returns false if the datagram answers none of its handshakes. */
    public boolean handle(byte[] datagram, int length, long nowNs) {
        for (ClientHandshake handshake : handshakes) {
            if (handshake.handle(datagram, length)) {
                if (!hasOffer && (isOffering(handshake) || handshake.refusal() != null)) {
                    hasOffer = true;
                    offerNs = nowNs;
                }
                chosen = chosen != NONE && handshakes.get(chosen).refusal() != null ? NONE : chosen;
                return true;
            }
        }
        return false;
    }

    /** The gateway that {@link #seal} is for. */
    public int chosen() {
        return chosen;
    }

    /** The connection's keys, once a gateway has accepted it. */
    public @Nullable Seal seal() {
        return chosen == NONE || !isDialling() ? null : handshakes.get(chosen).seal();
    }

    /** Why a gateway will not have the client, if one has said: by refusing it, or by having no engine. */
    public @Nullable DisconnectReason refusal() {
        return handshakes.stream()
                .map(ClientHandshake::refusal)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(
                        handshakes.stream().anyMatch(each -> each.load() == Datagrams.UNAVAILABLE)
                                ? DisconnectReason.SERVER_GONE
                                : null);
    }

    public boolean isRefusedByAll() {
        return isDialling() && handshakes.stream().allMatch(each -> each.refusal() != null);
    }

    private boolean hasEveryAnswer() {
        return IntStream.range(0, handshakes.size())
                .allMatch(gateway -> gateway == leaving
                        || handshakes.get(gateway).load() >= 0
                        || handshakes.get(gateway).refusal() != null);
    }

    private void choose() {
        List<Integer> offers = new ArrayList<>(IntStream.range(0, handshakes.size())
                .filter(gateway -> isOffering(handshakes.get(gateway)))
                .boxed()
                .toList());
        if (offers.size() > 1) {
            offers.remove(Integer.valueOf(leaving));
        }
        if (!offers.isEmpty()) {
            int one = offers.remove(offers.size() == 1 ? 0 : random.nextInt(offers.size()));
            int other = offers.isEmpty() ? one : offers.get(random.nextInt(offers.size()));
            chosen = handshakes.get(other).load() < handshakes.get(one).load() ? other : one;
        }
    }

    private static boolean isOffering(ClientHandshake handshake) {
        return handshake.refusal() == null && handshake.load() >= 0 && handshake.load() != Datagrams.UNAVAILABLE;
    }
}
