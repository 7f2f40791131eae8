package io.throng.gateway.internal.web;

import io.throng.model.internal.settings.SetupException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * @param origins pages elsewhere that may connect, such as {@code https://play.example.com}
 * @param allowsGuests whether anyone who can reach the port gets a token; otherwise only a loopback port gives them
 * @param root a folder to serve the viewer from, in place of the copy in the jar
 */
public record WebSettings(
        @Nullable Path certificate,
        @Nullable Path privateKey,
        List<String> origins,
        boolean allowsGuests,
        @Nullable Path root) {

    public WebSettings {
        if ((certificate == null) != (privateKey == null)) {
            throw new SetupException("--tls-cert and --tls-key go together; give both, or neither");
        }
        for (String origin : origins) {
            if (!origin.matches("https?://[^/\\s]+")) {
                throw new SetupException("--origin is '" + origin
                        + "'; write a scheme, a host and any port, such as https://play.example.com");
            }
        }
    }
}
