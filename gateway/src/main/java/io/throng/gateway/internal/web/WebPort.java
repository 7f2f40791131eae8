package io.throng.gateway.internal.web;

import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.WriteBufferWaterMark;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.handler.codec.http.HttpObjectAggregator;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.codec.http.websocketx.WebSocketFrameAggregator;
import io.netty.handler.codec.http.websocketx.WebSocketServerProtocolConfig;
import io.netty.handler.codec.http.websocketx.WebSocketServerProtocolHandler;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.util.concurrent.DefaultThreadFactory;
import io.throng.gateway.internal.core.Gateway;
import io.throng.gateway.internal.core.GatewaySettings;
import io.throng.model.internal.limits.WorldLimits;
import io.throng.model.internal.settings.Addresses;
import io.throng.model.internal.settings.SetupException;
import java.net.InetSocketAddress;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/**
 * Listens on one thread of Netty's. What its sockets receive waits here for the gateway's thread, and each socket may
 * have only so much waiting.
 */
public final class WebPort implements AutoCloseable {
    private static final int MAX_REQUEST_BYTES = 4096;
    private static final int SPARE_CONNECTIONS = 256;
    private static final int EVENTS_PER_POLL = 4096;
    private static final WriteBufferWaterMark UNSENT_BYTES = new WriteBufferWaterMark(32 * 1024, 64 * 1024);

    /** A small one, so that a tab that wakes has little that is stale to read first. */
    private static final int SOCKET_BUFFER_BYTES = 128 * 1024;

    /** Something for the gateway's thread to do. */
    interface Event {
        void run(Gateway gateway, long nowNs);
    }

    private final Queue<Event> events = new ConcurrentLinkedQueue<>();
    private final AtomicInteger connections = new AtomicInteger();
    private final EventLoopGroup thread;
    private volatile String world = WorldLimits.DEFAULT.name();

    public WebPort(InetSocketAddress listen, WebSettings web, GatewaySettings settings) {
        SslContext tls = loadCertificate(web);

        var site = new Site(listen, web, settings.key(), () -> world);
        thread = new MultiThreadIoEventLoopGroup(1, new DefaultThreadFactory("web", true), NioIoHandler.newFactory());
        ChannelFuture bound = new ServerBootstrap()
                .group(thread)
                .channel(NioServerSocketChannel.class)
                .childOption(ChannelOption.TCP_NODELAY, true)
                .childOption(ChannelOption.SO_SNDBUF, SOCKET_BUFFER_BYTES)
                .childOption(ChannelOption.WRITE_BUFFER_WATER_MARK, UNSENT_BYTES)
                .childHandler(new ChannelInitializer<Channel>() {
                    @Override
                    protected void initChannel(Channel channel) {
                        accept(channel, tls, site, settings.maxClients() + SPARE_CONNECTIONS);
                    }
                })
                .bind(listen)
                .awaitUninterruptibly();
        if (!bound.isSuccess()) {
            close();
            throw new SetupException(
                    "cannot listen on TCP " + Addresses.format(listen) + " ("
                            + bound.cause().getMessage() + "); stop what is using it, or choose another address",
                    bound.cause());
        }
    }

    /** The gateway's thread. */
    public void feed(Gateway gateway, long nowNs) {
        if (!world.equals(gateway.worldName())) {
            world = gateway.worldName();
        }
        for (int count = 0; count < EVENTS_PER_POLL && !events.isEmpty(); count++) {
            events.remove().run(gateway, nowNs);
        }
    }

    @Override
    public void close() {
        thread.shutdownGracefully(0, 1, TimeUnit.SECONDS).awaitUninterruptibly();
    }

    private void accept(Channel channel, @Nullable SslContext tls, Site site, int maxConnections) {
        var unused = channel.closeFuture().addListener(closed -> connections.decrementAndGet());
        if (connections.incrementAndGet() > maxConnections) {
            unused = channel.close();
            return;
        }
        if (tls != null) {
            channel.pipeline().addLast(tls.newHandler(channel.alloc()));
        }
        channel.pipeline()
                .addLast(
                        new HttpServerCodec(),
                        new HttpObjectAggregator(MAX_REQUEST_BYTES),
                        site,
                        new WebSocketServerProtocolHandler(WebSocketServerProtocolConfig.newBuilder()
                                .websocketPath(Site.PLAY)
                                .maxFramePayloadLength(Socket.MAX_MESSAGE_BYTES)
                                .build()),
                        new WebSocketFrameAggregator(Socket.MAX_MESSAGE_BYTES),
                        new Socket(channel, events));
    }

    private static @Nullable SslContext loadCertificate(WebSettings web) {
        if (web.certificate() == null || web.privateKey() == null) {
            return null;
        }
        try {
            return SslContextBuilder.forServer(
                            web.certificate().toFile(), web.privateKey().toFile())
                    .build();
        } catch (SSLException | IllegalArgumentException e) {
            throw new SetupException(
                    "cannot use --tls-cert and --tls-key (" + e.getMessage()
                            + "); give PEM files, the key unencrypted and in PKCS #8",
                    e);
        }
    }
}
