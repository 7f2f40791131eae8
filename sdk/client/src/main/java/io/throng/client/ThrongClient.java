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
    /** A connection goes through these states in order, but can skip to {@link #DISCONNECTED} from any of them. Travel starts them again. */
    enum State {
        CONNECTING,
        /**
         * The game has admitted the client. Its own actors, the game state and its foreground arrive first, and each
         * can be used once it begins play.
         */
        JOINING,
        /** The client holds every actor. */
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
     * True from when a playing client loses its gateway, or is asked to leave it, until another gateway has sent it the
     * whole world. The game need do nothing: the actors stay, and calls and writes wait.
     */
    boolean isReconnecting();

    /**
     * True from when the server sends this client to another world until that world has admitted or refused it. The client plays on
     * meanwhile. On arrival the old actors end play and it joins as at first, with the same {@link #world} and {@link #crowd} objects.
     */
    boolean isTravelling();

    /** Why the connection ended, once it has. */
    Optional<Disconnect> disconnect();

    /** The world has no actors until the client is admitted, and none after it disconnects. */
    World world();

    /** The actors' smoothed poses. The client starts to keep their history when this is first called. */
    Crowd crowd();

    /** All zeros for the first second. */
    LinkStats linkStats();

    /**
     * How often the server has reported that this client may have missed reliable multicasts. That happens only when other players call
     * more than its link can carry, or after a very long break. A game can then ask the server for what it lacks, such as recent chat.
     */
    long multicastGaps();

    /** This client's viewpoint and pins. The server may overrule or ignore them. */
    Focus focus();

    /** The oldest actor of this class that this client has authority over. */
    <T extends MorpheusActor> Optional<T> own(Class<T> type);

    /** Leaves at once. Calls that the server has not yet received are lost. */
    @Override
    void close();
}
