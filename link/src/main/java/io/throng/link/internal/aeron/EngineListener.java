package io.throng.link.internal.aeron;

import io.aeron.Aeron;
import io.aeron.ExclusivePublication;
import io.aeron.FragmentAssembler;
import io.aeron.Subscription;
import io.aeron.exceptions.AeronException;
import io.aeron.logbuffer.Header;
import io.throng.link.internal.batch.Outlet;
import io.throng.link.internal.sbe.HelloDecoder;
import io.throng.link.internal.sbe.MessageHeaderDecoder;
import io.throng.model.internal.settings.Addresses;
import io.throng.model.internal.settings.SetupException;
import java.util.ArrayList;
import java.util.List;
import org.agrona.CloseHelper;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The engine's end of the link. One thread polls it; the outlets that it hands out may be used by another. */
public final class EngineListener implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(EngineListener.class);

    /** Takes what gateways send. */
    public interface Handler {
        void onGateway(long gatewayId, Outlet outlet);

        /** The buffer is reused once this returns. */
        void onMessage(DirectBuffer buffer, int offset, int length);
    }

    private final @Nullable Driver driver;
    private final Aeron aeron;
    private final Subscription subscription;
    private final boolean isUdp;
    private final Handler handler;
    private final FragmentAssembler assembler = new FragmentAssembler(this::onMessage);
    private final MessageHeaderDecoder header = new MessageHeaderDecoder();
    private final HelloDecoder hello = new HelloDecoder();
    private final List<Downlink> downlinks = new ArrayList<>();

    public EngineListener(LinkSettings settings, Handler handler) {
        this.handler = handler;
        isUdp = settings.udp() != null;
        if (settings.externalDriver() && !Driver.isRunning(settings.directory())) {
            throw new SetupException(
                    "no media driver runs in " + settings.directory() + "; start it, or leave out --external-driver");
        }
        driver = settings.externalDriver() ? null : Driver.launch(settings);
        Aeron client = null;
        try {
            client = Driver.connect(settings);
            aeron = client;
            subscription = aeron.addSubscription(
                    LinkSettings.channel(settings.udp(), LinkSettings.UPLINK_TERM_BYTES), LinkSettings.UPLINK_STREAM);
        } catch (AeronException e) {
            CloseHelper.quietCloseAll(client, driver);
            throw new SetupException(
                    settings.udp() == null
                            ? "cannot open the engine link: " + GatewayDialer.firstLine(e)
                            : "cannot listen for gateways on " + Addresses.format(settings.udp())
                                    + ": the port is in use or the address is not this machine's; choose another --link",
                    e);
        }
    }

    /** Hands over at most {@code limit} messages. The rest wait in Aeron. */
    public void poll(int limit) {
        if (aeron.isClosed()) {
            throw new IllegalStateException("the engine lost its media driver, which happens after a pause of 10 s");
        }
        downlinks.removeIf(Downlink::maintain);
        subscription.poll(assembler, limit);
    }

    @Override
    public void close() {
        CloseHelper.quietCloseAll(aeron, driver);
    }

    private void onMessage(DirectBuffer buffer, int offset, int length, Header unused) {
        if (length < MessageHeaderDecoder.ENCODED_LENGTH
                || header.wrap(buffer, offset).templateId() != HelloDecoder.TEMPLATE_ID) {
            handler.onMessage(buffer, offset, length);
            return;
        }
        try {
            hello.wrapAndApplyHeader(new UnsafeBuffer(buffer, offset, length), 0, header);
            String endpoint = hello.replyEndpoint();
            String channel =
                    LinkSettings.channel(isUdp ? Addresses.parse(endpoint) : null, LinkSettings.DOWNLINK_TERM_BYTES);
            var downlink = new Downlink(aeron.asyncAddExclusivePublication(channel, hello.replyStream()));
            downlinks.add(downlink);
            handler.onGateway(hello.gatewayId(), downlink);
            LOG.info("Gateway {} has linked", Long.toHexString(hello.gatewayId()));
        } catch (SetupException | IllegalStateException | IndexOutOfBoundsException e) {
            LOG.warn("Ignored a malformed hello from a gateway");
        }
    }

    /** Takes nothing until the driver has made its publication. The polling thread does all that might block. */
    private final class Downlink implements Outlet {
        private final long registration;
        private volatile @Nullable ExclusivePublication publication;
        private volatile boolean closed;

        Downlink(long registration) {
            this.registration = registration;
        }

        @Override
        public boolean offer(DirectBuffer buffer, int offset, int length) {
            ExclusivePublication ready = publication;
            return ready != null && GatewayDialer.offer(ready, buffer, offset, length);
        }

        @Override
        public void close() {
            closed = true;
        }

        /** Returns true when it is finished with. */
        boolean maintain() {
            try {
                if (publication == null) {
                    publication = aeron.getExclusivePublication(registration);
                } else if (closed) {
                    CloseHelper.quietClose(publication);
                    return true;
                }
                return false;
            } catch (AeronException e) {
                LOG.error("Cannot answer a gateway: {}", GatewayDialer.firstLine(e));
                return true;
            }
        }
    }
}
