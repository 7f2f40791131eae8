package io.throng.admin.internal.http;

import io.netty.bootstrap.ServerBootstrap;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.DefaultHttpHeaders;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpMessage;
import io.netty.handler.codec.http.HttpObjectAggregator;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.util.concurrent.DefaultThreadFactory;
import io.throng.gateway.internal.web.TcpPort;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Accepts one HTTP request on each connection, and answers it on a pool's thread so that the I/O thread never blocks.
 */
public final class HttpPort implements AutoCloseable {
    private static final int MAX_CONNECTIONS = 256;
    private static final int CONNECTION_SECONDS = 40;

    /** A page of this port, which may hold the admin key, can load from and send to nowhere else. */
    private static final String POLICY = "default-src 'self'; form-action 'none'; base-uri 'none'";

    // Each request gets its own thread, so that requests which wait for a stalled engine never hold up a health check.
    private final ExecutorService threads = Executors.newCachedThreadPool(new DefaultThreadFactory("admin", true));

    private final TcpPort port = new TcpPort("admin-io", 1, MAX_CONNECTIONS);
    private final Router router;
    private final InetSocketAddress address;

    public HttpPort(InetSocketAddress listen, Router router) throws IOException {
        this.router = router;
        address = port.listen(listen, new ServerBootstrap(), this::accept);
    }

    public InetSocketAddress address() {
        return address;
    }

    @Override
    public void close() {
        port.close();
        threads.shutdownNow();
    }

    private void accept(Channel channel) {
        Runnable close = () -> {
            var unusedClosing = channel.close();
        };
        var deadline = channel.eventLoop().schedule(close, CONNECTION_SECONDS, TimeUnit.SECONDS);
        var unused = channel.closeFuture().addListener(closed -> deadline.cancel(false));
        var caller = new Caller();
        channel.pipeline()
                .addLast(
                        new HttpServerCodec(),
                        new HttpObjectAggregator(Body.MAX_BYTES) {
                            @Override
                            protected void handleOversizedMessage(ChannelHandlerContext context, HttpMessage head) {
                                caller.serve(channel, (HttpRequest) head, null);
                            }
                        },
                        caller);
    }

    private final class Caller extends SimpleChannelInboundHandler<FullHttpRequest> {
        private boolean hasAsked;

        @Override
        protected void channelRead0(ChannelHandlerContext context, FullHttpRequest request) {
            if (request.decoderResult().isSuccess()) {
                serve(context.channel(), request, ByteBufUtil.getBytes(request.content()));
            } else {
                var unused = context.close();
            }
        }

        /** The error affects only this connection. It is not logged, since anyone could fill the log that way. */
        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
            var unused = context.close();
        }

        void serve(Channel channel, HttpRequest head, byte @Nullable [] body) {
            if (hasAsked) {
                return;
            }
            hasAsked = true;
            port.setIdle(channel, false);
            threads.execute(() -> {
                FullHttpResponse response = respond(head, body);
                channel.eventLoop().execute(() -> {
                    port.setIdle(channel, true);
                    ChannelFuture written = channel.writeAndFlush(response);
                    // Closing on a caller that is still sending would reset the connection, and lose the answer.
                    if (body != null) {
                        var unused = written.addListener(ChannelFutureListener.CLOSE);
                    }
                });
            });
        }

        private FullHttpResponse respond(HttpRequest head, byte @Nullable [] body) {
            HttpHeaders headers = new DefaultHttpHeaders();
            Reply reply = router.answer(head, body, headers);
            var response = new DefaultFullHttpResponse(
                    HttpVersion.HTTP_1_1,
                    HttpResponseStatus.valueOf(reply.status()),
                    Unpooled.wrappedBuffer(reply.body()));
            response.headers()
                    .add(headers)
                    .set(HttpHeaderNames.CONTENT_TYPE, reply.contentType())
                    .set(HttpHeaderNames.CONTENT_LENGTH, reply.body().length)
                    .set(HttpHeaderNames.CONNECTION, "close")
                    .set(HttpHeaderNames.CACHE_CONTROL, "no-store")
                    .set(HttpHeaderNames.CONTENT_SECURITY_POLICY, POLICY)
                    .set("x-content-type-options", "nosniff");
            return response;
        }
    }
}
