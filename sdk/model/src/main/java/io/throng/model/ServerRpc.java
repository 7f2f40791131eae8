package io.throng.model;

import io.throng.model.internal.types.RpcDescription;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A call from a client to the server. It runs exactly once, in order with that client's other calls, or the connection
 * ends with a reason. Only the actor's authoritative client may call it, unless declared otherwise. Called on the
 * server, it runs at once.
 */
public final class ServerRpc<T> extends Rpc<T> {
    private final BiConsumer<T, Optional<Connection>> handler;

    ServerRpc(MorpheusActor actor, String name, Class<T> argument, BiConsumer<T, Optional<Connection>> handler) {
        super(actor, name, RpcDescription.Kind.SERVER, argument);
        this.handler = handler;
    }

    /** Lets any client call it. */
    public ServerRpc<T> anyClient() {
        actor.checkDeclaring(name);
        anyClient = true;
        return this;
    }

    @Override
    void handle(T argument, @Nullable Connection caller) {
        handler.accept(argument, Optional.ofNullable(caller));
    }
}
