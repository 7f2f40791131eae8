package io.throng.model;

import io.throng.model.internal.hosting.ActorAccess;
import io.throng.model.internal.hosting.ActorHost;
import io.throng.model.internal.types.ActorId;
import io.throng.model.internal.values.Codecs;
import io.throng.model.internal.values.FixedPointCodecs;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A networked object. A subclass declares its properties and RPCs as fields, and serves on server and client alike:
 *
 * <pre>{@code
 * public final class Player extends MorpheusActor {
 *     final Movement movement = movement().clientAuthority();
 *     final IntProperty health = intProperty("health", 0, 100).level(Level.MIDGROUND);
 *     final ServerRpc<Shot> fire = serverRpc("fire", Shot.class, this::onFire);
 * }
 * }</pre>
 *
 * An actor belongs to the thread that runs the game: the engine's on the server, the one that polls on a client.
 */
public abstract class MorpheusActor {
    static {
        ActorAccess.install(new HostAccess());
    }

    final List<Replicated<?, ?>> properties = new ArrayList<>(4);
    final List<Rpc<?>> rpcs = new ArrayList<>(0);
    Level minimumLevel = Level.BACKGROUND;

    @Nullable
    ActorHost host;

    protected MorpheusActor() {}

    /** The same on the server and on every client, and never given to another actor. */
    public final long id() {
        return host().id();
    }

    public final World world() {
        return host().world();
    }

    /** @throws IllegalStateException on a client */
    public final ServerWorld serverWorld() {
        if (world() instanceof ServerWorld server) {
            return server;
        }
        throw new IllegalStateException(this + " is on a client; check world().isServer() first");
    }

    /** The level at which this client holds the actor. On the server it is the foreground. */
    public final Level level() {
        return host().level();
    }

    /** False before the actor is spawned and after it is destroyed. */
    public final boolean isAlive() {
        return host != null && host.isAlive();
    }

    /** Whether this side has authority: the authoritative client if there is one, and otherwise the server. */
    public final boolean hasAuthority() {
        return host().hasAuthority();
    }

    /** The client that was given authority at spawn. Known only on the server. */
    public final Optional<Connection> authoritativeClient() {
        return host().authoritativeClient();
    }

    /** Runs once on the server and on each client, with the first values in place. */
    protected void beginPlay() {}

    /** Runs on each tick on the server, and on each poll on a client. */
    protected void tick(double seconds) {}

    /** Runs on a client when {@link #level} has changed, with the new level's values in place. */
    protected void levelChanged(Level old) {}

    /** Runs once on the server and on each client, as the actor is destroyed or the client's connection ends. */
    protected void endPlay() {}

    /** Has every client hold actors of this type at {@code level} or above, however far away. */
    protected final void minimumLevel(Level level) {
        checkDeclaring("minimumLevel");
        minimumLevel = level;
    }

    /** Declares a position and a yaw. Only actors with movement are ranked by distance. */
    protected final Movement movement() {
        return movement(RotationAxes.YAW);
    }

    protected final Movement movement(RotationAxes axes) {
        return new Movement(this, axes);
    }

    protected final BooleanProperty booleanProperty(String name) {
        return new BooleanProperty(this, name);
    }

    /** Declares an integer from {@code min} to {@code max} inclusive. It takes only the bits that this range needs. */
    protected final IntProperty intProperty(String name, int min, int max) {
        return new IntProperty(this, name, min, max);
    }

    protected final FloatProperty floatProperty(String name) {
        return new FloatProperty(this, name);
    }

    protected final Property<Long> longProperty(String name) {
        return new Property<>(this, name, () -> Codecs.LONG, 0L);
    }

    protected final Property<Double> doubleProperty(String name) {
        return new Property<>(this, name, () -> Codecs.DOUBLE, 0.0);
    }

