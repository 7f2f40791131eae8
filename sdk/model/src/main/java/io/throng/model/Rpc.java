package io.throng.model;

import io.throng.model.internal.counters.Counter;
import io.throng.model.internal.hosting.ActorHost;
import io.throng.model.internal.messages.Messages;
import io.throng.model.internal.types.RpcDescription;
import io.throng.model.internal.values.Codecs;
import io.throng.model.internal.values.ValueCodec;
import org.jspecify.annotations.Nullable;

/** A remote procedure call on an actor, with one argument. Use a record to pass several values, or none. */
public abstract class Rpc<T> {
    final MorpheusActor actor;
    final String name;
    boolean anyClient;
    private final int index;
    private final RpcDescription.Kind kind;
    private final ValueCodec<T> codec;

    Rpc(MorpheusActor actor, String name, RpcDescription.Kind kind, Class<T> argument) {
        actor.checkDeclaring(name);
        this.actor = actor;
        this.name = name;
        this.kind = kind;
        try {
            codec = Codecs.of(argument);
        } catch (IllegalArgumentException e) {
            throw named(e.getMessage());
        }
        index = actor.rpcs.size();
        actor.rpcs.add(this);
    }

    /**
     * Sends the call.
     *
     * @throws IllegalArgumentException if the argument holds a null or a NaN, or is too large
     * @throws IllegalStateException if this side may not call it, or a client has too many calls unanswered
     */
    public final void call(T argument) {
        ActorHost host = actor.host();
        byte[] encoded;
        try {
            encoded = codec.encode(argument);
            if (encoded.length > Messages.MAX_ARGUMENT_BYTES) {
                throw new IllegalArgumentException("the argument takes " + encoded.length + " bytes, over the limit of "
                        + Messages.MAX_ARGUMENT_BYTES);
            }
        } catch (IllegalArgumentException e) {
            host.counters().add(Counter.CALLS_INVALID);
            throw named(e.getMessage());
        }
        host.call(index, encoded);
    }

    abstract void handle(T argument, @Nullable Connection caller);

    final Runnable handler(byte[] argument, @Nullable Connection caller) {
        T value = codec.decode(argument, actor.world());
        return () -> handle(value, caller);
    }

    final RpcDescription describe() {
        return new RpcDescription(name, kind, codec.shape(), anyClient);
    }

    private IllegalArgumentException named(@Nullable String problem) {
        return new IllegalArgumentException(actor + "." + name + ": " + problem);
    }
}
