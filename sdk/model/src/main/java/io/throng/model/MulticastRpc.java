package io.throng.model;

import io.throng.model.internal.types.RpcDescription;
import java.util.function.Consumer;

/**
 * A call from the server to every client that holds the actor in the foreground. It survives packet loss, but not its
 * gateway having to resynchronise, so it runs at most once. It does not run on the server.
 */
public final class MulticastRpc<T> extends Rpc<MulticastRpc<T>, T> {
    MulticastRpc(MorpheusActor actor, String name, Class<T> argument, Consumer<T> handler) {
        super(actor, name, RpcDescription.Kind.MULTICAST, RpcDescription.Callers.NO_CLIENT, argument, handler);
    }

    /** Lets the actor's authoritative client call it too, by way of the server. It then runs on the caller as well. */
    public MulticastRpc<T> fromAuthority() {
        return calledBy(RpcDescription.Callers.AUTHORITY);
    }

    /** Sends it to every client, at whatever level it holds the actor. It is still encoded only once. */
    public MulticastRpc<T> toEveryone() {
        kind = RpcDescription.Kind.BROADCAST;
        return declared();
    }
}
