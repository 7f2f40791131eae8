package io.throng.model;

import io.throng.model.internal.types.RpcDescription;
import io.throng.model.internal.values.ValueCodec;
import java.time.Duration;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * A call from a client to the server. It runs exactly once, in order with that client's other calls, unless the server
 * {@link #onRefused refuses} it or the connection ends. By default only the actor's authoritative client and its owning connection
 * may call it. When the server calls it, the handler runs at once.
 */
public final class ServerRpc<T> extends Rpc<ServerRpc<T>, T> {
    ServerRpc(MorpheusActor actor, String name, Supplier<ValueCodec<T>> argument, Consumer<T> handler) {
        super(actor, name, RpcDescription.Kind.SERVER, RpcDescription.Callers.AUTHORITY_OR_OWNER, argument, handler);
    }

    /** Lets any client call it. */
    public ServerRpc<T> anyClient() {
        return calledBy(RpcDescription.Callers.ANY_CLIENT);
    }

    /**
     * Has the server refuse a call whose {@link Networked#viewTime} is further back than this, or in the future. Without this
     * option the call runs, with its view time clamped to the last second.
     *
     * @param most up to a second
     */
    public ServerRpc<T> maxRewind(Duration most) {
        if (most.toMillis() < 1 || most.toMillis() > 1000) {
            throw named("the most to rewind is " + most.toMillis() + " ms; use 1 to 1000");
        }
        ServerRpc<T> self = declared();
        maxRewindSeconds = most.toMillis() / 1000.0;
        return self;
    }

    /**
     * Sends the call with an explicit view time. {@link #call(Object)} sends the time that the client's foreground shows, so use
     * this for a target at another level, and pass the time from {@code Crowd.shownTime}.
     */
    public void call(T argument, double viewTime) {
        if (!Double.isFinite(viewTime)) {
            throw named("the view time is " + viewTime);
        }
        send(argument, viewTime);
    }
}
