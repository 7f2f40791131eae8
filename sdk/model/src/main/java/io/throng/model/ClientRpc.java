package io.throng.model;

import io.throng.model.internal.types.RpcDescription;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A call from the server to the actor's authoritative client. It runs exactly once, in order with the other calls to
 * that client, or the connection ends with a reason.
 */
public final class ClientRpc<T> extends Rpc<T> {
    private final Consumer<T> handler;

    ClientRpc(MorpheusActor actor, String name, Class<T> argument, Consumer<T> handler) {
        super(actor, name, RpcDescription.Kind.CLIENT, argument);
        this.handler = handler;
    }

    @Override
    void handle(T argument, @Nullable Connection caller) {
        handler.accept(argument);
    }
}
