package io.throng.arena;

import io.throng.model.Level;
import io.throng.model.MorpheusActor;
import io.throng.model.Movement;
import io.throng.model.Pose;
import io.throng.model.Property;
import io.throng.model.Rotation;
import io.throng.model.Vector3;
import java.util.Optional;

/** A flat ferry that waits at its dock, and then sails a circle back to it. Players step on and off by themselves, and walk on its deck. */
public final class Ferry extends MorpheusActor {
    public static final double HALF_LENGTH_METRES = 6;
    public static final double HALF_WIDTH_METRES = 3;

    private static final double METRES_PER_SECOND = 5;
    private static final double SAILING_SECONDS = 24;
    private static final double DOCKED_SECONDS = 8;
    private static final double RADIUS_METRES = METRES_PER_SECOND * SAILING_SECONDS / (2 * Math.PI);

    /** Where the ferry docks, and the game time at which it first did. */
    record Timetable(Pose dock, double since) {}

    /** It is walkable a little beyond its corners, since a client moves first and steps off afterwards. */
    public final Movement movement = movement().walkable(Math.hypot(HALF_LENGTH_METRES, HALF_WIDTH_METRES) + 1);

    private final Property<Timetable> timetable = recordProperty(
                    "timetable", new Timetable(new Pose(Vector3.ZERO, Rotation.NONE), 0))
            .serverOnly();

    public Ferry() {
        // A player must see exactly where the deck is before stepping onto it, however many people are nearer.
        minimumLevel(Level.FOREGROUND);
    }

    /** On a client, after each move: steps its player onto the deck or off it. {@code drawn} is the ferry's pose from the crowd. */
    public void carry(Player player, Pose drawn) {
        double x = player.movement.x() - drawn.position().x();
        double y = player.movement.y() - drawn.position().y();
        double heading = Math.toRadians(drawn.rotation().yaw());
        if (Math.abs(x * Math.cos(heading) + y * Math.sin(heading)) <= HALF_LENGTH_METRES
                && Math.abs(y * Math.cos(heading) - x * Math.sin(heading)) <= HALF_WIDTH_METRES) {
            player.movement.stepOnto(movement);
        } else if (player.movement.parent().equals(Optional.of(this))) {
            player.movement.stepOff();
        }
    }

    @Override
    protected void beginPlay() {
        if (hasAuthority()) {
            timetable.set(new Timetable(movement.pose(), world().time()));
        }
    }

    @Override
    protected void tick(double tickSeconds) {
        if (hasAuthority()) {
            Pose dock = timetable.get().dock();
            double seconds = (world().time() - timetable.get().since()) % (DOCKED_SECONDS + SAILING_SECONDS);
            double start = Math.toRadians(dock.rotation().yaw());
            double heading = start + 2 * Math.PI * Math.max(0, seconds - DOCKED_SECONDS) / SAILING_SECONDS;
            movement.moveTo(
                    dock.position().x() + RADIUS_METRES * (Math.sin(heading) - Math.sin(start)),
                    dock.position().y() - RADIUS_METRES * (Math.cos(heading) - Math.cos(start)),
                    dock.position().z());
            movement.face(Math.toDegrees(heading));
        }
    }
}
