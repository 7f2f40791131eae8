package io.throng.link.internal.aeron;

import io.aeron.Aeron;
import io.aeron.ExclusivePublication;
import io.aeron.Subscription;
import io.aeron.exceptions.AeronException;
import io.throng.base.internal.limits.Timeouts;
import io.throng.base.internal.text.Addresses;
import io.throng.base.internal.text.SetupException;
import io.throng.link.internal.aeron.Greeting.Hello;
import io.throng.link.internal.batch.Outlet;
import io.throng.link.internal.seal.Opener;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.agrona.CloseHelper;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/** One attempt to connect to the engine. It blocks, so it runs on a thread of its own. */
final class Dial {
    private static final long CONNECT_TIMEOUT_NS = 5_000_000_000L;

    /** While nothing answers, the engine's name is looked up again this often. */
    private static final long LOOK_UP_NS = 1_000_000_000L;

    private static final long POLL_NS = 2_000_000;

    /**
     * A connection. Its two directions share no state, so each may have a thread of its own.
     *
     * @param outlet leads to {@code uplink}
     * @param opener opens what {@code downlink} brings, and is null over IPC
     * @param isRefusedForBadSeal whether the engine has ended the link because a message did not open
     */
    record Streams(
            Aeron aeron,
            ExclusivePublication uplink,
            Outlet outlet,
            Subscription downlink,
            @Nullable Opener opener,
            BooleanSupplier isRefusedForBadSeal) {
        boolean isConnected() {
            return uplink.isConnected() && downlink.isConnected();
        }

        /** A sealed stream cannot go on after a gap, so over UDP there is no point in waiting for a downlink that has gone. */
        boolean hasEnded() {
            return aeron.isClosed() || (opener != null && downlink.hasNoImages());
        }

        /** Closes a connection that has failed. Over UDP the engine hears of it at once, and frees its logs. */
        void drop() {
            if (opener != null) {
                CloseHelper.quietClose(uplink::revoke);
            }
            CloseHelper.quietClose(aeron);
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
    private final Map<Long, Refusal> rejections = new ConcurrentHashMap<>();

    /** Null over IPC. */
    private @Nullable InetSocketAddress engine;

    Dial(LinkSettings settings, Caller caller, BooleanSupplier isWanted) {
        this.settings = settings;
        this.caller = caller;
        this.isWanted = isWanted;
    }

    Streams run() {
        engine = resolve();
        Aeron aeron = null;
        try {
            if (!Driver.isRunning(settings.driverDirectory())) {
                throw noEngine();
            }
            Driver.checkRoomForLink(settings);
            aeron = Driver.connect(
                    settings, frame -> rejections.put(frame.registrationId(), Refusal.of(frame.errorMessage())));
            return greet(aeron);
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

    private Streams greet(Aeron aeron) {
        int replyStream = (int) aeron.nextCorrelationId() | 1 << 30;
        var hello = new Hello(caller.id, caller.isEngine, replyStream, Greeting.newNonce(), Greeting.blank());
        if (engine != null) {
            return new UdpHandshake(this, aeron, engine, settings).run(hello, settings.uplinkStream());
        }
        Subscription downlink = aeron.addSubscription("aeron:ipc", replyStream);
        ExclusivePublication uplink = aeron.addExclusivePublication(
                Channels.ipc(TermLengths.NARROWEST_OVER_IPC.uplinkBytes()), settings.uplinkStream());
        sendHello(uplink, hello);
        awaitEngine(uplink, downlink::isConnected);
        return streams(aeron, uplink, new PublicationOutlet(uplink), downlink, null);
    }

    Streams streams(
            Aeron aeron, ExclusivePublication uplink, Outlet outlet, Subscription downlink, @Nullable Opener opener) {
        Long id = uplink.registrationId();
        return new Streams(aeron, uplink, outlet, downlink, opener, () -> rejections.get(id) == Refusal.BAD_SEAL);
    }

    /** Waits until an engine takes the hello, or its name has come to stand for another address. */
    void sendHello(ExclusivePublication publication, Hello hello) {
        var message = new UnsafeBuffer(hello.encode());
        var outlet = new PublicationOutlet(publication);
        long startNs = System.nanoTime();
        long lookedUpNs = startNs;
        while (!outlet.offer(message, 0, message.capacity())) {
            if (!keepsWaiting(publication, startNs, CONNECT_TIMEOUT_NS)) {
                throw noEngine();
            }
            if (System.nanoTime() - lookedUpNs > LOOK_UP_NS) {
                if (!Objects.equals(engine, resolve())) {
                    throw noEngine();
                }
                lookedUpNs = System.nanoTime();
            }
        }
    }

    /** Waits for the next step from an engine that has been sent a hello on this publication. */
    void awaitEngine(ExclusivePublication greeted, BooleanSupplier isDone) {
        long startNs = System.nanoTime();
        while (!isDone.getAsBoolean()) {
            // An engine in a long tick reads nothing, so wait longer for one that is connected. Each further dial would
            // make its driver hold another log buffer until the tick ended.
            if (!keepsWaiting(greeted, startNs, greeted.isConnected() ? Timeouts.SERVER_NS : CONNECT_TIMEOUT_NS)) {
                throw new Unanswered("the engine did not answer this " + caller.noun()
                        + "; see the engine's log, and check its free shared memory"
                        + (engine == null ? "" : " and that UDP port " + (engine.getPort() + 1) + " is open too"));
            }
        }
    }

    /** Pauses for a moment, and returns false if it is time to give up. */
    private boolean keepsWaiting(ExclusivePublication publication, long startNs, long patienceNs) {
        LockSupport.parkNanos(POLL_NS);
        Refusal refusal = rejections.get(publication.registrationId());
        if (refusal != null && refusal.isLasting()) {
            throw new SetupException("the engine refused this " + caller.noun() + ": " + refusal.explanation);
        }
        return refusal == null
                && isWanted.getAsBoolean()
                && !publication.isClosed()
                && System.nanoTime() - startNs <= patienceNs;
    }

    private Unanswered noEngine() {
        return new NoEngine(
                engine == null
                        ? "no engine is running in " + settings.driverDirectory()
                                + "; start 'throng engine', or name its --aeron-dir"
                        : "no engine answers at " + Addresses.format(engine)
                                + "; start 'throng engine --link' with that address");
    }
}
