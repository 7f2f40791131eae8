package io.throng.model;

import static java.util.Objects.requireNonNull;

import io.throng.model.internal.values.Codecs;
import io.throng.model.internal.values.FixedPointCodecs;
import io.throng.model.internal.values.References;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;

/** What can declare properties and RPCs: a {@link MorpheusActor}, or one of its {@link Component components}. */
public abstract class Networked {
    Networked() {}

    /** The actor that this is, or is part of. */
    public abstract MorpheusActor actor();

    /** The name under which a member is replicated. A component puts its own name in front. */
    abstract String qualify(String name);

    /** Inside an RPC's handler, the player who made the call, as the server has verified. Empty if the server made it. */
    protected final Optional<Connection> caller() {
        return Optional.ofNullable(actor().caller);
    }

    /**
     * Server only. In a handler or a {@code vet} test of a client's call, returns the game time that the client was viewing,
     * clamped to the last second. Elsewhere it returns the present time. See {@link Movement#poseAt}.
     */
    protected final double viewTime() {
        return actor().serverHost("viewTime").viewTime();
    }

    protected final BooleanProperty booleanProperty(String name) {
        return new BooleanProperty(actor(), qualify(name));
    }

    /** Declares an integer from {@code min} to {@code max} inclusive. It takes only the bits that this range needs. */
    protected final IntProperty intProperty(String name, int min, int max) {
        return new IntProperty(actor(), qualify(name), min, max);
    }

    protected final FloatProperty floatProperty(String name) {
        return new FloatProperty(actor(), qualify(name));
    }

    protected final Property<Long> longProperty(String name) {
        return new Property<>(actor(), qualify(name), () -> Codecs.LONG, 0L);
    }

    protected final Property<Double> doubleProperty(String name) {
        return new Property<>(actor(), qualify(name), () -> Codecs.DOUBLE, 0.0);
    }

    /** Declares a number from {@code min} to {@code max}, rounded to a multiple of {@code precision}. */
    protected final Property<Double> fixedProperty(String name, double min, double max, double precision) {
        return new Property<>(
                actor(),
                qualify(name),
                () -> FixedPointCodecs.number(min, max, precision),
                Math.max(min, Math.min(max, 0)));
    }

    /** Declares a vector whose parts are from {@code -range} to {@code range}, rounded to a multiple of {@code precision}. */
    protected final Property<Vector3> vectorProperty(String name, double range, double precision) {
        return new Property<>(actor(), qualify(name), () -> FixedPointCodecs.vector(range, precision), Vector3.ZERO);
    }

    protected final Property<Rotation> rotationProperty(String name, int bitsPerAngle) {
        return new Property<>(actor(), qualify(name), () -> FixedPointCodecs.rotation(bitsPerAngle), Rotation.NONE);
    }

    protected final <E extends Enum<E>> Property<E> enumProperty(String name, E initial) {
        return new Property<>(actor(), qualify(name), () -> Codecs.of(initial.getDeclaringClass()), initial);
    }

    /** Declares a record of whatever an RPC's argument may hold. With a string, bytes, a list or a map in it, only the foreground carries it. */
    @SuppressWarnings("unchecked") // A record's class is final.
    protected final <R extends Record> Property<R> recordProperty(String name, R initial) {
        return new Property<>(actor(), qualify(name), () -> Codecs.of((Class<R>) initial.getClass()), initial);
    }

    /** Declares a reference to an actor or a component. It reads as empty before the target arrives and after it is destroyed. */
    protected final <N extends Networked> Property<Optional<N>> referenceProperty(String name, Class<N> target) {
        return new Property<>(actor(), qualify(name), () -> References.to(target), Optional.empty());
    }

    /** Declares a list of up to {@code maxElements} of whatever an RPC's argument may be. */
    protected final <T> ArrayProperty<T> arrayProperty(String name, Class<T> element, int maxElements) {
        return new ArrayProperty<>(actor(), qualify(name), () -> Codecs.of(element), maxElements);
    }

    protected final <N extends Networked> ArrayProperty<Optional<N>> referenceArrayProperty(
            String name, Class<N> target, int maxElements) {
        return new ArrayProperty<>(actor(), qualify(name), () -> References.to(target), maxElements);
    }

    /**
     * Declares a map of up to {@code maxEntries}.
     *
     * @param key {@code Integer}, {@code Long}, {@code String}, {@code UUID} or an enum
     * @param value whatever an RPC's argument may be
     */
    protected final <K, V> MapProperty<K, V> mapProperty(String name, Class<K> key, Class<V> value, int maxEntries) {
        return new MapProperty<>(actor(), qualify(name), key, value, maxEntries);
    }

    /** Declares up to {@code maxBytes} bytes. Only the foreground carries them. */
    protected final Property<byte[]> bytesProperty(String name, int maxBytes) {
        return new Property<>(actor(), qualify(name), () -> Codecs.bytes(maxBytes), new byte[0]);
    }

    /**
     * Declares a string of up to {@code maxBytes} in UTF-8. A short one that seldom changes, such as a name, may be given a {@link
     * Replicated#level level} below the foreground. A type may have 128 bytes of those.
     */
    protected final Property<String> stringProperty(String name, int maxBytes) {
        return new Property<>(actor(), qualify(name), () -> Codecs.string(maxBytes), "");
    }

    /** Declares a timer that runs {@code action} on the server. It is not set until the game sets it. */
    protected final NamedTimer namedTimer(String name, Runnable action) {
        return new NamedTimer(actor(), qualify(name), action);
    }

    /**
     * Declares a call from a client to the server.
     *
     * @param argument a boxed primitive, {@code String}, {@code byte[]}, {@code UUID}, an enum, or a record of these. A record may also hold a
     *     {@code List}, a {@code Map} or an {@code Optional} of these, and an {@code Optional} of an actor or component class, which arrives empty if its target has been destroyed.
     */
    protected final <T> ServerRpc<T> serverRpc(String name, Class<T> argument, Consumer<T> handler) {
        return new ServerRpc<>(actor(), qualify(name), () -> Codecs.of(argument), handler);
    }

    /**
     * Declares a call from a client that the server answers with what {@code handler} returns.
     *
     * @param answer whatever an argument may be
     */
    protected final <T, A> ServerRequest<T, A> serverRequest(
            String name, Class<T> argument, Class<A> answer, Function<T, A> handler) {
        requireNonNull(handler, "handler");
        return serverRequest(name, argument, answer, (T value, Reply<A> reply) -> reply.send(handler.apply(value)));
    }

    /** Declares a call from a client that the server may answer later, as from the callback of an offload. */
    protected final <T, A> ServerRequest<T, A> serverRequest(
            String name, Class<T> argument, Class<A> answer, BiConsumer<T, Reply<A>> handler) {
        return new ServerRequest<>(actor(), qualify(name), argument, answer, requireNonNull(handler, "handler"));
    }

    /** Declares a call from the server to the actor's authoritative client, or else its owning connection. */
    protected final <T> ClientRpc<T> clientRpc(String name, Class<T> argument, Consumer<T> handler) {
        return new ClientRpc<>(actor(), qualify(name), () -> Codecs.of(argument), handler);
    }

    /** Declares a call from the server to the clients that hold this actor in the foreground. */
    protected final <T> MulticastRpc<T> multicastRpc(String name, Class<T> argument, Consumer<T> handler) {
        return new MulticastRpc<>(actor(), qualify(name), () -> Codecs.of(argument), handler);
    }
}
