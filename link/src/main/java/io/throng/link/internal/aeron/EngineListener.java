package io.throng.link.internal.aeron;

import io.aeron.Aeron;
import io.aeron.ExclusivePublication;
import io.aeron.Subscription;
import io.aeron.exceptions.AeronException;
import io.throng.link.internal.batch.Outlet;
import io.throng.model.internal.settings.Addresses;
import io.throng.model.internal.settings.SetupException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.agrona.CloseHelper;
import org.agrona.DirectBuffer;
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

        /** A session did not prove the cluster's secret. */
        void onRefused();
    }

    private final @Nullable Driver driver;
    private final Aeron aeron;
    private final Path directory;
    private final Gate gate;
    private final Handler handler;
    private final List<Downlink> downlinks = new ArrayList<>();

    public EngineListener(LinkSettings settings, Handler handler) {
        this.handler = handler;
        directory = settings.directory();
        if (settings.externalDriver() && !Driver.isRunning(settings.directory())) {
            throw new SetupException(
                    "no media driver runs in " + settings.directory() + "; start it, or leave out --external-driver");
        }
        driver = settings.externalDriver() ? null : Driver.launch(settings);
        Aeron client = null;
        try {
            client = Driver.connect(settings);
            aeron = client;
            Subscription subscription = aeron.addSubscription(
                    LinkSettings.channel(settings.udp(), LinkSettings.UPLINK_TERM_BYTES), LinkSettings.UPLINK_STREAM);
            gate = new Gate(subscription, settings.secret(), new Arrivals(), System.nanoTime());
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
        gate.poll(limit, System.nanoTime());
    }

    @Override
    public void close() {
        CloseHelper.quietCloseAll(aeron, driver);
    }

    private final class Arrivals implements Gate.Handler {
        @Override
        public void onProved(long gatewayId, @Nullable InetSocketAddress replyTo, int replyStream) {
            String channel = LinkSettings.channel(
                    replyTo, replyTo == null ? Driver.downlinkTermBytes(directory) : LinkSettings.DOWNLINK_TERM_BYTES);
            var downlink = new Downlink(aeron.asyncAddExclusivePublication(channel, replyStream));
            downlinks.add(downlink);
            handler.onGateway(gatewayId, downlink);
            LOG.info(
                    "Gateway {} has linked from {}",
                    Long.toHexString(gatewayId),
                    replyTo == null ? "this machine" : replyTo.getHostString());
        }

        @Override
        public void onMessage(DirectBuffer buffer, int offset, int length) {
            handler.onMessage(buffer, offset, length);
        }

        @Override
        public void onRefused() {
            handler.onRefused();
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
