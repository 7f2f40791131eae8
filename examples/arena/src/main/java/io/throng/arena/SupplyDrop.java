package io.throng.arena;

import io.throng.model.Component;
import io.throng.model.MorpheusActor;
import io.throng.model.NamedTimer;
import java.time.Duration;

/** A sublevel that lands for twenty seconds in every minute. */
final class SupplyDrop extends Component {
    private static final String SUBLEVEL = "supply-drop";

    private final NamedTimer landing = namedTimer("landing", this::land);
    private final NamedTimer leaving =
            namedTimer("leaving", () -> actor().serverWorld().unload(SUBLEVEL));

    SupplyDrop(MorpheusActor gameState) {
        super(gameState, "supplyDrop");
    }

    void start() {
        // A level file given in place of the arena's own may have no supply drop.
        if (actor().serverWorld().allSublevels().contains(SUBLEVEL)) {
            landing.every(Duration.ofMinutes(1));
        }
    }

    private void land() {
        actor().serverWorld().load(SUBLEVEL);
        leaving.after(Duration.ofSeconds(20));
    }
}
