package io.throng.quiz;

import io.throng.model.Level;
import io.throng.model.MorpheusActor;
import io.throng.model.Movement;
import io.throng.model.ServerWorld;

/** Scenery that parades around the floor. It gives way to people when a client's levels are shared out. */
final class Mascot extends MorpheusActor {
    static final int COUNT = 60;
    static final double PARADE_METRES = 42;
    private static final double RADIANS_PER_SECOND = 0.04;

    final Movement movement = movement();
    private double radians;

    Mascot() {
        maximumLevel(Level.MIDGROUND);
        rankingWeight(0.25);
    }

    static void spawnParade(ServerWorld world) {
        for (int i = 0; i < COUNT; i++) {
            double place = 2 * Math.PI * i / COUNT;
            world.spawn(Mascot.class, mascot -> mascot.advance(place));
        }
    }

    @Override
    protected void tick(double seconds) {
        if (hasAuthority()) {
            advance(RADIANS_PER_SECOND * seconds);
        }
    }

    private void advance(double byRadians) {
        radians += byRadians;
        movement.moveTo(PARADE_METRES * Math.cos(radians), PARADE_METRES * Math.sin(radians), 0);
    }
}
