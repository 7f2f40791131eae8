package io.throng.arena;

import io.throng.model.BooleanProperty;
import io.throng.model.IntProperty;
import io.throng.model.Level;
import io.throng.model.MorpheusActor;
import io.throng.model.Movement;
import io.throng.model.NamedTimer;
import io.throng.model.Property;
import io.throng.model.Vector3;
import java.time.Duration;

/** A spot that hands an item to whoever steps on it, and then takes a while to refill. */
public final class Pickup extends MorpheusActor {
    private static final double REACH_METRES = 1.5;
    private static final Duration REFILL = Duration.ofSeconds(10);

    public final Movement movement = movement();
    public final Property<Vector3> scale = scale();
    public final Property<Item.Kind> kind =
            enumProperty("kind", Item.Kind.MEDKIT).level(Level.MIDGROUND);
    public final BooleanProperty stocked =
            booleanProperty("stocked").initial(true).level(Level.MIDGROUND);
    public final IntProperty charges = intProperty("charges", 1, Item.MAX_CHARGES);

    private final NamedTimer nextOffer = namedTimer("nextOffer", this::offer);

    @Override
    protected void beginPlay() {
        if (hasAuthority()) {
            offer();
        }
    }

    private void offer() {
        boolean isTaken = serverWorld().near(movement.position(), REACH_METRES, Player.class).stream()
                .anyMatch(player -> player.inventory.give(kind.get(), charges.get()));
        stocked.set(!isTaken);
        nextOffer.after(isTaken ? REFILL : Duration.ofMillis(100));
    }
}
