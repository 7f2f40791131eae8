package io.throng.arena;

import io.throng.model.BooleanProperty;
import io.throng.model.ClientRpc;
import io.throng.model.Condition;
import io.throng.model.Focus;
import io.throng.model.Level;
import io.throng.model.MulticastRpc;
import io.throng.model.Property;
import io.throng.model.ServerRpc;
import java.time.Duration;
import java.util.Optional;

/** A player's avatar. Its client moves it, and the server judges what it does. */
public final class Player extends Figure {
    private static final double REACH_METRES = 3;
    private static final int DAMAGE = 25;

    public enum Emote {
        WAVE,
        CHEER,
        BOW
    }

    public record Hit(Optional<Figure> target) {}

    /** The answer to a ping, with how many of this player's emotes the server has handled. */
    public record Pong(int ping, int emotes) {}

    /** What a client's interface wants to hear about. */
    public interface Watcher {
        default void onPong(Pong pong) {}

        default void onEmote(Emote emote) {}
    }

    public final BooleanProperty crouching =
            booleanProperty("crouching").clientAuthority().level(Level.MIDGROUND);

    public final Inventory inventory = new Inventory(this, this::apply);
    public final Property<Optional<Vehicle>> vehicle =
            referenceProperty("vehicle", Vehicle.class).only(Condition.OWNER_ONLY);

    /** Hits a figure, if it is an opponent within reach. */
    public final ServerRpc<Hit> hit = serverRpc("hit", Hit.class, this::onHit);

    public final ServerRpc<Emote> emote = serverRpc("emote", Emote.class, this::onEmote);
    public final ServerRpc<Integer> ping = serverRpc("ping", Integer.class, this::onPing);

    private Watcher watcher = new Watcher() {};
    private final MulticastRpc<Emote> emoted = multicastRpc("emoted", Emote.class, shown -> watcher.onEmote(shown));
    private final ClientRpc<Pong> pong = clientRpc("pong", Pong.class, answer -> watcher.onPong(answer));
    private int emotes;
    private boolean hasClub;

    public void watch(Watcher next) {
        watcher = next;
    }

    @Override
    protected void endPlay() {
        if (world().isServer()) {
            inventory.discardAll();
        }
    }

    private void onHit(Hit attempt) {
        attempt.target()
                .filter(target ->
                        target.team.get() != team.get() && movement.distanceTo(target.movement) <= REACH_METRES)
                .ifPresent(this::strike);
    }

    private void strike(Figure target) {
        int damage = hasClub ? 2 * DAMAGE : DAMAGE;
        hasClub = false;
        if (target.hurt(damage)) {
            world().gameState(Scoreboard.class).score(this, target);
            target.authoritativeClient().ifPresent(loser -> {
                target.movement.teleport(0, 0, 0);
                // However far the start is, the loser sees who did it for a moment.
                Focus focus = serverWorld().focus(loser);
                focus.pinned().forEach(focus::unpin);
                focus.pin(this);
                serverWorld().after(Duration.ofSeconds(5), () -> focus.unpin(this));
            });
        }
    }

    private void apply(Item.Kind used) {
        switch (used) {
            case MEDKIT -> health.set(FULL_HEALTH);
            case CLUB -> hasClub = true;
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
