package io.throng.arena;

import static java.util.Objects.requireNonNull;

import io.throng.model.BooleanProperty;
import io.throng.model.ClientRpc;
import io.throng.model.Condition;
import io.throng.model.Disposable;
import io.throng.model.Focus;
import io.throng.model.IntProperty;
import io.throng.model.Level;
import io.throng.model.MulticastRpc;
import io.throng.model.NamedTimer;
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

    /** The radius of the ring around the start, in which a player on foot neither hurts other players nor is hurt. */
    public static final double SAFE_METRES = 5;

    private static final double REACH_METRES = 3;
    private static final int DAMAGE = 25;

    public enum Emote {
        WAVE,
        CHEER,
        BOW
    }

    public record Hit(Optional<Figure> target) {}

    public record Expulsion(Optional<Player> target, boolean isBan, String reason) {}

    public record Respawn() {}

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

    // Only a client uses these two.
    @Disposable
    private Watcher watcher = new Watcher() {};

    @Disposable
    private @Nullable Recorder lastSeconds;

    private final MulticastRpc<Emote> emoted = multicastRpc("emoted", Emote.class, shown -> watcher.onEmote(shown));
    private final ClientRpc<Pong> pong = clientRpc("pong", Pong.class, answer -> watcher.onPong(answer));
    private final ClientRpc<Vector3> defeated = clientRpc("defeated", Vector3.class, this::onDefeated);
    private final ClientRpc<Respawn> respawned = clientRpc(
            "respawned", Respawn.class, unused -> requireNonNull(lastSeconds).clear());
    private final IntProperty emotes =
            intProperty("emotes", 0, Integer.MAX_VALUE).serverOnly();
    private final BooleanProperty hasClub = booleanProperty("hasClub").serverOnly();
    private final NamedTimer unpinning = namedTimer("unpinning", this::unpinWinner);

    /** Where it was last defeated. */
    final Property<Vector3> fellAt = recordProperty("fellAt", Vector3.ZERO).serverOnly();

    final BooleanProperty mayLeaveBloodstain =
            booleanProperty("mayLeaveBloodstain").serverOnly();

    Player(Replays shared) {
        // A name in the background is sent once, with the actor, and costs nothing after that.
        super(Level.BACKGROUND);
        movement.attachable();
        chat = new Chat(this, line -> watcher.onChat(line));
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
            vehicle.get().ifPresent(buggy -> buggy.eject(this));
        }
    }

    private void onHit(Hit attempt) {
        attempt.target()
                .filter(target -> canHurt(target) && movement.distanceTo(target.movement) <= REACH_METRES)
                .ifPresent(target -> {
                    strike(target, hasClub.get() ? 2 * DAMAGE : DAMAGE);
                    hasClub.set(false);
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

    boolean canHurt(Figure target) {
        return target.team.get() != team.get() && !(target instanceof Player other && (isSafe() || other.isSafe()));
    }

    /** A rider is not safe, or one who parked in the ring could keep the buggy for ever. */
    private boolean isSafe() {
        return Math.hypot(movement.x(), movement.y()) <= SAFE_METRES
                && !movement.isAttached()
                && world().gameState(Scoreboard.class).isKeepingScore();
    }

    void strike(Figure target, int damage) {
        if (target.hurt(damage) && world().gameState(Scoreboard.class).isKeepingScore()) {
            world().gameState(Scoreboard.class).score(this, target);
            if (target instanceof Player loser) {
                loser.fallTo(this);
            }
        }
    }

    private void fallTo(Player winner) {
        vehicle.get().ifPresent(buggy -> buggy.eject(this));
        fellAt.set(movement.position());
        mayLeaveBloodstain.set(true);
        // These three reach the client in order, so its recording of one life ends before the jump, and the next begins
        // after it.
        defeated.call(fellAt.get());
        movement.teleport(0, 0, 0);
        respawned.call(new Respawn());

        // The loser is sent back to the start, so pin the winner in the loser's foreground for a moment.
        unpinWinner();
        focus().pin(winner);
        unpinning.after(Duration.ofSeconds(5));
    }

    private void unpinWinner() {
        Focus focus = focus();
        focus.pinned().forEach(focus::unpin);
    }

    private Focus focus() {
        return serverWorld().focus(authoritativeClient().orElseThrow());
    }

    private void onDefeated(Vector3 where) {
        var unused = replays.upload(requireNonNull(lastSeconds).take())
                .thenCompose(recording -> replays.leaveBloodstain(recording, where))
                .whenComplete((bloodstain, failure) -> watcher.onBloodstain(Optional.ofNullable(bloodstain)));
    }

    private void apply(Item.Kind used) {
        switch (used) {
            case MEDKIT -> health.set(FULL_HEALTH);
            case CLUB -> hasClub.set(true);
        }
    }

    private void onEmote(Emote shown) {
        emotes.set(emotes.get() + 1);
        emoted.call(shown);
    }

    private void onPing(int number) {
        pong.call(new Pong(number, emotes.get()));
    }
}
