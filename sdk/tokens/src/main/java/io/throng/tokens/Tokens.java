package io.throng.tokens;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.throng.base.internal.text.Addresses;
import io.throng.base.internal.text.Check;
import io.throng.model.internal.settings.WorldLimits;
import io.throng.protocol.internal.seal.Datagrams;
import io.throng.protocol.internal.seal.Identity;
import io.throng.protocol.internal.seal.TokenKey;
import io.throng.tokens.internal.KeyText;
import io.throng.tokens.internal.KeyWatch;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Supplier;

/**
 * Mints connect tokens, in a game's backend. Each {@code for} or {@code with} method returns a changed copy. Instances
 * are thread-safe.
 *
 * <pre>{@code
 * Tokens tokens = Tokens.fromKeyFile(Path.of("token.key")).forGateways("play.example.com:7470");
 * String token = tokens.mint("ada", "");
 * }</pre>
 */
public final class Tokens {
    private static final SecureRandom RANDOM = new SecureRandom();

    private final Supplier<TokenKey> key;
    private final String world;
    private final List<String> gateways;
    private final Duration life;

    private Tokens(Supplier<TokenKey> key, String world, List<String> gateways, Duration life) {
        this.key = key;
        this.world = world;
        this.gateways = gateways;
        this.life = life;
    }

    /**
     * Mints with the first key of the gateways' key file, and follows that file when its keys are rotated.
     *
     * @throws IllegalArgumentException if the file cannot be read, is open to other users or holds no key
     */
    public static Tokens fromKeyFile(Path file) {
        var keys = new KeyWatch(file);
        return of(() -> {
            keys.refresh();
            return keys.get();
        });
    }

    /**
     * Mints with a key from elsewhere, such as a store of secrets: the text of a key file, or its first line.
     *
     * @throws IllegalArgumentException if the text is not a key
     */
    public static Tokens fromKey(String text) {
        var key = new TokenKey(KeyText.parse(text, "the text"));
        return of(() -> key);
    }

    /** Sets the world that tokens are valid for: the engine's {@code --world}. The default is {@code default}. */
    public Tokens forWorld(String name) {
        WorldLimits.checkName(name);
        return new Tokens(key, name, gateways, life);
    }

    /** Sets where players connect: 1 to 16 addresses as {@code host:port}, with an IPv6 host in brackets. */
    public Tokens forGateways(String... addresses) {
        Check.range("the number of gateways", addresses.length, 1, Datagrams.MAX_GATEWAYS);
        for (String address : addresses) {
            Check.range("the length of a gateway's address", address.getBytes(UTF_8).length, 1, 100);
            // Only the client has to be able to resolve the host.
            Check.range("the port of a gateway", Addresses.unresolved(address).getPort(), 1, 65_535);
        }
        return new Tokens(key, world, List.of(addresses), life);
    }

    /**
     * Sets how long a token can be used to connect: from a second to a day, and 5 minutes by default. A connection
     * continues after its token expires.
     */
    public Tokens withLife(Duration next) {
        Check.range("a token's life in seconds", next.toSeconds(), 1, 86_400);
        return new Tokens(key, world, gateways, next);
    }

    /**
     * A token as URL-safe text. It is the player's password, so send it over TLS and keep it out of logs.
     *
     * @param playerId 1 to 128 bytes
     * @param playerData up to 512 bytes, which the game reads and the player can neither read nor change
     */
    public String mint(String playerId, String playerData) {
        if (gateways.isEmpty()) {
            throw new IllegalStateException("a token names where to connect; call forGateways() first");
        }
        long expiry = Instant.now().plus(life).getEpochSecond();
        return key.get()
                .mint(new Identity(playerId, playerData, world), gateways, expiry, RANDOM)
                .encode();
    }

    private static Tokens of(Supplier<TokenKey> key) {
        return new Tokens(key, WorldLimits.DEFAULT.name(), List.of(), Duration.ofMinutes(5));
    }
}
