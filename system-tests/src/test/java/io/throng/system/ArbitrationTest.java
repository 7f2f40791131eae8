package io.throng.system;

import static org.assertj.core.api.Assertions.assertThat;

import io.throng.engine.internal.core.EngineSettings;
import io.throng.engine.internal.takeover.RoleStatus;
import io.throng.engine.internal.takeover.RoleStatus.Role;
import io.throng.engine.internal.takeover.TakeoverSettings;
import io.throng.model.ActorTypes;
import io.throng.model.DisconnectReason;
import io.throng.model.Timer;
import io.throng.model.internal.settings.Profile;
import io.throng.testkit.internal.sim.SimClient;
import io.throng.testkit.internal.sim.SimEngine;
import io.throng.testkit.internal.sim.Simulation;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Which engine runs the world when engines, their link and the arbiter fail. */
class ArbitrationTest {
    private static final Duration LONG = Duration.ofSeconds(5);

    private Timer moving;
    private final Simulation simulation =
            new Simulation(new Mine(), new EngineSettings(Profile.STANDARD.settings()), 1);
    private final SimEngine first = simulation.primary();
    private final SimClient alice = simulation.join("alice");
    private final SimEngine second = standby();

    /** A quiet world sends its clients few packets, so something has to move for a gap to show. */
    @BeforeEach
    void keepMoving() {
        Mine.Miner miner = alice.own(Mine.Miner.class);
        moving = alice.client().world().every(Duration.ofMillis(10), () -> {
            if (miner.isAlive()) {
                miner.movement.moveTo(simulation.nowNs() / 1e9, 0, 0);
            }
        });
        simulation.run(Duration.ofMillis(500));
    }

    @Test
    void aStandbyTakesOverWithinASecondAndAnotherCanThenFollowIt() {
        first.kill();
        assertThat(longestGap(LONG)).isBetween(Duration.ofMillis(600), Duration.ofMillis(850));
        SimEngine third = standby();
        second.kill();
        simulation.run(LONG);

        assertThat(third.status())
                .extracting(RoleStatus::role, RoleStatus::term)
                .containsExactly(Role.PRIMARY, 3);
        assertPlays();
    }

    @Test
    void aHandoverCostsAFewTicks() {
        SimEngine next = simulation.addEngine(new Mine(), TakeoverSettings.Start.HANDOVER);

        assertThat(longestGap(LONG)).isLessThan(Duration.ofMillis(100));
        assertThat(roles(first, second, next)).containsExactly(Role.REPLACED, Role.STANDBY, Role.PRIMARY);
        assertThat(first.engine().succession().replaced().join().wasPlanned()).isTrue();
    }

    @Test
    void aHungEngineThatWakesReachesNobodyAndEnds() {
        Mine.Miner stale = first.engine().world().actors(Mine.Miner.class).get(0);
        simulation.gateway(0).lines().setCutOff(second, true);
        first.setPaused(true);
        simulation.run(Duration.ofSeconds(1));
        first.arbiter().setLoss(true, false);
        second.lines().setCutOff(first, true);
        stale.gold.set(500);
        first.setPaused(false);
        simulation.run(LONG);
        assertThat(alice.own(Mine.Miner.class).gold.get()).isZero();

        first.arbiter().setLoss(false, false);
        simulation.gateway(0).lines().setCutOff(second, false);
        simulation.run(LONG);

        assertThat(roles(first, second)).containsExactly(Role.REPLACED, Role.PRIMARY);
        assertPlays();
    }

    @Test
    void losingTheStandbyIsAShortHitch() {
        second.kill();

        assertThat(longestGap(LONG)).isLessThan(Duration.ofMillis(450));
        assertThat(first.status())
                .extracting(RoleStatus::term, RoleStatus::standby)
                .containsExactly(2, null);
        assertPlays();
    }

    @Test
    void aStandbyThatStopsCleanlyCostsNothingAndNeedsNoArbiter() {
        first.arbiter().setLoss(true, false);
        var unused = second.engine().stop(Duration.ZERO);

        assertThat(longestGap(LONG)).isLessThan(Duration.ofMillis(50));
        assertThat(first.status())
                .extracting(RoleStatus::term, RoleStatus::standby)
                .containsExactly(1, null);
    }

    @Test
    void whenOnlyTheirLinkFailsThePrimaryCarriesOnAndTheStandbyJoinsAgain() {
        second.lines().setCutOff(first, true);
        simulation.run(LONG);
        assertThat(roles(first, second)).containsExactly(Role.PRIMARY, Role.WAITING);

        second.lines().setCutOff(first, false);
        simulation.run(LONG);

        assertThat(roles(first, second)).containsExactly(Role.PRIMARY, Role.STANDBY);
        assertPlays();
    }

    @Test
    void theWorldRunsWithoutTheArbiterUntilItAlsoLosesTheStandbyAndThenWaitsForEither() {
        first.arbiter().setLoss(false, true);
        assertThat(longestGap(LONG)).isLessThan(Duration.ofMillis(50));
        second.kill();
        simulation.run(Duration.ofSeconds(1));
        int tick = simulation.server().tick();
        alice.own(Mine.Miner.class).dig.call(1);
        simulation.run(LONG);
        assertThat(simulation.server().tick()).isEqualTo(tick);
        assertThat(first.status().trouble()).contains("the arbiter");
        assertThat(first.status().standby()).isEqualTo(Role.JOINING);

        first.arbiter().setLoss(false, false);
        simulation.run(LONG);

        assertThat(alice.own(Mine.Miner.class).heard).containsExactly(1);
    }

