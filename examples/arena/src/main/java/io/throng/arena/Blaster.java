package io.throng.arena;

import io.throng.model.Component;
import io.throng.model.MulticastRpc;
import io.throng.model.ServerRpc;
import io.throng.model.Vector3;
import io.throng.model.World;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;

/** A player's gun. The client says whom it hit, and the server checks that against where the target was shown. */
public final class Blaster extends Component {
    public static final double RANGE_METRES = 40;
    public static final double TARGET_RADIUS_METRES = 0.5;
    public static final int DAMAGE = 10;

    /** Enough for the midground's delay and a slow link. */
    private static final Duration MAX_REWIND = Duration.ofMillis(600);

    public record Shot(float yaw, Optional<Figure> target) {}

    /** What bystanders need to draw a shot, from where they show its shooter. */
    public record Tracer(float yaw, boolean isHit) {}

    public final ServerRpc<Shot> fire =
            serverRpc("fire", Shot.class, this::onFire).maxRewind(MAX_REWIND).limit(8);

    private final Player player;
    private final MulticastRpc<Tracer> fired;

    Blaster(Player player, Consumer<Tracer> listener) {
        super(player, "blaster");
        this.player = player;
        fired = multicastRpc("fired", Tracer.class, listener).unreliable().toMidground();
    }

    private void onFire(Shot shot) {
        Optional<Figure> hit = shot.target().filter(target -> player.canHurt(target) && isInLine(target, shot.yaw()));
        fired.call(new Tracer(shot.yaw(), hit.isPresent()));
        world().gameState(Scoreboard.class).onShot(hit.isPresent());
        hit.ifPresent(target -> player.strike(target, DAMAGE));
    }

    private boolean isInLine(Figure target, double yaw) {
        Vector3 shown = target.movement.poseAt(viewTime()).position();
        double x = shown.x() - player.movement.x();
        double y = shown.y() - player.movement.y();
        double cos = Math.cos(Math.toRadians(yaw));
        double sin = Math.sin(Math.toRadians(yaw));
        double ahead = x * cos + y * sin;
        return ahead >= 0 && ahead <= RANGE_METRES && Math.abs(y * cos - x * sin) <= TARGET_RADIUS_METRES;
    }

    private World world() {
        return player.world();
    }
}
