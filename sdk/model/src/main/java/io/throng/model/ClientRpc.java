package io.throng.model;

import io.throng.model.internal.types.RpcDescription;
import io.throng.model.internal.values.ValueCodec;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * A call from the server to the actor's authoritative client, or else to its owning connection. It runs exactly once,
 * in order with the other calls to that client, or the connection ends with a reason.
 */
public final class ClientRpc<T> extends Rpc<ClientRpc<T>, T> {
    ClientRpc(MorpheusActor actor, String name, Supplier<ValueCodec<T>> argument, Consumer<T> handler) {
        super(actor, name, RpcDescription.Kind.CLIENT, RpcDescription.Callers.NO_CLIENT, argument, handler);
    }

    /** Lets any client call this RPC too. The server relays the call. */
    public ClientRpc<T> anyClient() {
        return calledBy(RpcDescription.Callers.ANY_CLIENT);
    }
}
