package io.throng.host;

import io.throng.client.ThrongClient;
import io.throng.client.internal.runtime.ClientRuntime;
import io.throng.client.internal.runtime.KeepAlives;
import io.throng.engine.internal.core.EngineSettings;
import io.throng.host.internal.EmbeddedServer;
import io.throng.link.internal.jvm.AgronaAccess;
import io.throng.model.GameMode;
import io.throng.model.ServerWorld;
import io.throng.model.WorldSettings;
import io.throng.protocol.internal.seal.ConnectToken;
import io.throng.protocol.internal.seal.Identity;
import io.throng.protocol.internal.seal.TokenKey;
import java.net.InetSocketAddress;
import java.security.SecureRandom;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * An engine and a gateway on two threads of this process, for a player who plays alone or hosts for others. Local
 * players are ordinary clients that skip the socket, so a game is the same code as on a dedicated server. Any thread
 * may use a host.
 */
public final class ThrongHost implements AutoCloseable {
    static {
        AgronaAccess.open();
    }

    private static final Duration TOKEN_LIFE = Duration.ofMinutes(5);

    private final SecureRandom random = new SecureRandom();
    private final TokenKey key = TokenKey.generate(random);
    private final EmbeddedServer server;

    private ThrongHost(GameMode game, WorldSettings settings, @Nullable InetSocketAddress listen) {
        server = new EmbeddedServer(game, EngineSettings.of(settings, game), key, listen);
    }

    /**
     * Starts a world for local players only, without opening a socket. This returns once {@link GameMode#start} has
     * returned, and throws if that method threw.
     */
    public static ThrongHost start(GameMode game, WorldSettings settings) {
        return new ThrongHost(game, settings, null);
    }

    /** Starts a world that others can join too, over UDP. Port 0 takes any free port. */
    public static ThrongHost start(GameMode game, WorldSettings settings, InetSocketAddress listen) {
        if (listen.isUnresolved()) {
            throw new IllegalArgumentException("the host of " + listen + " does not resolve; check its spelling");
        }
        return new ThrongHost(game, settings, listen);
    }

    /** Connects a local player, to be polled like any client. Give it a new {@code game}, not the server's instance. */
    public ThrongClient join(String playerId, String playerData, GameMode game) {
        ConnectToken token = mint(playerId, playerData, "local:0");
        return server.connect(
                transport -> KeepAlives.watch(new ClientRuntime(token, game, transport, System::nanoTime, random)));
    }

    /** The address that the host listens on. It is empty if the host takes only local players. */
    public Optional<InetSocketAddress> address() {
        return server.address();
    }

    /**
     * A token for a remote player, good for five minutes.
     *
     * @param host the name or address by which that player reaches this machine
     */
    public String token(String playerId, String playerData, String host) {
        int port = address()
                .orElseThrow(
                        () -> new IllegalStateException("this host takes only local players; start it with an address"))
                .getPort();
        if (host.matches("([^:]*|\\[.*]):\\d+")) {
            throw new IllegalArgumentException("the host is '" + host + "'; leave the port off");
        }
        boolean needsBrackets = host.contains(":") && !host.startsWith("[");
        return mint(playerId, playerData, (needsBrackets ? "[" + host + "]" : host) + ":" + port)
                .encode();
    }

    /** Runs code on the server's thread, between ticks. The future fails if the code throws or the host has stopped. */
    public <T> CompletableFuture<T> onServer(Function<ServerWorld, T> code) {
        return server.ask(code::apply);
    }

    /**
     * Stops cleanly: every player leaves, every actor ends play, {@link GameMode#stop} runs, offloaded work gets up to 20 s to finish,
     * and the checkpoint is written.
     *
     * @throws IllegalStateException saying what was lost, if anything was. The host has stopped all the same.
     */
    @Override
    public void close() {
        server.close();
    }

    private ConnectToken mint(String playerId, String playerData, String gateway) {
        long expiry = Instant.now().plus(TOKEN_LIFE).getEpochSecond();
        return key.mint(new Identity(playerId, playerData), List.of(gateway), expiry, random);
    }
}
