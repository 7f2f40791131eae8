package io.throng.quiz;

import static java.lang.Double.NEGATIVE_INFINITY;
import static java.lang.Double.POSITIVE_INFINITY;

import io.throng.model.IntProperty;
import io.throng.model.Level;
import io.throng.model.MorpheusActor;
import io.throng.model.Movement;
import io.throng.model.Vector3;
import io.throng.model.World;
import java.util.List;

/** A square of the floor, such as an answer or the door. The level file places it and names it. */
final class Zone extends MorpheusActor {
    /** The zones of a question's answers, in order. */
    static final List<String> ANSWERS = List.of("A", "B", "C", "D");

    final Movement movement = movement();
    final IntProperty width = intProperty("width", 1, 200);

    Zone() {
        minimumLevel(Level.FOREGROUND);
    }

    static Zone named(World world, String name) {
        return world.startupActor(name, Zone.class).orElseThrow();
    }

    List<Contestant> occupants() {
        double half = width.get() / 2.0;
        return serverWorld()
                .inBox(
                        new Vector3(movement.x() - half, movement.y() - half, NEGATIVE_INFINITY),
                        new Vector3(movement.x() + half, movement.y() + half, POSITIVE_INFINITY),
                        Contestant.class);
    }
}