    @Test
    void aStandbyReportsALostArbiterBeforeItNeedsOne() {
        second.arbiter().setLoss(true, false);
        simulation.run(LONG);
        assertThat(second.status().trouble()).contains("the arbiter", "does not answer");

        second.arbiter().setLoss(false, false);
        simulation.run(LONG);
        assertThat(second.status())
                .extracting(RoleStatus::role, RoleStatus::trouble)
                .containsExactly(Role.STANDBY, null);
    }

    @Test
    void aStandbyGivesUpAfterAHandoverToABuildThatDiffersOnlyInItsCode() {
        SimEngine next = simulation.addEngine(new Mine(), TakeoverSettings.Start.HANDOVER);
        var settings = new TakeoverSettings(TakeoverSettings.Start.HANDOVER, next.arbiter()).withBuild(2);
        next.engine().succession().configure(settings, next.lines(), 1, simulation::nowNs);

        simulation.run(LONG);

        assertThat(next.status())
                .extracting(RoleStatus::role, RoleStatus::standby)
                .containsExactly(Role.PRIMARY, null);
        assertThat(second.failure().orElseThrow()).contains("the running engine has another build");
    }

    @Test
    void aNewEngineThatDiesAtTheLastMomentLeavesTheOldOneRunning() {
        SimEngine next = simulation.addEngine(new Mine(), TakeoverSettings.Start.HANDOVER);
        simulation.runUntil("it has checked its arbiter", () -> next.status().role() == Role.JOINING);
        next.arbiter().setLoss(true, false);
        simulation.runUntil(
                "the old engine has stopped", () -> !first.engine().succession().isTicking());
        next.kill();
        simulation.run(Duration.ofSeconds(10));

        assertThat(roles(first, second)).containsExactly(Role.PRIMARY, Role.STANDBY);
        assertPlays();
    }

    @Test
    void aHandoverIsRefusedIfAGatewayCannotReachTheNewEngine() {
        SimEngine next = simulation.addEngine(new Mine(), TakeoverSettings.Start.HANDOVER);
        simulation.gateway(0).lines().setCutOff(next, true);

        simulation.runUntil("it has given up", () -> next.failure().isPresent());

        assertThat(next.failure().orElseThrow()).contains("gateway 1 has not reached this engine");
        assertPlays();
    }

    @Test
    void aSecondStandbyWaitsAndTakesThePlaceOfTheFirst() {
        SimEngine spare = simulation.addEngine(new Mine(), TakeoverSettings.Start.STANDBY);
        simulation.run(LONG);
        assertThat(spare.status().trouble()).contains("already has a standby");

        first.kill();
        simulation.run(LONG);

        assertThat(roles(second, spare)).containsExactly(Role.PRIMARY, Role.STANDBY);
    }

    @Test
    void aCleanStopEndsTheWorldAndTheStandbyDoesNotReviveIt() {
        assertThat(simulation.stopEngine()).isEmpty();
        simulation.run(LONG);

        assertThat(second.status().role()).isEqualTo(Role.WAITING);
        assertThat(alice.client().disconnect().orElseThrow().reason()).isEqualTo(DisconnectReason.SERVER_GONE);
    }

    @Test
    void aClientWhoseOnlyGatewayIsDrainingStillGetsTheTypesOfANewBuild() {
        simulation.gateway(0).drain();
        SimEngine next = simulation.addEngine(
                new Mine() {
                    @Override
                    public void declare(ActorTypes types) {
                        types.player(Miner.class, Miner::new);
                    }
                },
                TakeoverSettings.Start.HANDOVER);

        simulation.run(LONG);

        assertThat(next.status().role()).isEqualTo(Role.PRIMARY);
        assertPlays();
    }

    private SimEngine standby() {
        SimEngine engine = simulation.addEngine(new Mine(), TakeoverSettings.Start.STANDBY);
        simulation.runUntil("the standby is in sync", () -> engine.status().role() == Role.STANDBY);
        return engine;
    }

    private static List<Role> roles(SimEngine... engines) {
        return Stream.of(engines).map(engine -> engine.status().role()).toList();
    }

    /** Runs for a while, and returns the longest time for which the client got no new tick. */
    private Duration longestGap(Duration duration) {
        long longestNs = 0;
        long lastNs = simulation.nowNs();
        for (long endNs = lastNs + duration.toNanos(); simulation.nowNs() < endNs; ) {
            int tick = alice.client().world().tick();
            simulation.step();
            longestNs = Math.max(longestNs, simulation.nowNs() - lastNs);
            lastNs = alice.client().world().tick() > tick ? simulation.nowNs() : lastNs;
        }
        return Duration.ofNanos(longestNs);
    }

    private void assertPlays() {
        moving.cancel();
        alice.own(Mine.Miner.class).dig.call(1);
        simulation.settle();
        assertThat(alice.own(Mine.Miner.class).heard).containsExactly(1);
    }
}
