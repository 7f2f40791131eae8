package io.throng.arena;

import static java.util.Objects.requireNonNull;

import io.throng.model.BooleanProperty;
import io.throng.model.ClientRpc;
import io.throng.model.Condition;
import io.throng.model.Focus;
import io.throng.model.Level;
import io.throng.model.MulticastRpc;
import io.throng.model.Property;
import io.throng.model.ServerRpc;
import io.throng.model.Vector3;
import io.throng.replay.Bloodstain;
import io.throng.replay.Recorder;
import io.throng.replay.ReplayPort;
import io.throng.replay.Replays;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A player's avatar. Its client moves it, and the server judges what it does. */
public final class Player extends Figure {
    /** The token data of a player who may expel others. */
    public static final String STAFF = "staff";

    private static final double REACH_METRES = 3;
    private static final int DAMAGE = 25;

    public enum Emote {
        WAVE,
        CHEER,
        BOW
    }

    public record Hit(Optional<Figure> target) {}

    public record Expulsion(Optional<Player> target, boolean isBan, String reason) {}

    /** The answer to a ping, with how many of this player's emotes the server has handled. */
    public record Pong(int ping, int emotes) {}

    /** What a client's interface wants to hear about. */
    public interface Watcher {
        default void onPong(Pong pong) {}

        default void onEmote(Emote emote) {}

        /** This player has said something to a group that the client is in. */
        default void onChat(Chat.Line line) {}

        default void onShot(Blaster.Tracer tracer) {}

        /** Called after each defeat. {@code left} is empty if the recording or its bloodstain was refused. */
        default void onBloodstain(Optional<Bloodstain> left) {}
    }

    public final BooleanProperty crouching =
            booleanProperty("crouching").clientAuthority().level(Level.MIDGROUND);

    public final ReplayPort replays;
    public final Chat chat;
    public final Blaster blaster;
    public final Inventory inventory = new Inventory(this, this::apply);
    public final Property<Optional<Vehicle>> vehicle =
            referenceProperty("vehicle", Vehicle.class).only(Condition.OWNER_ONLY);

    /** Hits a figure, if it is an opponent within reach. */
    public final ServerRpc<Hit> hit = serverRpc("hit", Hit.class, this::onHit);

    public final ServerRpc<Emote> emote = serverRpc("emote", Emote.class, this::onEmote);
    public final ServerRpc<Integer> ping = serverRpc("ping", Integer.class, this::onPing);

    public final ServerRpc<Expulsion> expel = serverRpc("expel", Expulsion.class, this::onExpel)
            .vet((unused, caller) -> caller.playerData().equals(STAFF));

    private Watcher watcher = new Watcher() {};
    private final MulticastRpc<Emote> emoted = multicastRpc("emoted", Emote.class, shown -> watcher.onEmote(shown));
    private final ClientRpc<Pong> pong = clientRpc("pong", Pong.class, answer -> watcher.onPong(answer));
    private final ClientRpc<Vector3> defeated = clientRpc("defeated", Vector3.class, this::onDefeated);
    private @Nullable Recorder lastSeconds;
    private int emotes;
    private boolean hasClub;

    /** On the server: where it was last defeated, until it has left its bloodstain there. */
    @Nullable
    Vector3 fellAt;

    Player(Replays shared, Squads squads) {
        movement.attachable();
        chat = new Chat(this, squads, line -> watcher.onChat(line));
        blaster = new Blaster(this, tracer -> watcher.onShot(tracer));
        replays = new ReplayPort(this, shared);
    }

    public void watch(Watcher next) {
        watcher = next;
    }

    @Override
    protected void beginPlay() {
        if (world().isServer()) {
            chat.joinTeam(team.get());
        }
        if (!world().isServer() && hasAuthority()) {
            lastSeconds = new Recorder().keepLast(Duration.ofSeconds(10));
            lastSeconds.add(this, movement).property("team", team::get).property("health", health::get);
            lastSeconds.start(world());
        }
    }

    @Override
    protected void endPlay() {
        if (lastSeconds != null) {
            lastSeconds.stop();
        }
        if (world().isServer()) {
            inventory.discardAll();
        }
    }

    private void onHit(Hit attempt) {
        attempt.target()
                .filter(target ->
                        target.team.get() != team.get() && movement.distanceTo(target.movement) <= REACH_METRES)
                .ifPresent(target -> {
                    strike(target, hasClub ? 2 * DAMAGE : DAMAGE);
                    hasClub = false;
                });
    }

    private void onExpel(Expulsion order) {
        order.target().flatMap(Player::authoritativeClient).ifPresent(player -> {
            if (order.isBan()) {
                serverWorld().ban(player.playerId(), order.reason());
            } else {
                serverWorld().kick(player, order.reason());
            }
        });
    }

    void strike(Figure target, int damage) {
        if (target.hurt(damage) && world().gameState(Scoreboard.class).isKeepingScore()) {
            world().gameState(Scoreboard.class).score(this, target);
            target.authoritativeClient().ifPresent(loser -> {
                loser.player(Player.class).ifPresent(Player::fall);
                // The loser is sent back to the start, so pin the winner in the loser's foreground for a moment.
                Focus focus = serverWorld().focus(loser);
                focus.pinned().forEach(focus::unpin);
                focus.pin(this);
                serverWorld().after(Duration.ofSeconds(5), () -> focus.unpin(this));
            });
        }
    }

    private void fall() {
        vehicle.get().ifPresent(buggy -> buggy.eject(this));
        fellAt = movement.position();
        defeated.call(fellAt);
        movement.teleport(0, 0, 0);
    }

    private void onDefeated(Vector3 where) {
        var unused = replays.upload(requireNonNull(lastSeconds).take())
                .thenCompose(recording -> replays.leaveBloodstain(recording, where))
                .whenComplete((bloodstain, failure) -> watcher.onBloodstain(Optional.ofNullable(bloodstain)));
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
