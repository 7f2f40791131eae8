package io.throng.quiz;

import io.throng.model.Level;
import io.throng.model.MorpheusActor;
import io.throng.model.Movement;
import io.throng.model.ServerWorld;
import java.util.List;

/** Scenery that parades around the floor. It gives way to people when a client's levels are shared out. */
final class Mascot extends MorpheusActor {
    static final int COUNT = 60;
    static final double PARADE_METRES = 42;
    private static final double RADIANS_PER_SECOND = 0.04;

    final Movement movement = movement();

    Mascot() {
        maximumLevel(Level.MIDGROUND);
        rankingWeight(0.25);
    }

    static void spawnParade(ServerWorld world) {
        for (int i = 0; i < COUNT; i++) {
            world.spawn(Mascot.class);
        }
        moveParade(world);
    }

    /** The server calls this. An actor's own {@code tick} would also run on every client, for each mascot on each frame. */
    static void moveParade(ServerWorld world) {
        List<Mascot> parade = world.actors(Mascot.class);
        for (int i = 0; i < parade.size(); i++) {
            double radians = 2 * Math.PI * i / parade.size() + RADIANS_PER_SECOND * world.time();
            parade.get(i).movement.moveTo(PARADE_METRES * Math.cos(radians), PARADE_METRES * Math.sin(radians), 0);
        }
    }
}
