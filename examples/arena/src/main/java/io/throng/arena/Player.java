package io.throng.arena;

import io.throng.model.BooleanProperty;
import io.throng.model.ClientRpc;
import io.throng.model.Level;
import io.throng.model.MulticastRpc;
import io.throng.model.ServerRpc;

/** A player's avatar. Its client moves it, and the server judges what it does. */
public final class Player extends Figure {
    private static final double REACH_METRES = 3;
    private static final int DAMAGE = 25;

    public enum Emote {
        WAVE,
        CHEER,
        BOW
    }

    /** The answer to a ping, with how many of this player's emotes the server has handled. */
    public record Pong(int ping, int emotes) {}

    /** What a client's interface wants to hear about. */
    public interface Watcher {
        default void onPong(Pong pong) {}

        default void onEmote(Emote emote) {}
    }

    public final BooleanProperty crouching =
            booleanProperty("crouching").clientAuthority().level(Level.MIDGROUND);

    /** Hits the figure with this id, if it is an opponent within reach. */
    public final ServerRpc<Long> hit = serverRpc("hit", Long.class, this::onHit);

    public final ServerRpc<Emote> emote = serverRpc("emote", Emote.class, this::onEmote);
    public final ServerRpc<Integer> ping = serverRpc("ping", Integer.class, this::onPing);

    private Watcher watcher = new Watcher() {};
    private final MulticastRpc<Emote> emoted = multicastRpc("emoted", Emote.class, shown -> watcher.onEmote(shown));
    private final ClientRpc<Pong> pong = clientRpc("pong", Pong.class, answer -> watcher.onPong(answer));
    private int emotes;

    public void watch(Watcher next) {
        watcher = next;
    }

    private void onHit(long targetId) {
        if (world().find(targetId).orElse(null) instanceof Figure target
                && target.team.get() != team.get()
                && movement.distanceTo(target.movement) <= REACH_METRES
                && target.hurt(DAMAGE)) {
            world().gameState(Scoreboard.class).score(team.get());
            if (target instanceof Player) {
                target.movement.teleport(0, 0, 0);
            }
        }
    }

    private void onEmote(Emote shown) {
        emotes++;
        emoted.call(shown);
    }

    private void onPing(int number) {
        pong.call(new Pong(number, emotes));
    }
}
