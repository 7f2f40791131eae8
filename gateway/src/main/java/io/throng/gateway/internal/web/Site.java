package io.throng.gateway.internal.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.QueryStringDecoder;
import io.netty.util.AttributeKey;
import io.throng.base.internal.text.Addresses;
import io.throng.model.Admission;
import io.throng.protocol.internal.seal.Identity;
import io.throng.protocol.internal.seal.TokenKey;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.List;
import java.util.function.Supplier;

/**
 * Answers HTTP requests for the viewer's files and for guest tokens. A WebSocket upgrade from an allowed origin is passed down the
 * pipeline.
 */
@ChannelHandler.Sharable
final class Site extends SimpleChannelInboundHandler<FullHttpRequest> {
    static final String PLAY = "/play";

    /** The viewer loads nothing from elsewhere, but may show the page of whichever admin port its user names in a frame. */
    private static final String POLICY = "default-src 'self'; frame-src http: https:; frame-ancestors 'none'";

    /** A connection gets one answer. Further requests on it would have answers pile up for a peer that does not read. */
    private static final AttributeKey<Boolean> IS_ANSWERED = AttributeKey.valueOf(Site.class, "isAnswered");

    private static final int MAX_NAME_CHARS = 24;
    private static final int TOKEN_SECONDS = 60;

    private final InetSocketAddress listen;
    private final WebSettings settings;
    private final Supplier<TokenKey> key;
    private final Supplier<String> world;
    private final SecureRandom random = new SecureRandom();

    Site(InetSocketAddress listen, WebSettings settings, Supplier<TokenKey> key, Supplier<String> world) {
        this.world = world;
        this.listen = listen;
        this.settings = settings;
        this.key = key;
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, FullHttpRequest request) throws IOException {
        if (context.channel().attr(IS_ANSWERED).setIfAbsent(true) != null) {
            return;
        }
        var uri = new QueryStringDecoder(request.uri());
        String path = uri.rawPath();
        Addressed addressed = Addressed.of(request.headers(), settings.tls() != null);
        String origin = request.headers().get(HttpHeaderNames.ORIGIN);
        FullHttpResponse response;
        if (!request.decoderResult().isSuccess()) {
            response = text(HttpResponseStatus.BAD_REQUEST, "This is not an HTTP request.");
        } else if (origin != null && !isAllowed(origin, addressed)) {
            response = text(
                    HttpResponseStatus.FORBIDDEN,
                    "This page's origin is not allowed; add it with --origin. A proxy has to pass on the Host header, with its port.");
        } else if (request.uri().equals(PLAY)) {
            context.pipeline().remove(this);
            context.fireChannelRead(request.retain());
            return;
        } else if (path.equals("/guest") && request.method().equals(HttpMethod.POST)) {
            response = guest(
                    origin == null ? addressed.host() : addressed.withPort(origin),
                    ByteBufUtil.getBytes(request.content()),
                    uri.parameters().getOrDefault("name", List.of("")).get(0),
                    uri.parameters().containsKey("spectate"));
        } else if (settings.routes().containsKey(path) && request.method().equals(HttpMethod.POST)) {
            WebRoute.Answer answer = requireNonNull(settings.routes().get(path))
                    .answer(
                            request.headers().get(HttpHeaderNames.AUTHORIZATION, ""),
                            ByteBufUtil.getBytes(request.content()));
            response = text(HttpResponseStatus.valueOf(answer.status()), answer.text());
        } else if (request.method().equals(HttpMethod.GET)) {
            response = file(path.equals("/") ? "/viewer/index.html" : path);
        } else {
            response = text(HttpResponseStatus.METHOD_NOT_ALLOWED, "Use GET, or POST for /guest.");
        }
        if (origin != null && isAllowed(origin, addressed)) {
            response.headers().set(HttpHeaderNames.ACCESS_CONTROL_ALLOW_ORIGIN, origin);
        }
        var unused = context.writeAndFlush(response).addListener(ChannelFutureListener.CLOSE);
    }

    private boolean isAllowed(String origin, Addressed addressed) {
        return addressed.isOrigin(origin) || settings.origins().stream().anyMatch(origin::equalsIgnoreCase);
    }

    /** Mints a guest token. Only the secret authorises that: a proxy on this machine would make every request's address look local. */
    private FullHttpResponse guest(String host, byte[] body, String name, boolean asksToSpectate) {
        String secret = settings.guestSecret();
        if (secret != null && !MessageDigest.isEqual(body, secret.getBytes(UTF_8))) {
            return text(
                    HttpResponseStatus.FORBIDDEN,
                    "Open the address that the server printed as it started, or use a token, or start it with --guests.");
        }
        if (name.length() > MAX_NAME_CHARS || name.chars().anyMatch(Character::isISOControl)) {
            return text(
                    HttpResponseStatus.BAD_REQUEST,
                    "A name has up to " + MAX_NAME_CHARS + " characters, and no control character.");
        }
        var player = new Identity(
                "guest-" + (name.isEmpty() ? Integer.toString(random.nextInt(100_000_000, 1_000_000_000)) : name),
                asksToSpectate ? Admission.ASKS_TO_SPECTATE : "",
                world.get());
        List<String> gateways = List.of(host.matches("[\\w.:\\[\\]-]{1,200}:\\d+") ? host : Addresses.format(listen));
        String token = key.get()
                .mint(player, gateways, System.currentTimeMillis() / 1000 + TOKEN_SECONDS, random)
                .encode();
        return respond(HttpResponseStatus.OK, "application/json", ("{\"token\":\"" + token + "\"}").getBytes(UTF_8));
    }

    private FullHttpResponse file(String path) throws IOException {
        WebFile file = WebFile.read(settings.root(), path);
        return file == null
                ? text(HttpResponseStatus.NOT_FOUND, "There is no such file.")
                : respond(HttpResponseStatus.OK, file.type(), file.body());
    }

    private static FullHttpResponse text(HttpResponseStatus status, String message) {
        return respond(status, "text/plain", message.getBytes(UTF_8));
    }

    private static FullHttpResponse respond(HttpResponseStatus status, String type, byte[] body) {
        var response = new DefaultFullHttpResponse(HttpVersion.HTTP_1_1, status, Unpooled.wrappedBuffer(body));
        response.headers()
                .set(HttpHeaderNames.CONTENT_TYPE, type + "; charset=utf-8")
                .set(HttpHeaderNames.CONTENT_LENGTH, body.length)
                .set(HttpHeaderNames.CONNECTION, "close")
                .set(HttpHeaderNames.CACHE_CONTROL, "no-store")
                .set(HttpHeaderNames.CONTENT_SECURITY_POLICY, POLICY)
                .set("x-content-type-options", "nosniff");
        return response;
    }
}
