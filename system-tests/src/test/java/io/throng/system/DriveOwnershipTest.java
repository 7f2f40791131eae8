package io.throng.system;

import static org.assertj.core.api.Assertions.assertThat;

import io.throng.model.Drive;
import io.throng.model.MorpheusActor;
import io.throng.model.Movement;
import io.throng.testkit.TestClient;
import io.throng.testkit.TestWorld;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Input from an earlier period of ownership never runs. */
class DriveOwnershipTest {
    record Pedals(int throttle) {}

    static final class Hero extends MorpheusActor {}

    static final class Car extends MorpheusActor {
        final List<Integer> applied = new ArrayList<>();
        final Movement movement = movement();
        final Drive<Pedals> drive = drive(new Pedals(0), (pedals, seconds) -> applied.add(pedals.throttle()));
    }

    @Test
    void anInputThatWasGivenButNotYetSentStaysInItsPeriodOfOwnership() {
        TestWorld world =
                TestWorld.of(() -> types -> types.player(Hero.class, Hero::new).add(Car.class, Car::new));
        Car car = world.server().spawn(Car.class);
        TestClient ada = world.join();
        Car hers = ada.replicaOf(car);
        car.setOwner(ada.onServer(Hero.class));
        world.runUntil("she has it", hers::isOwned);

        hers.drive.set(new Pedals(10));
        car.clearOwner();
        car.setOwner(ada.onServer(Hero.class));
        world.run(Duration.ofSeconds(1));

        assertThat(car.applied).containsOnly(0);
    }

    @ParameterizedTest(name = "{0} ticks away")
    @ValueSource(ints = {0, 2, 6, 30})
    void aCarThatComesBackToItsDriverStartsFromTheIdleInput(int ticksAway) {
        TestWorld world =
                TestWorld.of(() -> types -> types.player(Hero.class, Hero::new).add(Car.class, Car::new));
        Car car = world.server().spawn(Car.class);
        TestClient ada = world.join();
        ada.link().delay(Duration.ofMillis(150), Duration.ofMillis(20));
        car.setOwner(ada.onServer(Hero.class));
        world.settle();
        ada.replicaOf(car).drive.set(new Pedals(10));
        world.runUntil("her input runs", () -> car.applied.contains(10));

        car.clearOwner();
        car.applied.clear();
        for (int i = 0; i < ticksAway; i++) {
            world.tick();
        }
        car.setOwner(ada.onServer(Hero.class));
        world.run(Duration.ofSeconds(3));
        assertThat(car.applied).containsOnly(0);

        ada.replicaOf(car).drive.set(new Pedals(3));
        world.run(Duration.ofSeconds(1));
        assertThat(car.applied).containsOnly(0, 3);
    }
}
