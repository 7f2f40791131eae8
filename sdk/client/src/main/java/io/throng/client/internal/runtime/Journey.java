package io.throng.client.internal.runtime;

import io.throng.client.Disconnect;
import io.throng.client.internal.link.ClientLink;
import io.throng.model.DisconnectReason;
import io.throng.model.World;
import io.throng.protocol.internal.seal.ConnectToken;
import java.io.UncheckedIOException;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One attempt to join another world, while the client goes on playing in its present one. */
final class Journey {
    private volatile @Nullable Route route;
    private @Nullable Disconnect failure;
    private boolean isAbandoned;

    /**
     * @param present knows how to reach other worlds
     * @param dial makes the link to the other world
     */
    Journey(String tokenText, World world, Transport present, BiFunction<ConnectToken, Transport, ClientLink> dial) {
        ConnectToken token;
        try {
            token = ConnectToken.parse(tokenText);
        } catch (IllegalArgumentException e) {
            failure = new Disconnect(DisconnectReason.BAD_TOKEN, String.valueOf(e.getMessage()));
            return;
        }
        world.offload(() -> present.locate(token), open -> start(token, open, dial), this::fail);
    }

    /** Null until the other world's gateways have been found. Any thread may call this. */
    @Nullable
    Route route() {
        return route;
    }

    /** Why the client cannot get in, once that is known. */
    @Nullable
    Disconnect failure() {
        Route dialled = route;
        return dialled == null ? failure : dialled.link().disconnect();
    }

    void abandon(long nowNs) {
        isAbandoned = true;
        Route dialled = route;
        if (dialled != null) {
            dialled.link().leave(nowNs);
            dialled.transport().close();
        }
    }

    private void start(
            ConnectToken token, Supplier<Transport> open, BiFunction<ConnectToken, Transport, ClientLink> dial) {
        try {
            if (!isAbandoned) {
                Transport transport = open.get();
                route = new Route(dial.apply(token, transport), transport);
            }
        } catch (UncheckedIOException e) {
            fail(e);
        }
    }

    private void fail(Throwable cause) {
        failure = new Disconnect(DisconnectReason.NO_ANSWER, String.valueOf(cause.getMessage()));
    }
}
