package io.throng.link.internal.aeron;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.aeron.Aeron;
import io.aeron.ExclusivePublication;
import io.aeron.Subscription;
import io.throng.base.internal.text.Addresses;
import io.throng.link.internal.aeron.ClusterSecret.Claim;
import io.throng.link.internal.sbe.HelloEncoder;
import io.throng.link.internal.sbe.MessageHeaderEncoder;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.agrona.CloseHelper;
import org.agrona.DirectBuffer;
import org.agrona.ExpandableArrayBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A real driver, whose sessions go over loopback to its own subscription. The authenticator's clock is the test's. */
class LinkAuthenticatorTest implements LinkAuthenticator.Handler {
    private static final ClusterSecret SECRET = secret(1, 2);
    private static final String REPLY_TO = "127.0.0.1:7";

    private final List<String> heard = new ArrayList<>();
    private final Map<Long, String> rejections = new ConcurrentHashMap<>();
    private Driver driver;
    private Aeron aeron;
    private Subscription subscription;
    private LinkAuthenticator authenticator;
    private long nowNs;

    @BeforeEach
    void listen(@TempDir Path folder) {
        var any = Addresses.parse("127.0.0.1:0");
        var settings = new LinkSettings(folder.resolve("aeron"), any, SECRET, false, false);
        driver = Driver.launch(settings);
        aeron = Driver.connect(settings, frame -> rejections.put(frame.registrationId(), frame.errorMessage()));
        subscription = aeron.addSubscription(LinkSettings.channel(any, 1 << 16), 1);
        authenticator = new LinkAuthenticator(subscription, SECRET, this, nowNs);
    }

    @AfterEach
    void stop() {
        CloseHelper.closeAll(aeron, driver);
    }

    @Test
    void onlyTheSessionThatProvedTheSecretIsHeard() {
        ExclusivePublication gateway = open();
        ExclusivePublication stranger = open();
        send(gateway, hello(claim(gateway), SECRET.prove(claim(gateway))));
        send(stranger, hello(claim(stranger), secret(3).prove(claim(stranger))), "from the stranger".getBytes(UTF_8));

        assertThat(rejectionOf(stranger)).isEqualTo("WRONG_SECRET");
        String fragmented = "x".repeat(4000);
        send(gateway, fragmented.getBytes(UTF_8));
        await(() -> heard.contains(fragmented));

        assertThat(heard).containsExactlyInAnyOrder("gateway 42 at " + REPLY_TO, "refused", fragmented);
    }

    @Test
    void aKeyThatHasBeenRotatedToTheFrontIsAccepted() {
        ExclusivePublication gateway = open();
        send(gateway, hello(claim(gateway), secret(2, 3, 1).prove(claim(gateway))));

        await(() -> !heard.isEmpty());

        assertThat(heard).containsExactly("gateway 42 at " + REPLY_TO);
    }

    @Test
    void aProofHoldsOnlyForItsOwnSessionAndAddress() {
        ExclusivePublication first = open();
        ExclusivePublication second = open();
        byte[] proof = SECRET.prove(claim(first));
        send(first, hello(new Claim(first.sessionId(), 42, 5, "127.0.0.1:8"), proof));
        send(second, hello(claim(first), proof));

        assertThat(List.of(rejectionOf(first), rejectionOf(second))).containsOnly("WRONG_SECRET");
        assertThat(heard).containsExactly("refused", "refused");
    }

    @Test
    void aSessionHasOneChanceAndItIsItsFirstMessage() {
        ExclusivePublication late = open();
        ExclusivePublication cutShort = open();
        send(late, new byte[3], hello(claim(late), SECRET.prove(claim(late))));
        byte[] whole = hello(claim(cutShort), SECRET.prove(claim(cutShort)));
        send(cutShort, Arrays.copyOf(whole, whole.length - 1));

        assertThat(rejectionOf(late)).isEqualTo("NO_HELLO");
        assertThat(rejectionOf(cutShort)).isEqualTo("BAD_HELLO");
        assertThat(heard).containsExactly("refused", "refused");
    }

    @Test
    void anotherVersionOfTheLinkIsRefusedAsThat() {
        ExclusivePublication gateway = open();
        byte[] hello = hello(claim(gateway), SECRET.prove(claim(gateway)));
        hello[MessageHeaderEncoder.versionEncodingOffset()]++;
        send(gateway, hello);

        assertThat(rejectionOf(gateway)).isEqualTo("WRONG_VERSION");
    }

    @Test
    void aSilentSessionLosesItsLog() {
        ExclusivePublication silent = open();
        await(() -> subscription.imageCount() == 1);
        authenticator.poll(1, nowNs += 1_000_000_000);
        assertThat(heard).isEmpty();

        nowNs += 6_000_000_000L;

        assertThat(rejectionOf(silent)).isEqualTo("NO_HELLO");
        await(subscription::hasNoImages);
    }

    @Override
    public void onProved(long gatewayId, boolean isEngine, @Nullable InetSocketAddress replyTo, int replyStream) {
        heard.add("gateway " + gatewayId + " at " + (replyTo == null ? "IPC" : Addresses.format(replyTo)));
    }

    @Override
    public void onMessage(DirectBuffer buffer, int offset, int length) {
        heard.add(buffer.getStringWithoutLengthUtf8(offset, length));
    }

    @Override
    public void onRefused() {
        heard.add("refused");
    }

    private ExclusivePublication open() {
        await(() -> subscription.resolvedEndpoint() != null);
        ExclusivePublication publication = aeron.addExclusivePublication(
                LinkSettings.channel(Addresses.parse(subscription.resolvedEndpoint()), 1 << 16), 1);
        await(() -> publication.availableWindow() > 0);
        return publication;
    }

    private static void send(ExclusivePublication publication, byte[]... messages) {
        for (byte[] message : messages) {
            assertThat(publication.offer(new UnsafeBuffer(message))).isPositive();
        }
    }

    private @Nullable String rejectionOf(ExclusivePublication publication) {
        await(() -> rejections.containsKey(publication.registrationId()));
        return rejections.get(publication.registrationId());
    }

    private void await(BooleanSupplier isDone) {
        for (long endNs = System.nanoTime() + 60_000_000_000L;
                !isDone.getAsBoolean();
                LockSupport.parkNanos(1_000_000)) {
            assertThat(System.nanoTime()).as("waiting, having heard " + heard).isLessThan(endNs);
            authenticator.poll(10, nowNs);
        }
    }

    private static Claim claim(ExclusivePublication publication) {
        return new Claim(publication.sessionId(), 42, 5, REPLY_TO);
    }

    static byte[] hello(Claim claim, byte[] proof) {
        var buffer = new ExpandableArrayBuffer();
        int length = new HelloEncoder()
                .wrapAndApplyHeader(buffer, 0, new MessageHeaderEncoder())
                .gatewayId(claim.gatewayId())
                .replyStream(claim.replyStream())
                .replyEndpoint(claim.replyEndpoint())
                .putProof(proof, 0, proof.length)
                .limit();
        return Arrays.copyOf(buffer.byteArray(), length);
    }

    private static ClusterSecret secret(int... keys) {
        return new ClusterSecret(IntStream.of(keys)
                .mapToObj(key -> String.valueOf(key).repeat(32).getBytes(UTF_8))
                .toList());
    }
}
