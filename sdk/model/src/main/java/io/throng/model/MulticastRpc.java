package io.throng.model;

import io.throng.model.internal.types.RpcDescription;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A call from the server to every client that holds the actor in the foreground. It survives packet loss, but not its
 * gateway having to resynchronise, so it runs at most once. It does not run on the server.
 */
public final class MulticastRpc<T> extends Rpc<T> {
    private final Consumer<T> handler;

    MulticastRpc(MorpheusActor actor, String name, Class<T> argument, Consumer<T> handler) {
        super(actor, name, RpcDescription.Kind.MULTICAST, argument);
        this.handler = handler;
    }

    @Override
    void handle(T argument, @Nullable Connection caller) {
        handler.accept(argument);
    }
}
