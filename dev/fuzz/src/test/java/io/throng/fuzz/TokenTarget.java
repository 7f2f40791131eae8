package io.throng.fuzz;

import static io.throng.fuzz.Oracle.check;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.throng.base.internal.text.Addresses;
import java.util.Base64;
import java.util.List;
import java.util.function.Consumer;

/** A connect token, as a client and a gateway read it. Each input is tried as the text, and as what the text encodes. */
final class TokenTarget implements Target {
    private final Seals seals = new Seals();

    @Override
    public List<byte[]> seeds() {
        String token = Seals.token("player");
        check(seals.playerOf(Seals.request(token)).isPresent(), "the seed is refused");
        return List.of(
                token.getBytes(UTF_8),
                Seals.request(token).getBytes(UTF_8),
                Base64.getUrlDecoder().decode(token));
    }

    @Override
    public Consumer<byte[]> prepare() {
        return input -> {
            read(new String(input, UTF_8));
            read(Base64.getUrlEncoder().withoutPadding().encodeToString(input));
        };
    }

    private void read(String text) {
        for (String request : List.of(text, Seals.request(text))) {
            check(seals.playerOf(request).orElse("player").equals("player"), "a forged token was accepted");
        }
        try {
            Seals.gatewaysOf(text).forEach(Addresses::unresolved);
        } catch (IllegalArgumentException declared) {
            // Not a token.
        }
    }
}
