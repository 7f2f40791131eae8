package io.throng.arena;

import io.throng.model.ArrayProperty;
import io.throng.model.Component;
import io.throng.model.MorpheusActor;
import io.throng.model.NamedTimer;
import io.throng.model.ServerWorld;
import io.throng.model.Timer;
import io.throng.model.World;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Performers whom every client sees in full. Every five seconds comes a wave: one performer calls, and all change gesture. */
public final class Show extends Component {
    public static final int PERFORMERS = 5;
    public static final int SECONDS_BETWEEN_WAVES = 5;

    private static final List<Figure.Gesture> GESTURES = List.of(Figure.Gesture.values());

    private final ArrayProperty<Optional<Wanderer>> performers =
            referenceArrayProperty("performers", Wanderer.class, PERFORMERS).serverOnly();
    private final NamedTimer waves = namedTimer("waves", this::wave);

    Show(MorpheusActor gameState) {
        super(gameState, "show");
    }

    /** The gesture that everyone holds from this wave until the next. Consecutive waves have different gestures. */
    public static Figure.Gesture gesture(int wave) {
        return GESTURES.get(wave % GESTURES.size());
    }

    /** Makes the first wanderers performers, by boosting them into every foreground. Returns the timer of the waves. */
    public static Timer start(ServerWorld world) {
        Show show = world.gameState(Scoreboard.class).show;
        List<Wanderer> first =
                world.actors(Wanderer.class).stream().limit(PERFORMERS).toList();
        first.forEach(performer -> performer.isPerformer.set(performer.boost()));
        show.performers.setAll(first.stream().map(Optional::of).toList());
        show.waves.every(Duration.ofSeconds(SECONDS_BETWEEN_WAVES));
        return show.waves;
    }

    private void wave() {
        World world = actor().world();
        int wave = world.tick() / (SECONDS_BETWEEN_WAVES * world.tickHz());
        world.actors(Figure.class).forEach(figure -> figure.gesture.set(gesture(wave)));
        performers.asList().stream()
                .flatMap(Optional::stream)
                .skip(wave % PERFORMERS)
                .findFirst()
                .ifPresent(performer -> performer.cue.call(gesture(wave)));
    }
}
