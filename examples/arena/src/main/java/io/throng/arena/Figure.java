package io.throng.arena;

import io.throng.model.IntProperty;
import io.throng.model.Level;
import io.throng.model.MorpheusActor;
import io.throng.model.Movement;
import io.throng.model.Property;

/** A player or a wanderer. Every client sees its team and gesture, and the midground adds its health. */
public abstract class Figure extends MorpheusActor {
    public static final int FULL_HEALTH = 100;

    public enum Gesture {
        NONE,
        WAVE,
        CHEER,
        CLAP
    }

    public final Movement movement = movement().clientAuthority().rewindable();
    public final IntProperty team = intProperty("team", 0, 1).level(Level.BACKGROUND);
    public final Property<Gesture> gesture =
            enumProperty("gesture", Gesture.NONE).level(Level.BACKGROUND);
    public final IntProperty health =
            intProperty("health", 0, FULL_HEALTH).initial(FULL_HEALTH).level(Level.MIDGROUND);
    public final Property<String> name;

    Figure(Level lowestWithName) {
        name = stringProperty("name", 32).level(lowestWithName);
    }

    /** Returns true if that knocked the figure out, in which case it gets up again at full health. */
    boolean hurt(int damage) {
        boolean isOut = health.get() <= damage;
        health.set(isOut ? FULL_HEALTH : health.get() - damage);
        return isOut;
    }
}
