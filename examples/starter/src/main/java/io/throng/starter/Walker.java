package io.throng.starter;

import io.throng.model.Disposable;
import io.throng.model.IntProperty;
import io.throng.model.Level;
import io.throng.model.MorpheusActor;
import io.throng.model.Movement;
import io.throng.model.MulticastRpc;
import io.throng.model.Property;
import io.throng.model.ServerRpc;
import java.util.Comparator;
import java.util.Optional;
import java.util.random.RandomGenerator;

/** One class serves the server and every client. Its fields say what is replicated, and how far. */
public final class Walker extends MorpheusActor {
    private static final double METRES_PER_SECOND = 3;
    private static final double FIELD_RADIUS = 60;
    private static final double EARSHOT_METRES = 30;

    record Cheer(Optional<Walker> target) {}

    /** Everyone sees it, however far away. A player's own client writes it. */
    final Movement movement = movement().clientAuthority();

    /** The nearest 500 see it. */
    final IntProperty fans = intProperty("fans", 0, 9999).level(Level.MIDGROUND);

    /** The nearest 50 see it, as they do whatever names no level. */
    final Property<String> name = stringProperty("name", 128);

    /** A client asks, and the server judges. */
    final ServerRpc<Cheer> cheer = serverRpc("cheer", Cheer.class, this::onCheer);

    /** The server tells those who are near. */
    final MulticastRpc<String> cheered = multicastRpc("cheered", String.class, fan -> lastFan = fan);

    /** Not replicated: each side has its own. Only clients use it, so a new engine can do without it. */
    @Disposable
    String lastFan = "";

    void placeAtRandom(RandomGenerator random) {
        movement.moveTo(random.nextDouble(-40, 40), random.nextDouble(-40, 40), 0);
        movement.face(random.nextDouble(360));
    }

    /** Only the side with authority may do this. */
    void stroll(RandomGenerator random, double seconds) {
        double x = movement.x();
        double y = movement.y();
        double yaw = Math.hypot(x, y) > FIELD_RADIUS
                ? Math.toDegrees(Math.atan2(-y, -x))
                : movement.yaw() + random.nextDouble(-180, 180) * seconds;
        double metres = METRES_PER_SECOND * seconds;
        movement.face(yaw);
        movement.moveTo(x + metres * Math.cos(Math.toRadians(yaw)), y + metres * Math.sin(Math.toRadians(yaw)), 0);
    }

    Optional<Walker> nearest() {
        return world().actors(Walker.class).stream()
                .filter(other -> other.id() != id())
                .min(Comparator.comparingDouble(other -> other.movement.distanceTo(movement)));
    }

    private void onCheer(Cheer request) {
        request.target()
                .filter(target -> target.movement.distanceTo(movement) < EARSHOT_METRES)
                .ifPresent(target -> {
                    target.fans.set(Math.min(9999, target.fans.get() + 1));
                    target.cheered.call(name.get());
                });
    }
}
