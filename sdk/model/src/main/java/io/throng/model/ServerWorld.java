package io.throng.model;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** The world on the server, which alone spawns and destroys actors. */
public interface ServerWorld extends World {
    /**
     * Spawns an actor under the server's authority.
     *
     * @param setUp sets its first values, before begin-play
     */
    <T extends MorpheusActor> T spawn(Class<T> type, Consumer<? super T> setUp);

    default <T extends MorpheusActor> T spawn(Class<T> type) {
        return spawn(type, actor -> {});
    }

    /**
     * Spawns an actor under a client's authority, which never changes. The actor is destroyed when that client leaves.
     * A client sees the world from the oldest of its actors that has movement.
     *
     * @param setUp sets its first values, those with client authority included, before begin-play
     */
    <T extends MorpheusActor> T spawn(Class<T> type, Connection authority, Consumer<? super T> setUp);

    /**
     * Spawns an actor under the server's authority, whose {@link Replicated#persistent persistent} properties are kept
     * under a key. They outlast the actor and the server, until the key is {@link #forget forgotten}.
     *
     * @param key 1 to 256 characters. Each type has keys of its own.
     * @param setUp sets its first values, which any saved ones then replace
     * @throws IllegalStateException if a live actor of this type has the key
     */
    <T extends MorpheusActor> T spawn(Class<T> type, String key, Consumer<? super T> setUp);

    /** A new sorted list of this type's keys, live or only saved. A restart spawns no keyed actors, so spawn them from this list. */
    List<String> keys(Class<? extends MorpheusActor> type);

    /** Deletes what is saved under a key. A live actor that has the key carries on without it. */
    void forget(Class<? extends MorpheusActor> type, String key);

    /** Destroys an actor, if it is still alive. Clients first receive its last values and the calls that it has made. */
    void destroy(MorpheusActor actor);

    /**
     * Hides an actor from every client but its authoritative client and its owning connection. To the others it ends play, and nothing
     * more of it reaches them, not even what was written earlier in this tick. Its later multicasts go only to those two clients, and its
     * riders are detached. Call this in a spawn's set-up to spawn an actor hidden.
     *
     * @throws IllegalArgumentException for the game state, or an actor of an {@code ownerOnly()} type
     */
    void hide(MorpheusActor actor);

    /** Shows a hidden actor again. It begins play afresh on the other clients, with the same id, so references to it work again. */
    void show(MorpheusActor actor);

    boolean isHidden(MorpheusActor actor);

    /** A new list of the actors of this class within {@code metres} of a point, nearest first. */
    <T extends MorpheusActor> List<T> near(Vector3 point, double metres, Class<T> type);

    /**
     * A new list of the actors of this class inside an axis-aligned box or on its surface, in order of id. The corners are any two
     * that are opposite, and a coordinate may be infinite.
     */
    <T extends MorpheusActor> List<T> inBox(Vector3 corner, Vector3 opposite, Class<T> type);

    /** A new list of the open connections. */
    List<Connection> connections();

    /** A new list of one player's open connections, oldest first. It has several only under {@link SecondLogin#ALLOW}. */
    List<Connection> connections(String playerId);

    /** A player's open connection, or the newest if the player has several. */
    Optional<Connection> connection(String playerId);

    ServerFocus focus(Connection player);

    /** A new group with no members. Its name is only for the game and its logs. */
    Group newGroup(String name);

    /**
     * The group that has this name, which is made empty if there is none. It is never one from {@link #newGroup}. The game need keep
     * no reference to it, so this is how a game finds its groups after a {@link GameMode#canBeTakenOver takeover}.
     */
    Group group(String name);

    /**
     * Ends a connection with {@link DisconnectReason#KICKED}. What was called and written before this reaches the client first. The
     * player is shown the first 300 characters of the reason.
     */
    void kick(Connection player, String reason);

    /**
     * Sends a player to another world. Its client keeps playing here until that world has admitted it, and then leaves this one. If it
     * cannot get in, it stays, and {@link GameMode#travelRefused} runs. A later call replaces one that is still under way.
     *
     * <p>The other world's {@code admit} runs before this one's {@code leave}, so first save whatever that world will load.
     *
     * @param token a connect token for the other world
     */
    void travel(Connection player, String token);

    /** Ends this player's connections with {@link DisconnectReason#BANNED}, and refuses all their tokens, old and new. */
    void ban(String playerId, String reason);

    void unban(String playerId);

    /** A new map of the banned players' ids to their reasons. */
    Map<String, String> bans();

    /**
     * Spawns a sublevel's start-up actors, unless it is loaded. All have their values before any begins play.
     *
     * @throws IllegalArgumentException if the level file has no such sublevel
     */
    void load(String sublevel);

    /** Destroys a sublevel's start-up actors, if it is loaded. */
    void unload(String sublevel);

    /** The names of all the sublevels in the level file, loaded or not, in its order. */
    List<String> allSublevels();

    /** True from the start of a clean stop, so that {@code endPlay} can tell a stop from a destroy. */
    boolean isStopping();

    /**
     * The game's {@link GameMode#defaultSettings own settings}, which never change while the world runs. Any thread.
     *
     * @throws IllegalArgumentException if the game does not declare a record of this class
     */
    <T extends Record> T settings(Class<T> type);

    /**
     * Runs {@code work} on the world's thread, between ticks and in the order of posting. Any thread may call this, and it never
     * blocks, so {@code world::post} is an {@link java.util.concurrent.Executor}. A clean stop runs all the work that was accepted
     * before any player leaves.
     *
     * @throws java.util.concurrent.RejectedExecutionException if 65,536 pieces are waiting, or a stop has begun
     */
    void post(Runnable work);

    /** Like {@link #adminPost}, for {@code GET /game/NAME}. */
    void adminGet(String name, Consumer<AdminRequest> handler);

    /**
     * Serves {@code POST /game/NAME} on the admin port, to callers who have the admin key. The handler runs on the world's thread.
     *
     * @param name such as {@code round/skip}
     */
    void adminPost(String name, Consumer<AdminRequest> handler);

    /**
     * Adds the counter {@code game_NAME_total} to the admin port's metrics, or returns it if the game has added it before.
     *
     * @param name lower-case letters, digits and underscores, as is each label
     */
    CounterMetric counter(String name, String help, String... labels);

    /** Like {@link #counter}, for the gauge {@code game_NAME}. */
    GaugeMetric gauge(String name, String help, String... labels);
}
