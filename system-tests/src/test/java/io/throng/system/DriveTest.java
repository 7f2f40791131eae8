package io.throng.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.throng.base.internal.counters.Counters;
import io.throng.client.Crowd;
import io.throng.client.internal.runtime.ClientRuntime;
import io.throng.engine.internal.world.GameWorld;
import io.throng.model.ActorTypes;
import io.throng.model.Drive;
import io.throng.model.FloatProperty;
import io.throng.model.GameMode;
import io.throng.model.MorpheusActor;
import io.throng.model.Movement;
import io.throng.model.Vector3;
import io.throng.model.internal.counters.GameCounter;
import io.throng.model.internal.driving.Inputs;
import io.throng.model.internal.messages.Messages;
import io.throng.model.internal.values.Codecs;
import io.throng.testkit.TestClient;
import io.throng.testkit.TestWorld;
import java.time.Duration;
import java.util.Collections;
import java.util.SplittableRandom;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** At a round trip of 150 ms and 5% loss. */
class DriveTest implements GameMode {
    record Pedals(float throttle, float turn) {
        /** Stands for a test that only the server's build has. */
        static boolean isStrict;

        Pedals {
            if (isStrict && throttle > 1) {
                throw new IllegalArgumentException("too much throttle");
            }
        }
    }

    static final class Kart extends MorpheusActor {
        final Movement movement = movement();
        final FloatProperty speed = floatProperty("speed").predicted();
        final Drive<Pedals> drive = drive(new Pedals(0, 0), this::step).onCorrection(() -> this.corrections++);
        int corrections;
        int steps;
        double wall = Double.POSITIVE_INFINITY;

        private void step(Pedals pedals, double seconds) {
            steps++;
            speed.set((float) (speed.get() * 0.9 + pedals.throttle));
            movement.face(movement.yaw() + pedals.turn * 7 * seconds);
            double heading = Math.toRadians(movement.yaw());
            movement.moveTo(
                    Math.min(wall, movement.x() + speed.get() * seconds * Math.cos(heading)),
                    movement.y() + speed.get() * seconds * Math.sin(heading),
                    0);
        }
    }

    static final class Racer extends MorpheusActor {}

    private final TestWorld world = TestWorld.of(() -> this);
    private final Kart kart = world.server().spawn(Kart.class);
    private final TestClient ada = world.join();
    private final TestClient bob = world.join();
    private final Kart own = ada.replicaOf(kart);
    private final Counters counters = ((GameWorld) world.server()).parts.counters;

    @Override
    public void declare(ActorTypes types) {
        types.add(Kart.class, Kart::new).player(Racer.class, Racer::new);
    }

    @BeforeEach
    void getIn() {
        ada.link().loss(0.05).delay(Duration.ofMillis(75), Duration.ofMillis(10));
        kart.setOwner(ada.onServer(Racer.class));
        world.run(Duration.ofSeconds(2));
    }

    @Test
    void theDriverMovesAtOnceAndIsNeverCorrectedWhileTheServerAgrees() {
        own.drive.set(new Pedals(1, 0));
        world.run(Duration.ofMillis(40));
        assertThat(own.movement.x()).isPositive();
        assertThat(kart.movement.x()).isZero();

        var random = new SplittableRandom(1);
        for (int i = 0; i < 600; i++) {
            own.drive.set(new Pedals(random.nextFloat(), random.nextFloat(-1, 3)));
            world.run(Duration.ofMillis(50));
        }
        stop();

        assertThat(own.corrections).isZero();
        assertThat(kart.movement.position().distanceTo(Vector3.ZERO)).isGreaterThan(50);
        assertThat(own.movement.distanceTo(kart.movement)).isLessThan(0.001);
        assertThat(bob.replicaOf(kart).movement.distanceTo(kart.movement)).isLessThan(0.01);
        assertThat(counters.get(GameCounter.INPUTS_TOO_FAST)).isZero();
    }

    @Test
    void itConvergesWithoutAPopWhenTheServerKnowsOfAWall() {
        kart.wall = 5;
        Crowd crowd = ada.client().crowd();
        own.drive.set(new Pedals(1, 0));
        double last = 0;
        for (int frame = 0; frame < 400; frame++) {
            own.drive.set(new Pedals(frame < 150 ? 1 : 0, 0));
            world.run(Duration.ofMillis(8));
            double shown = crowd.pose(own, ada.world().time()).position().x();
            assertThat(shown).isCloseTo(last, within(0.3));
            last = shown;
        }
        stop();

        assertThat(own.corrections).isPositive();
        assertThat(own.movement.x()).isCloseTo(5, within(0.006));
    }

