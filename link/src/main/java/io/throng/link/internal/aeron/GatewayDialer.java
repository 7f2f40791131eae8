package io.throng.link.internal.aeron;

import static java.util.Objects.requireNonNullElse;

import io.aeron.Aeron;
import io.aeron.ExclusivePublication;
import io.aeron.FragmentAssembler;
import io.aeron.Publication;
import io.aeron.Subscription;
import io.aeron.exceptions.AeronException;
import io.throng.link.internal.batch.Outlet;
import io.throng.link.internal.sbe.HelloEncoder;
import io.throng.link.internal.sbe.MessageHeaderEncoder;
import io.throng.model.internal.settings.Addresses;
import io.throng.model.internal.settings.SetupException;
import java.io.IOException;
import java.net.DatagramSocket;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import org.agrona.CloseHelper;
import org.agrona.DirectBuffer;
import org.agrona.ExpandableArrayBuffer;
import org.agrona.ExpandableRingBuffer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A gateway's end of the link. A long pause kills an Aeron client, and a new engine has a new driver, so it can dial
 * again. Dialling blocks, so that happens on another thread; everything else is for the gateway's own.
 */
public final class GatewayDialer implements Outlet, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(GatewayDialer.class);
    private static final long CONNECT_TIMEOUT_NS = 5_000_000_000L;
    private static final long FIRST_WORD_NS = 2_000_000_000L;

    /** Half a second of 100,000 moving actors. Once this much is held, the rest waits in Aeron and at the engine. */
    private static final int MAX_HELD_BYTES = 30 << 20;

    /** Takes what the engine sends. The buffer is reused once this returns. */
    public interface Handler {
        void onMessage(DirectBuffer buffer, int offset, int length);
    }

    private record Line(Aeron aeron, ExclusivePublication uplink, Subscription downlink, long madeNs) {}

    private final LinkSettings settings;
    private final long gatewayId;
    private final @Nullable Driver driver;
    private final FragmentAssembler assembler;
    private final ExpandableRingBuffer held = new ExpandableRingBuffer(0, ExpandableRingBuffer.MAX_CAPACITY, false);
    private final ExpandableRingBuffer.MessageConsumer toHandler;
    private @Nullable Line line;
    private @Nullable CompletableFuture<Line> dialling;
    private String lastFailure = "";
    private boolean isEngineAway;

    /** Blocks until the engine has taken this gateway's hello, and throws {@link SetupException} if none does. */
    public GatewayDialer(LinkSettings settings, long gatewayId, Handler handler) {
        this.settings = settings;
        this.gatewayId = gatewayId;
        assembler = new FragmentAssembler((buffer, offset, length, header) -> hold(buffer, offset, length));
        toHandler = (buffer, offset, length, headOffset) -> {
            handler.onMessage(buffer, offset, length);
            return true;
        };
        driver = settings.udp() == null || settings.externalDriver() ? null : Driver.launch(settings);
        try {
            line = dial();
        } catch (SetupException e) {
            CloseHelper.quietClose(driver);
            throw e;
        }
    }

    /**
     * Takes what has arrived out of Aeron, and holds it for the next {@link #poll}. Aeron lets only half a term go
     * unread, which may be less than a tick, so call this between the slices of a pass. The poll then finds every tick
     * since the last one, however long the pass took. It costs a few memory reads when nothing has arrived.
     */
    public void readAhead() {
        if (line != null && held.size() < MAX_HELD_BYTES) {
            // A poll stops at the end of a term, so it takes a second to be sure of having everything.
            int fragments = line.downlink.poll(assembler, Integer.MAX_VALUE);
            fragments += line.downlink.poll(assembler, Integer.MAX_VALUE);
            if (isEngineAway && fragments > 0) {
                isEngineAway = false;
                LOG.info("The engine answers again");
            }
        }
    }

    /** Hands over everything that has arrived. Returns true once when a new line has come up. */
    public boolean poll() {
        readAhead();
        held.consume(toHandler, Integer.MAX_VALUE);
        if (dialling != null && dialling.isDone()) {
            line = dialling.handle(this::noteOutcome).join();
            dialling = null;
            return line != null;
        }
        return false;
    }

    /** Drops the line and starts on a new one, unless that is under way or the engine has had no time to use this one. */
    public void redial() {
        if (dialling != null || (line != null && System.nanoTime() - line.madeNs < FIRST_WORD_NS)) {
            return;
        }
        Line old = line;
        line = null;
        isEngineAway = true;
        dialling = CompletableFuture.supplyAsync(() -> {
            if (old != null) {
                LOG.warn("The engine is silent; dialling it again");
                CloseHelper.quietClose(old.aeron);
            }
            return dial();
        });
    }

    @Override
    public boolean offer(DirectBuffer buffer, int offset, int length) {
        return line != null && offer(line.uplink, buffer, offset, length);
    }

    @Override
    public void close() {
        CloseHelper.quietCloseAll(line == null ? null : line.aeron, driver);
    }

    static boolean offer(ExclusivePublication publication, DirectBuffer buffer, int offset, int length) {
        long result = publication.offer(buffer, offset, length);
        return (result == Publication.ADMIN_ACTION ? publication.offer(buffer, offset, length) : result) > 0;
    }

    static String firstLine(Exception e) {
        return String.valueOf(e.getMessage()).lines().findFirst().orElse("");
    }

    private void hold(DirectBuffer buffer, int offset, int length) {
        if (!held.append(buffer, offset, length)) {
            throw new IllegalStateException("what was read ahead was not kept within its bound");
        }
    }

    /** Dialling repeats for as long as the engine is away, so only a new cause is logged. */
    private @Nullable Line noteOutcome(@Nullable Line made, @Nullable Throwable failure) {
        String cause = failure == null
                ? ""
                : String.valueOf(requireNonNullElse(failure.getCause(), failure).getMessage());
        if (!cause.isEmpty() && !cause.equals(lastFailure)) {
            LOG.warn("Still dialling: {}", cause);
        }
        lastFailure = cause;
        return made;
    }

    private Line dial() {
        Aeron aeron = null;
        Map<Long, String> rejections = new ConcurrentHashMap<>();
        try {
            if (!Driver.isRunning(settings.directory())) {
                throw noEngine();
            }
            Driver.checkRoomForGateway(settings.directory());
            aeron = Driver.connect(settings, frame -> rejections.put(frame.registrationId(), frame.errorMessage()));
            return greet(aeron, rejections);
        } catch (SetupException e) {
            CloseHelper.quietClose(aeron);
            throw e;
        } catch (AeronException | IOException e) {
            CloseHelper.quietClose(aeron);
            throw new SetupException(
                    "cannot open the engine link (" + firstLine(e) + "); check the engine, and the free space in "
                            + settings.directory(),
                    e);
        }
    }

    /** {@code rejections} has the reason for each publication that its receiver has rejected. */
    private Line greet(Aeron aeron, Map<Long, String> rejections) throws IOException {
        InetSocketAddress engine = settings.udp();
        int replyStream = (int) aeron.nextCorrelationId() | 1 << 30;
        Subscription downlink = aeron.addSubscription(
                LinkSettings.channel(engine == null ? null : addressFacing(engine), LinkSettings.DOWNLINK_TERM_BYTES),
                replyStream);
        ExclusivePublication uplink = aeron.addExclusivePublication(
                LinkSettings.channel(engine, LinkSettings.UPLINK_TERM_BYTES), LinkSettings.UPLINK_STREAM);
        var claim = new ClusterSecret.Claim(
                uplink.sessionId(), gatewayId, replyStream, engine == null ? "" : downlink.resolvedEndpoint());
        byte[] proof =
                settings.secret() == null ? new byte[0] : settings.secret().prove(claim);
        var message = new ExpandableArrayBuffer();
        var hello = new HelloEncoder()
                .wrapAndApplyHeader(message, 0, new MessageHeaderEncoder())
                .gatewayId(gatewayId)
                .replyStream(replyStream)
                .replyEndpoint(claim.replyEndpoint())
                .putProof(proof, 0, proof.length);
        boolean greeted = false;
        for (long startNs = System.nanoTime(); System.nanoTime() - startNs < CONNECT_TIMEOUT_NS; ) {
            greeted = greeted || offer(uplink, message, 0, hello.limit());
            if (greeted && downlink.isConnected()) {
                return new Line(aeron, uplink, downlink, System.nanoTime());
            }
            String rejection = rejections.get(uplink.registrationId());
            if (rejection != null) {
                throw new SetupException("the engine refused this gateway: " + Refusal.explain(rejection));
            }
            LockSupport.parkNanos(2_000_000);
        }
        throw greeted
                ? new SetupException(
                        "the engine did not answer this gateway; see the engine's log, and check its free shared memory")
                : noEngine();
    }

    /** Any free port on the interface that routes to the engine. Connecting a UDP socket sends nothing. */
    private static InetSocketAddress addressFacing(InetSocketAddress engine) throws IOException {
        try (var probe = new DatagramSocket()) {
            probe.connect(engine);
            return new InetSocketAddress(probe.getLocalAddress(), 0);
        }
    }

    private SetupException noEngine() {
        InetSocketAddress engine = settings.udp();
        return new SetupException(
                engine == null
                        ? "no engine is running in " + settings.directory()
                                + "; start 'throng engine' first, or name its --aeron-dir"
                        : "no engine answers at " + Addresses.format(engine)
                                + "; start 'throng engine --link' with that address first");
    }
}
