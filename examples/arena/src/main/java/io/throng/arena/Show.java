package io.throng.arena;

import io.throng.model.ServerWorld;
import io.throng.model.Timer;
import java.time.Duration;
import java.util.List;

/** Performers whom every client sees in full. Every five seconds comes a wave: one performer calls, and all change gesture. */
public final class Show {
    public static final int PERFORMERS = 5;
    public static final int SECONDS_BETWEEN_WAVES = 5;

    private static final List<Figure.Gesture> GESTURES = List.of(Figure.Gesture.values());

    private Show() {}

    /** The gesture that everyone holds from this wave until the next. Consecutive waves have different gestures. */
    public static Figure.Gesture gesture(int wave) {
        return GESTURES.get(wave % GESTURES.size());
    }

    /** Makes the first wanderers performers, by boosting them into every foreground. Returns the timer of the waves. */
    public static Timer start(ServerWorld world) {
        List<Wanderer> performers =
                world.actors(Wanderer.class).stream().limit(PERFORMERS).toList();
        performers.forEach(performer -> performer.isPerformer.set(performer.boost()));
        return world.every(Duration.ofSeconds(SECONDS_BETWEEN_WAVES), () -> {
            int wave = world.tick() / (SECONDS_BETWEEN_WAVES * world.tickHz());
            world.actors(Figure.class).forEach(figure -> figure.gesture.set(gesture(wave)));
            performers.stream()
                    .filter(Wanderer::isAlive)
                    .skip(wave % PERFORMERS)
                    .findFirst()
                    .ifPresent(performer -> performer.cue.call(gesture(wave)));
        });
    }
}
