package io.throng.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.throng.model.ActorTypes;
import io.throng.model.GameMode;
import io.throng.model.MorpheusActor;
import io.throng.model.Movement;
import io.throng.model.WorldSettings;
import io.throng.testkit.TestWorld;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a client has of an actor as it ends play there. */
class EndingTest implements GameMode {
    final class Lamp extends MorpheusActor {
        final Movement movement = movement();

        @Override
        protected void endPlay() {
            if (!world().isServer()) {
                endings.add(level() + " at " + Math.round(movement.x() * 100) + " cm");
            }
        }
    }

    static final class Talkative extends MorpheusActor {
        @Override
        public String toString() {
            return "at " + level();
        }
    }

    private final List<String> endings = new ArrayList<>();
    private final TestWorld world = TestWorld.of(() -> this, WorldSettings.STANDARD.withPlaces(1, 1));

    @Override
    public void declare(ActorTypes types) {
        types.add(Lamp.class, Lamp::new);
    }

    private Lamp lampAt(double metres) {
        return world.server().spawn(Lamp.class, lamp -> lamp.movement.moveTo(metres, 0, 0));
    }

    @ParameterizedTest(name = "by hiding: {0}")
    @ValueSource(booleans = {false, true})
    void itEndsAtTheLevelAndThePrecisionAtWhichItWasHeld(boolean hides) {
        world.join();
        Lamp lamp = lampAt(3.05);
        world.settle();
        if (hides) {
            world.server().hide(lamp);
        } else {
            world.server().destroy(lamp);
        }
        world.settle();

        assertThat(endings).containsExactly("FOREGROUND at 305 cm");
    }

    @Test
    void aToStringThatNeedsASpawnedActorIsReportedByName() {
        assertThatThrownBy(() -> TestWorld.of(() -> types -> types.add(Talkative.class, Talkative::new)))
                .hasMessageContaining("Talkative is not spawned");
    }
}
