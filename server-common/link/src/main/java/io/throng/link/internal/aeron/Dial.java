package io.throng.link.internal.aeron;

import io.aeron.Aeron;
import io.aeron.ExclusivePublication;
import io.aeron.Subscription;
import io.aeron.exceptions.AeronException;
import io.throng.base.internal.limits.Timeouts;
import io.throng.base.internal.text.Addresses;
import io.throng.base.internal.text.SetupException;
import io.throng.link.internal.sbe.HelloEncoder;
import io.throng.link.internal.sbe.MessageHeaderEncoder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.agrona.CloseHelper;
import org.agrona.ExpandableArrayBuffer;
import org.jspecify.annotations.Nullable;

/** One attempt to connect to the engine. It blocks, so it runs on a thread of its own. */
final class Dial {
    private static final long CONNECT_TIMEOUT_NS = 5_000_000_000L;

    record Streams(Aeron aeron, ExclusivePublication uplink, Subscription downlink) {
        boolean isConnected() {
            return uplink.isConnected() && downlink.isConnected();
        }
    }

    /** The engine is not there, or not yet. Any other failure is a {@link SetupException}. */
    static class Unanswered extends RuntimeException {
        private static final long serialVersionUID = 1L;

        Unanswered(String message) {
            super(message, null, false, false);
        }
    }

    /** There is no sign of an engine at all. */
    static final class NoEngine extends Unanswered {
        private static final long serialVersionUID = 1L;

        NoEngine(String message) {
            super(message);
        }
    }

    private final LinkSettings settings;
    private final Caller caller;
    private final BooleanSupplier isWanted;

    /** The reason for each publication that its receiver has rejected. */
    private final Map<Long, String> rejections = new ConcurrentHashMap<>();

    Dial(LinkSettings settings, Caller caller, BooleanSupplier isWanted) {
        this.settings = settings;
        this.caller = caller;
        this.isWanted = isWanted;
    }

    Streams run() {
        InetSocketAddress engine = resolve();
        Aeron aeron = null;
        try {
            if (!Driver.isRunning(settings.driverDirectory())) {
                throw noEngine(engine);
            }
            Driver.checkRoomForGateway(settings.driverDirectory());
            aeron = Driver.connect(settings, frame -> rejections.put(frame.registrationId(), frame.errorMessage()));
            return greet(aeron, engine);
        } catch (AeronException | IOException | UncheckedIOException e) {
            CloseHelper.quietClose(aeron);
            throw new Unanswered("cannot open the engine link (" + GatewayDialer.firstLine(e)
                    + "); check the engine, and the free space in " + settings.driverDirectory());
        } catch (RuntimeException e) {
            CloseHelper.quietClose(aeron);
            throw e;
        }
    }

    /** Resolves the engine's host name anew, since the engine may have moved to another address. Returns null over IPC. */
    private @Nullable InetSocketAddress resolve() {
        InetSocketAddress named = settings.udp();
        if (named == null) {
            return null;
        }
        var engine = new InetSocketAddress(named.getHostString(), named.getPort());
        if (engine.isUnresolved()) {
            throw new Unanswered(
                    "the engine's host, '" + named.getHostString() + "', does not resolve; check its spelling");
        }
        return engine.getAddress().isAnyLocalAddress()
                ? new InetSocketAddress(InetAddress.getLoopbackAddress(), engine.getPort())
                : engine;
    }

    private Streams greet(Aeron aeron, @Nullable InetSocketAddress engine) throws IOException {
        int replyStream = (int) aeron.nextCorrelationId() | 1 << 30;
        Subscription downlink = aeron.addSubscription(
                LinkSettings.channel(engine == null ? null : addressFacing(engine), LinkSettings.DOWNLINK_TERM_BYTES),
                replyStream);
        ExclusivePublication uplink = aeron.addExclusivePublication(
                LinkSettings.channel(engine, LinkSettings.UPLINK_TERM_BYTES), settings.uplinkStream());
        var claim = new ClusterSecret.Claim(
                uplink.sessionId(), caller.id, replyStream, engine == null ? "" : downlink.resolvedEndpoint());
        byte[] proof =
                settings.secret() == null ? new byte[0] : settings.secret().prove(claim);
        var message = new ExpandableArrayBuffer();
        var hello = new HelloEncoder()
                .wrapAndApplyHeader(message, 0, new MessageHeaderEncoder())
                .gatewayId(caller.id)
                .fromEngine((short) (caller.isEngine ? 1 : 0))
                .replyStream(replyStream)
                .replyEndpoint(claim.replyEndpoint())
                .putProof(proof, 0, proof.length);
        boolean greeted = false;
        for (long startNs = System.nanoTime(); isWanted.getAsBoolean(); LockSupport.parkNanos(2_000_000)) {
            greeted = greeted || GatewayDialer.offer(uplink, message, 0, hello.limit());
            if (greeted && downlink.isConnected()) {
                return new Streams(aeron, uplink, downlink);
            }
            String rejection = rejections.get(uplink.registrationId());
            if (rejection != null && !rejection.equals(Refusal.NO_HELLO.name())) {
                throw new SetupException(
                        "the engine refused this " + caller.noun() + ": " + Refusal.explain(rejection));
            }
            // An engine in a long tick reads nothing, so wait longer for one that is connected. Each further dial would
            // make its driver hold another log buffer until the tick ended.
            long patienceNs = greeted && uplink.isConnected() ? Timeouts.SERVER_NS : CONNECT_TIMEOUT_NS;
            if (rejection != null || aeron.isClosed() || System.nanoTime() - startNs > patienceNs) {
                break;
            }
        }
        throw greeted
                ? new Unanswered("the engine did not answer this " + caller.noun()
                        + "; see the engine's log, and check its free shared memory")
                : noEngine(engine);
    }

    /** Any free port on the interface that routes to the engine. Connecting a UDP socket sends nothing. */
    static InetSocketAddress addressFacing(InetSocketAddress engine) throws IOException {
        try (var probe = new DatagramSocket()) {
            probe.connect(engine);
            return new InetSocketAddress(probe.getLocalAddress(), 0);
        }
    }

    private Unanswered noEngine(@Nullable InetSocketAddress engine) {
        return new NoEngine(
                engine == null
                        ? "no engine is running in " + settings.driverDirectory()
                                + "; start 'throng engine', or name its --aeron-dir"
                        : "no engine answers at " + Addresses.format(engine)
                                + "; start 'throng engine --link' with that address");
    }
}
