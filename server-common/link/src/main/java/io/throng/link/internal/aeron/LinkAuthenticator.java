package io.throng.link.internal.aeron;

import io.aeron.FragmentAssembler;
import io.aeron.Image;
import io.aeron.Subscription;
import io.aeron.exceptions.AeronException;
import io.aeron.logbuffer.FragmentHandler;
import io.aeron.logbuffer.FrameDescriptor;
import io.aeron.logbuffer.Header;
import io.throng.base.internal.text.Addresses;
import io.throng.base.internal.text.SetupException;
import io.throng.link.internal.aeron.ClusterSecret.Claim;
import io.throng.link.internal.sbe.HelloDecoder;
import io.throng.link.internal.sbe.MessageHeaderDecoder;
import java.net.InetSocketAddress;
import java.util.ArrayDeque;
import java.util.EnumMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Queue;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Lets through only the Aeron sessions whose first fragment is a hello that proves the cluster's secret. The rest are
 * rejected, which frees their logs, and their fragments are not even assembled. The polling thread only.
 */
final class LinkAuthenticator {
    private static final Logger LOG = LoggerFactory.getLogger(LinkAuthenticator.class);
    private static final long SWEEP_NS = 500_000_000;
    private static final long HELLO_LIMIT_NS = 5_000_000_000L;
    private static final long LOG_EVERY_NS = 10_000_000_000L;

    interface Handler {
        /** {@code replyTo} is null over IPC. */
        void onProved(long gatewayId, boolean isEngine, @Nullable InetSocketAddress replyTo, int replyStream);

        void onMessage(DirectBuffer buffer, int offset, int length);

        void onRefused();
    }

    private static final class Session {
        final Image image;
        final long firstSeenNs;
        boolean isProved;

        @Nullable
        Refusal refusal;

        Session(Image image, long firstSeenNs) {
            this.image = image;
            this.firstSeenNs = firstSeenNs;
        }
    }

    private final Subscription subscription;
    private final @Nullable ClusterSecret secret;
    private final Handler handler;
    private final FragmentHandler onFragment = this::onFragment;
    private final FragmentAssembler assembler;
    private final IdentityHashMap<Image, Session> sessions = new IdentityHashMap<>();
    private final Queue<Session> toReject = new ArrayDeque<>();
    private final Map<Refusal, Long> loggedNs = new EnumMap<>(Refusal.class);
    private long nowNs;
    private long sweptNs;
    private long refused;

    /** When the engine last had no room to read. Time before then does not count against a session's deadline for its hello. */
    private long readingSinceNs;

    /** There is no {@code secret} over IPC, where the folder's permissions say who may write. */
    LinkAuthenticator(Subscription subscription, @Nullable ClusterSecret secret, Handler handler, long nowNs) {
        this.subscription = subscription;
        this.secret = secret;
        this.handler = handler;
        assembler =
                new FragmentAssembler((buffer, offset, length, header) -> handler.onMessage(buffer, offset, length));
        sweptNs = nowNs;
        readingSinceNs = nowNs;
    }

    void poll(int limit, long timeNs) {
        nowNs = timeNs;
        readingSinceNs = limit == 0 ? nowNs : readingSinceNs;
        subscription.poll(onFragment, limit);
        if (nowNs - sweptNs >= SWEEP_NS) {
            sweptNs = nowNs;
            sweep();
        }
        // One at a time, since each waits for the driver and this thread also offers the ticks.
        Session next = toReject.poll();
        if (next != null && !next.image.isClosed()) {
            try {
                next.image.reject(String.valueOf(next.refusal));
            } catch (AeronException e) {
                LOG.debug("A refused session had already gone: {}", e.toString());
            }
        }
    }

    private void onFragment(DirectBuffer buffer, int offset, int length, Header header) {
        Session session = sessionOf((Image) header.context());
        if (session.isProved) {
            assembler.onFragment(buffer, offset, length, header);
        } else if (session.refusal == null) {
            boolean isWhole = (header.flags() & FrameDescriptor.UNFRAGMENTED) == FrameDescriptor.UNFRAGMENTED;
            Refusal refusal =
                    isWhole ? checkHello(session, new UnsafeBuffer(buffer, offset, length)) : Refusal.NO_HELLO;
            if (refusal != null) {
                refuse(session, refusal);
            }
        }
    }

    private @Nullable Refusal checkHello(Session session, DirectBuffer message) {
        var header = new MessageHeaderDecoder();
        if (message.capacity() < MessageHeaderDecoder.ENCODED_LENGTH
                || header.wrap(message, 0).templateId() != HelloDecoder.TEMPLATE_ID) {
            return Refusal.NO_HELLO;
        }
        if (header.version() != HelloDecoder.SCHEMA_VERSION) {
            return Refusal.WRONG_VERSION;
        }
        Claim claim;
        boolean isEngine;
        InetSocketAddress replyTo = null;
        try {
            var hello = new HelloDecoder().wrapAndApplyHeader(message, 0, header);
            isEngine = hello.fromEngine() == 1;
            claim = new Claim(session.image.sessionId(), hello.gatewayId(), hello.replyStream(), hello.replyEndpoint());
            if (secret != null) {
                byte[] proof = new byte[ClusterSecret.PROOF_BYTES];
                if (hello.proofLength() != proof.length) {
                    return Refusal.BAD_HELLO;
                }
                hello.getProof(proof, 0, proof.length);
                if (!secret.accepts(claim, proof)) {
                    return Refusal.WRONG_SECRET;
                }
                // The address is parsed only after the proof is checked, since parsing may look up a host name.
                replyTo = Addresses.parse(claim.replyEndpoint());
            }
        } catch (SetupException | IllegalStateException | IndexOutOfBoundsException e) {
            return Refusal.BAD_HELLO;
        }
        session.isProved = true;
        handler.onProved(claim.gatewayId(), isEngine, replyTo, claim.replyStream());
        return null;
    }

    private void sweep() {
        sessions.keySet().removeIf(image -> {
            boolean isGone = image.isClosed();
            if (isGone && subscription.imageBySessionId(image.sessionId()) == null) {
                assembler.freeSessionBuffer(image.sessionId());
            }
            return isGone;
        });
        subscription.forEachImage(image -> {
            Session session = sessionOf(image);
            if (!session.isProved
                    && session.refusal == null
                    && Math.min(nowNs - session.firstSeenNs, nowNs - readingSinceNs) > HELLO_LIMIT_NS) {
                refuse(session, Refusal.NO_HELLO);
            }
        });
    }

    private Session sessionOf(Image image) {
        Session session = sessions.get(image);
        if (session == null) {
            session = new Session(image, nowNs);
            sessions.put(image, session);
        }
        return session;
    }

    private void refuse(Session session, Refusal refusal) {
        session.refusal = refusal;
        toReject.add(session);
        refused++;
        handler.onRefused();
        Long lastNs = loggedNs.get(refusal);
        if (lastNs == null || nowNs - lastNs >= LOG_EVERY_NS) {
            loggedNs.put(refusal, nowNs);
            LOG.warn(
                    "Refused a link from {} ({} so far): {}",
                    session.image.sourceIdentity(),
                    refused,
                    refusal.explanation);
        }
    }
}
