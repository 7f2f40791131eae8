package io.throng.client;

import io.throng.client.internal.runtime.ClientRuntime;
import io.throng.model.Focus;
import io.throng.model.GameMode;
import io.throng.model.MorpheusActor;
import io.throng.model.World;
import java.util.Optional;

/**
 * A connection to a world. The game's loop polls it, and every hook and handler runs inside that call. It belongs to the
 * thread that first polls it. While that thread is busy, as in loading a level, a background thread keeps the connection open for
 * up to five minutes.
 *
 * <pre>{@code
 * try (var client = ThrongClient.connect(token, new Arena())) {
 *     while (client.state() != ThrongClient.State.DISCONNECTED) {
 *         client.poll();
 *         client.own(Player.class).ifPresent(me -> me.movement.moveTo(x, y, 0));
 *         client.flush();
 *         draw(client.world().actors(Player.class));
 *     }
 * }
 * }</pre>
 */
public interface ThrongClient extends AutoCloseable {
    /** A connection goes through these in order, and may end at any. */
    enum State {
        CONNECTING,
        /** Admitted. Its own actors, the game state and its foreground come first, and can be used as they begin play. */
        JOINING,
        /** It holds every actor. */
        PLAYING,
        DISCONNECTED
    }

    /**
     * Starts to connect over UDP, without waiting. A refusal or a gateway that does not answer shows in {@link
     * #disconnect}.
     *
     * @param token from the game's backend, or from {@code throng token}; it names the gateways
     * @throws IllegalArgumentException if that is not a token
     */
    static ThrongClient connect(String token, GameMode game) {
        return ClientRuntime.overUdp(token, game);
    }

    /** Applies what has arrived, runs hooks and handlers, and sends what is due. Call it once a frame. It never blocks. */
    void poll();

    /** Sends the writes and calls made since the last poll, which would otherwise wait for the next. */
    void flush();

    State state();

    /**
     * True while a client that is playing has lost its gateway, or been asked to leave it, and has yet to get the whole world
     * from another. It needs nothing from the game: its actors stay, and its calls and writes wait.
     */
    boolean isReconnecting();

    /** Why the connection ended, once it has. */
    Optional<Disconnect> disconnect();

    /** Empty at first, and again after it disconnects. */
    World world();

    /** The actors' smoothed poses. Keeping their history costs nothing until this is first called. */
    Crowd crowd();

    /** All zeros for the first second. */
    LinkStats linkStats();

    /** This client's viewpoint and pins. The server may overrule or ignore them. */
    Focus focus();

    /** The oldest actor of this class that this client has authority over. */
    <T extends MorpheusActor> Optional<T> own(Class<T> type);

    /** Leaves at once. Calls that the server has not yet received are lost. */
    @Override
    void close();
}