    /** Declares a number from {@code min} to {@code max}, rounded to a multiple of {@code precision}. */
    protected final Property<Double> fixedProperty(String name, double min, double max, double precision) {
        return new Property<>(
                this, name, () -> FixedPointCodecs.number(min, max, precision), Math.max(min, Math.min(max, 0)));
    }

    /** Declares a vector whose parts are from {@code -range} to {@code range}, rounded to a multiple of {@code precision}. */
    protected final Property<Vector3> vectorProperty(String name, double range, double precision) {
        return new Property<>(this, name, () -> FixedPointCodecs.vector(range, precision), Vector3.ZERO);
    }

    protected final Property<Rotation> rotationProperty(String name, int bitsPerAngle) {
        return new Property<>(this, name, () -> FixedPointCodecs.rotation(bitsPerAngle), Rotation.NONE);
    }

    protected final <E extends Enum<E>> Property<E> enumProperty(String name, E initial) {
        return new Property<>(this, name, () -> Codecs.of(initial.getDeclaringClass()), initial);
    }

    /** Declares a record of whatever an RPC's argument may hold. With a string or bytes in it, only the foreground carries it. */
    @SuppressWarnings("unchecked") // A record's class is final.
    protected final <R extends Record> Property<R> recordProperty(String name, R initial) {
        return new Property<>(this, name, () -> Codecs.of((Class<R>) initial.getClass()), initial);
    }

    /** Declares a reference. It is empty until its target has arrived, and once that is destroyed. */
    protected final <A extends MorpheusActor> Property<Optional<A>> actorProperty(String name, Class<A> target) {
        return new Property<>(this, name, () -> Codecs.actor(target), Optional.empty());
    }

    /** Declares up to {@code maxBytes} bytes. Only the foreground carries them. */
    protected final Property<byte[]> bytesProperty(String name, int maxBytes) {
        return new Property<>(this, name, () -> Codecs.bytes(maxBytes), new byte[0]);
    }

    /** Declares a string of up to {@code maxBytes} in UTF-8. Only the foreground carries strings. */
    protected final Property<String> stringProperty(String name, int maxBytes) {
        return new Property<>(this, name, () -> Codecs.string(maxBytes), "");
    }

    /**
     * Declares a call from a client to the server.
     *
     * @param argument a boxed primitive, {@code String}, {@code byte[]}, an enum, or a record of these. A record may
     * also hold an {@code Optional} of an actor class, which arrives empty if that actor has been destroyed.
     */
    protected final <T> ServerRpc<T> serverRpc(String name, Class<T> argument, Consumer<T> handler) {
        return new ServerRpc<>(this, name, argument, (value, caller) -> handler.accept(value));
    }

    /** Declares a call from a client to the server, whose handler learns the caller: empty if the server itself. */
    protected final <T> ServerRpc<T> serverRpc(
            String name, Class<T> argument, BiConsumer<T, Optional<Connection>> handler) {
        return new ServerRpc<>(this, name, argument, handler);
    }

    /** Declares a call from the server to this actor's authoritative client. */
    protected final <T> ClientRpc<T> clientRpc(String name, Class<T> argument, Consumer<T> handler) {
        return new ClientRpc<>(this, name, argument, handler);
    }

    /** Declares a call from the server to the clients that hold this actor in the foreground. */
    protected final <T> MulticastRpc<T> multicastRpc(String name, Class<T> argument, Consumer<T> handler) {
        return new MulticastRpc<>(this, name, argument, handler);
    }

    @Override
    public String toString() {
        return getClass().getSimpleName() + (host == null ? "" : "#" + ActorId.format(host.id()));
    }

    final ActorHost host() {
        if (host == null) {
            throw new IllegalStateException(
                    this + " is not spawned; a constructor may only declare, so use spawn's set-up or beginPlay");
        }
        return host;
    }

    final void checkDeclaring(String member) {
        if (host != null) {
            throw new IllegalStateException(
                    this + "." + member + " is declared too late; declare it as a field or in the constructor");
        }
    }
}
