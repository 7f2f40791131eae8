package io.throng.model;

import io.throng.model.internal.hosting.ServerHost;
import io.throng.model.internal.types.RpcDescription;
import io.throng.model.internal.values.ValueCodec;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A call from the server to every client that holds the actor in the foreground. Unless it is {@link #unreliable}, it runs exactly
 * once and in order on each, even if the client changes gateways or another engine takes over. After such a break, the client's present
 * foreground and viewpoint decide which of the missed calls are for it. A multicast does not run on the server.
 */
public final class MulticastRpc<T> extends Rpc<MulticastRpc<T>, T> {
    MulticastRpc(MorpheusActor actor, String name, Supplier<ValueCodec<T>> argument, Consumer<T> handler) {
        super(actor, name, RpcDescription.Kind.MULTICAST, RpcDescription.Callers.NO_CLIENT, argument, handler);
    }

    /** Lets the actor's authoritative client call it too, by way of the server. It then runs on the caller as well. */
    public MulticastRpc<T> fromAuthority() {
        return calledBy(RpcDescription.Callers.AUTHORITY);
    }

    /** Sends it to every client, at whatever level it holds the actor. It is still encoded only once. */
    public MulticastRpc<T> toEveryone() {
        return reach(RpcDescription.Kind.BROADCAST);
    }

    /** Sends an {@link #unreliable} multicast to the clients that hold the actor in the midground too, as their budgets allow. */
    public MulticastRpc<T> toMidground() {
        return reach(RpcDescription.Kind.MIDGROUND);
    }

    /**
     * Sends it to the clients whose viewpoint is within {@code metres} of where the actor is when it is called, at whatever level they
     * hold the actor. The actor needs a movement.
     */
    public MulticastRpc<T> within(double metres) {
        if (!(metres > 0 && Double.isFinite(metres))) {
            throw named("the radius is " + metres + " m; use a finite distance above 0");
        }
        MulticastRpc<T> self = reach(RpcDescription.Kind.RADIUS);
        radiusMetres = metres;
        return self;
    }

    /**
     * Sends it only to the group that it is {@link #addressTo addressed} to, at whatever level each member holds the actor. A
     * client's call is refused unless that client is a member.
     */
    public MulticastRpc<T> toGroup() {
        return reach(RpcDescription.Kind.GROUP);
    }

    /**
     * Server only: sets the group that receives this actor's calls from now on. Null removes the address.
     *
     * @return this, so that a call can follow. For one call only, use {@link #callTo}
     */
    public MulticastRpc<T> addressTo(@Nullable Group members) {
        if (kind != RpcDescription.Kind.GROUP) {
            throw new IllegalStateException(actor + "." + name + " is not for a group; declare it with toGroup()");
        }
        ServerHost host = actor.serverHost(name + ".addressTo");
        host.checkGroup(members);
        host.onStateChanged();
        group = members;
        return this;
    }

    /** Server only: sends one call to a group, and leaves the address as it was. */
    public void callTo(Group members, T argument) {
        Group before = group;
        addressTo(members);
        try {
            call(argument);
        } finally {
            group = before;
        }
    }

    private MulticastRpc<T> reach(RpcDescription.Kind whom) {
        if (kind != RpcDescription.Kind.MULTICAST && kind != whom) {
            throw named("keep one of toEveryone(), toMidground(), toGroup() and within()");
        }
        MulticastRpc<T> self = declared();
        kind = whom;
        return self;
    }
}
