package io.throng.model;

import io.throng.model.internal.types.RpcDescription;
import java.util.function.Consumer;

/**
 * A call from a client to the server. It runs exactly once, in order with that client's other calls, or the connection
 * ends with a reason. Only the actor's authoritative client or owning connection may call it, unless declared
 * otherwise. Called on the server, it runs at once.
 */
public final class ServerRpc<T> extends Rpc<ServerRpc<T>, T> {
    ServerRpc(MorpheusActor actor, String name, Class<T> argument, Consumer<T> handler) {
        super(actor, name, RpcDescription.Kind.SERVER, RpcDescription.Callers.AUTHORITY_OR_OWNER, argument, handler);
    }

    /** Lets any client call it. */
    public ServerRpc<T> anyClient() {
        return calledBy(RpcDescription.Callers.ANY_CLIENT);
    }
}
