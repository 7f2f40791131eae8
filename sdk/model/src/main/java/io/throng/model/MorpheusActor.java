package io.throng.model;

import static java.util.Objects.requireNonNull;

import io.throng.model.internal.hosting.ActorHandle;
import io.throng.model.internal.hosting.ActorHost;
import io.throng.model.internal.hosting.ServerHost;
import io.throng.model.internal.types.Ranking;
import io.throng.model.internal.values.ActorId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A networked object. A subclass declares its properties and RPCs as Java fields. The server and the clients use the same class:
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
public abstract class MorpheusActor extends Networked {
    /** Read by {@link ActorHandle#of}. */
    final ActorHandle handle = new Handle(this);

    final List<Replicated<?, ?>> properties = new ArrayList<>(4);
    final List<Rpc<?, ?>> rpcs = new ArrayList<>(0);
    final List<Component> components = new ArrayList<>(0);
    // Most actors have none of these two, and so share an empty list.
    List<Replicated<?, ?>> serverProperties = List.of();
    List<NamedTimer> timers = List.of();

    Level minimumLevel = Level.BACKGROUND;
    Ranking ranking = Ranking.DEFAULT;
    boolean isOwnerOnly;

    @Nullable
    ActorHost host;

    @Nullable
    Connection caller;

    @Nullable
    Movement ownMovement;

    @Nullable
    Drive<?> ownDrive;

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

    /** The actor's name in the level file, if it is a start-up actor. */
    public final Optional<String> startupName() {
        return host().startupName();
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

    /** Known only on the server. */
    public final Optional<MorpheusActor> owner() {
        return host().owner();
    }

    /**
     * Server only. The actor, and all that it owns, then has the same owning connection as {@code owner}. Ownership is
     * separate from authority, and ends when the owner is destroyed.
     *
     * @throws IllegalArgumentException if the actor would own itself, or is a player's actor
     */
    public final void setOwner(MorpheusActor owner) {
        host().setOwner(owner.host());
    }

    public final void clearOwner() {
        host().setOwner(null);
    }

    /** Server only: the authoritative client of the actor's outermost owner, or of the actor itself if it has no owner. */
    public final Optional<Connection> owningConnection() {
        return host().owningConnection();
    }

    /**
     * The transfers between the server and this actor's client: its authoritative client, or else its owning connection.
     *
     * @throws IllegalStateException if the actor has no client, or this is called on any other client
     */
    public final Transfers transfers() {
        return host().transfers();
    }

    /** Whether this client is the owning connection. False on the server. */
    public final boolean isOwned() {
        return host().isOwned();
    }

    /**
     * Server only: puts the actor in every client's foreground, and sends its multicasts to everyone. A boosted actor does not
     * count toward the foreground's size, and is the last to slow down on a narrow link.
     *
     * @return false, and changes nothing, if the world already has as many boosted actors as it allows
     */
    public final boolean boost() {
        return serverHost("boost").setBoosted(true);
    }

    public final void unboost() {
        serverHost("unboost").setBoosted(false);
    }

    /** Server only. */
    public final boolean isBoosted() {
        return serverHost("isBoosted").isBoosted();
    }

    @Override
    public final MorpheusActor actor() {
        return this;
    }

    @Override
    final String qualify(String name) {
        return name;
    }

    /** Runs once on the server and on each client, with the first values in place. */
    protected void beginPlay() {}

    /** Runs on each tick on the server, and on each poll on a client. */
    protected void tick(double seconds) {}

    /** Runs on a client when {@link #level} has changed, with the new level's values in place. */
    protected void levelChanged(Level old) {}

    /** Runs once on the server and on each client, as the actor is destroyed, the server stops or the client's connection ends. */
    protected void endPlay() {}

    /** Runs in place of {@link #beginPlay} on an engine that has taken the world over. See {@link GameMode#tookOver}. */
    protected void tookOver(Takeover takeover) {}

    /** Has every client hold actors of this type at {@code level} or above, however far away. */
    protected final void minimumLevel(Level level) {
        checkDeclaring("minimumLevel");
        minimumLevel = level;
    }

    /**
     * Keeps actors of this type at {@code level} or below, however near, which leaves the higher levels' places to other types. An
     * actor is still in the foreground of a client that owns it, rides on it or pins it, and while it is boosted.
     */
    protected final void maximumLevel(Level level) {
        checkDeclaring("maximumLevel");
        ranking = new Ranking(ranking.weight(), level);
    }

    /**
     * Ranks actors of this type as if their distance were divided by {@code weight}. A player of weight 4 who is 20 m away ties with
     * a prop of the default weight, 1, that is 5 m away.
     *
     * @param weight 0.01 to 100
     */
    protected final void rankingWeight(double weight) {
        checkDeclaring("rankingWeight");
        ranking = new Ranking(weight, ranking.maximumLevel());
    }

    /**
     * Makes actors of this type exist only for their owning connection and their authoritative client. They cost other clients
     * nothing. On a client, a private actor begins play when the client gains it and ends play when the client loses it.
     */
    protected final void ownerOnly() {
        checkDeclaring("ownerOnly");
        isOwnerOnly = true;
    }

    /** Declares a scale that starts at 1, and can be from -300 to 300 in steps of 0.01. Every level carries it. */
    protected final Property<Vector3> scale() {
        return vectorProperty("scale", 300, 0.01).initial(new Vector3(1, 1, 1)).level(Level.BACKGROUND);
    }

    /** Declares a position and a yaw. Only actors with movement are ranked by distance. */
    protected final Movement movement() {
        return movement(RotationAxes.YAW);
    }

    protected final Movement movement(RotationAxes axes) {
        ownMovement = new Movement(this, axes);
        ownMovement.isPredicted = ownDrive != null;
        return ownMovement;
    }

    /** Declares that a client drives the actor, which needs a movement. {@code idle} is the input while nobody gives any. */
    protected final <I extends Record> Drive<I> drive(I idle, Drive.Step<I> step) {
        var declared = new Drive<>(this, idle, step);
        ownDrive = declared;
        if (ownMovement != null) {
            ownMovement.isPredicted = true;
        }
        return declared;
    }

    @Override
    public String toString() {
        return getClass().getSimpleName() + (host == null ? "" : "#" + ActorId.format(host.id()));
    }

    final ActorHost host() {
        if (host == null) {
            throw new IllegalStateException(getClass().getSimpleName()
                    + " is not spawned; a constructor may only declare, so use spawn's set-up or beginPlay");
        }
        return host;
    }

    /** Runs one of the game's hooks or callbacks, and reports what it throws, so that the others still run. */
    final void guarded(Runnable code) {
        host().guard().run(this, code);
    }

    /** A callback that runs {@code first}, if there is one, and then {@code second} whatever that throws. */
    final <T> Consumer<T> both(@Nullable Consumer<T> first, Consumer<T> second) {
        requireNonNull(second, "callback");
        return first == null
                ? second
                : value -> {
                    guarded(() -> first.accept(value));
                    second.accept(value);
                };
    }

    final ServerHost serverHost(String member) {
        if (host() instanceof ServerHost server) {
            return server;
        }
        throw new IllegalStateException(
                this + "." + member + " is only for the server; check world().isServer() first");
    }

    final void checkDeclaring(String member) {
        if (host != null) {
            throw new IllegalStateException(
                    this + "." + member + " is declared too late; declare it as a field or in the constructor");
        }
    }
}
