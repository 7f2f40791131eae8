package io.throng.model.internal.patches;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.throng.model.Drive;
import io.throng.model.MorpheusActor;
import io.throng.model.Movement;
import io.throng.model.internal.hosting.ActorClass;
import io.throng.model.internal.hosting.ActorClasses;
import org.junit.jupiter.api.Test;

class TypeMatchTest {
    record Pedal(float throttle) {}

    record Lever(boolean isPulled) {}

    static final class Car extends MorpheusActor {
        final Movement movement = movement();
        final Drive<Pedal> drive = drive(new Pedal(0), (input, seconds) -> {});
    }

    static final class Tram extends MorpheusActor {
        final Movement movement = movement();
        final Drive<Lever> drive = drive(new Lever(false), (input, seconds) -> {});
    }

    static final class Wreck extends MorpheusActor {
        final Movement movement = movement();
    }

    private final ActorClasses classes = ActorClasses.of(
            types -> types.add(Car.class, Car::new).add(Tram.class, Tram::new).add(Wreck.class, Wreck::new));
    private final ActorClass car = classes.get(Car.class);

    @Test
    void aDriveWithAnotherInputIsRefusedByName() {
        assertThatThrownBy(() ->
                        TypeMatch.check(car.type(), classes.get(Tram.class).type()))
                .hasMessageContainingAll("Car.drive", "isPulled", "@Fallback");
    }

    @Test
    void aDriveThatOnlyOneSideHasLocksNobodyOut() {
        ActorClass wreck = classes.get(Wreck.class);

        assertThatCode(() -> TypeMatch.check(car.type(), wreck.type())).doesNotThrowAnyException();
        assertThatCode(() -> TypeMatch.check(wreck.type(), car.type())).doesNotThrowAnyException();
    }
}