    @Test
    void anotherDriverTakesOverAndTheFirstSeesWhatEveryoneDoes() {
        own.drive.set(new Pedals(1, 0));
        world.run(Duration.ofSeconds(1));

        kart.setOwner(bob.onServer(Racer.class));
        world.run(Duration.ofSeconds(1));
        bob.replicaOf(kart).drive.set(new Pedals(-1, 0));
        world.run(Duration.ofSeconds(3));
        bob.replicaOf(kart).drive.set(new Pedals(0, 0));
        world.run(Duration.ofSeconds(5));

        assertThat(own.drive.isPredicting()).isFalse();
        assertThat(bob.replicaOf(kart).drive.isPredicting()).isTrue();
        assertThat(own.movement.x()).isNegative().isCloseTo(kart.movement.x(), within(0.01));
    }

    @Test
    void aSilentDriversKartCoastsToAStop() {
        own.drive.set(new Pedals(1, 0));
        world.run(Duration.ofSeconds(1));

        ada.link().loss(1);
        world.run(Duration.ofSeconds(4));
        assertThat(kart.speed.get()).isLessThan(0.01f);

        ada.link().loss(0.05);
        stop();
        assertThat(own.movement.distanceTo(kart.movement)).isLessThan(0.01);
    }

    @Test
    void inputFasterThanTheTickGainsNoSteps() {
        int before = kart.steps;
        for (int number = 1000; number < 1900; number += 3) {
            forge(ada, number);
            world.tick();
        }

        assertThat(kart.steps - before).isBetween(290, 308);
        assertThat(counters.get(GameCounter.INPUTS_TOO_FAST)).isGreaterThan(500);
    }

    @Test
    void inputFromAnotherClientIsRefused() {
        forge(bob, 1000);
        world.settle();

        assertThat(kart.movement.x()).isZero();
        assertThat(counters.get(GameCounter.CALLS_WITHOUT_AUTHORITY)).isOne();
    }

    @Test
    void aClientCannotWriteWhatItPredictsOutsideTheStep() {
        assertThatThrownBy(() -> own.movement.moveTo(9, 9, 9)).hasMessageContaining("no authority");
    }

    @Test
    void theServerCanSteerOnTheTickThatItTakesTheWheel() {
        kart.clearOwner();
        kart.drive.set(new Pedals(1, 0));
        world.run(Duration.ofSeconds(1));

        assertThat(kart.movement.x()).isPositive();
    }

    @Test
    void aLateCopyOfAnInputIsNotAppliedAgainWhenItsDriverIsBack() {
        ada.link().loss(0);
        int givenTick = world.server().tick() + 1;
        forge(ada, 1000, givenTick);
        world.run(Duration.ofSeconds(8));
        double x = kart.movement.x();
        kart.setOwner(bob.onServer(Racer.class));
        world.tick();
        kart.setOwner(ada.onServer(Racer.class));

        forge(ada, 1000, givenTick);
        world.run(Duration.ofSeconds(2));

        assertThat(x).isPositive();
        assertThat(kart.movement.x()).isCloseTo(x, within(0.001));
    }

    private void stop() {
        own.drive.set(new Pedals(0, 0));
        world.run(Duration.ofSeconds(5));
    }

    private void forge(TestClient from, int number) {
        forge(from, number, world.server().tick() + 1);
    }

    private void forge(TestClient from, int number, int givenTick) {
        var runtime = (ClientRuntime) from.client();
        byte[] inputs = new Inputs<>(number, Collections.nCopies(Inputs.CARRIED, new Pedals(1, 0)))
                .encode(kart.id(), givenTick, Codecs.of(Pedals.class));
        runtime.link().outbox().sendUnreliably(Messages.DRIVE_INPUT, inputs);
    }

    @Test
    void inputSetBeforeTakingTheWheelIsNotKept() {
        bob.replicaOf(kart).drive.set(new Pedals(1, 0));
        kart.setOwner(bob.onServer(Racer.class));
        world.run(Duration.ofSeconds(2));

        assertThat(bob.replicaOf(kart).drive.isPredicting()).isTrue();
        assertThat(kart.movement.x()).isZero();
    }

    @Test
    void aDriverWhoseInputTheServerRefusesIsCorrected() {
        own.drive.set(new Pedals(2, 0));
        Pedals.isStrict = true;
        try {
            world.run(Duration.ofSeconds(10));
        } finally {
            Pedals.isStrict = false;
        }

        assertThat(kart.movement.x()).isZero();
        assertThat(own.movement.x()).as("only the inputs in flight are ahead").isLessThan(8);
        assertThat(counters.get(GameCounter.CALLS_INVALID)).isGreaterThan(200);
    }
}
