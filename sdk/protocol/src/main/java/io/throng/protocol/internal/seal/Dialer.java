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
 * Chooses a gateway from those in a token, when the client first connects and whenever it needs another. It sends a
 * hello to all of them, picks two that answer at random, and takes the less loaded. So a crowd that arrives together
 * does not all pick one gateway.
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
    private boolean hasIntroduction;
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

    /** Has every attempt that starts a connection promise an introduction. */
    public void offerIntroduction() {
        hasIntroduction = true;
    }

    /** Whether the gateway that accepts the latest attempt will wait for an introduction. */
    public boolean promisesIntroduction() {
        return hasIntroduction && !mustResume;
    }

    public boolean isDialling() {
        return !handshakes.isEmpty();
    }

    /**
     * Starts a new attempt.
     *
     * @param from the client's present gateway, which is chosen only if no other is available, or -1
     * @param holdsWorld whether the client has been welcomed, so that the attempt must resume its connection
     */
    public void start(int from, boolean holdsWorld, long nowNs) {
        leaving = from;
        mustResume = holdsWorld;
        chosen = NONE;
        hasOffer = false;
        startNs = nowNs;
        var attempt = new Attempt(clientKey, ++attempts, mustResume, promisesIntroduction() ? Datagrams.INTRODUCES : 0);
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
            // A newcomer passes over a gateway that answered its hello and then never accepted it.
            start((chosen == NONE || mustResume) ? leaving : chosen, mustResume, nowNs);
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

    /** The first gateway's reason for refusing the client, or else server gone if any is unavailable, or else null. */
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
