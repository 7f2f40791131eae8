package io.throng.system;

import static org.assertj.core.api.Assertions.assertThat;

import io.throng.model.Timer;
import io.throng.testkit.TestWorld;
import io.throng.testkit.internal.sim.Simulation;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class TimerTest {
    private final Simulation world = new TestGame().simulate();
    private final List<Object> log = new ArrayList<>();

    @Test
    void aTimerRunsOnTheFirstTickAtOrAfterItsTime() {
        world.server().after(Duration.ofSeconds(1), () -> log.add(world.server().tick()));
        world.server().after(Duration.ofMillis(40), () -> log.add(world.server().tick()));
        world.server().after(Duration.ofMillis(500), () -> log.add("cancelled")).cancel();

        world.run(Duration.ofSeconds(3));

        assertThat(log).containsExactly(2, 30);
    }

    @Test
    void aRepeatingTimerKeepsItsPaceSurvivesAnExceptionAndCanStopItself() {
        Timer[] timer = new Timer[1];
        timer[0] = world.server().every(Duration.ofMillis(250), () -> {
            log.add(world.server().tick());
            if (log.size() == 4) {
                timer[0].cancel();
            }
            throw new IllegalStateException("a bug in the game");
        });

        world.run(Duration.ofSeconds(3));

        assertThat(log).containsExactly(8, 15, 23, 30);
    }

    @Test
    void aTimerThatSetsItselfAgainAtOnceRunsOnceATick() {
        again();

        world.runUntil("ten ticks pass", () -> world.server().tick() == 10);

        assertThat(log).hasSize(11);
    }

    private void again() {
        log.add("run");
        world.server().after(Duration.ZERO, this::again);
    }

    @Test
    void aLibraryThatIsMissingStopsOnlyTheCodeThatNeedsIt() {
        TestWorld yard = TestWorld.of(Yard::new);
        List<Throwable> thrown = yard.expectExceptions();
        yard.server().every(Duration.ofSeconds(1), () -> {
            throw new NoClassDefFoundError("org/example/Physics");
        });

        yard.run(Duration.ofMillis(2500));

        assertThat(thrown).hasSize(2).hasOnlyElementsOfType(NoClassDefFoundError.class);
    }
}
