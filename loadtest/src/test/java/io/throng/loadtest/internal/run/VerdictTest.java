package io.throng.loadtest.internal.run;

import static org.assertj.core.api.Assertions.assertThat;

import io.throng.arena.Arena;
import io.throng.arena.Wanderer;
import io.throng.client.Disconnect;
import io.throng.client.internal.replica.Replica;
import io.throng.client.internal.replica.ReplicaActor;
import io.throng.engine.internal.core.EngineSettings;
import io.throng.loadtest.internal.bots.Meter;
import io.throng.loadtest.internal.bots.Roster;
import io.throng.model.DisconnectReason;
import io.throng.model.Level;
import io.throng.model.internal.settings.Profile;
import io.throng.testkit.internal.compare.ActorImage;
import io.throng.testkit.internal.compare.Comparison;
import io.throng.testkit.internal.sim.Simulation;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The comparison that passes a load test has to be able to fail it. */
class VerdictTest {
    /** The wanderers, the player, and the level's three pickups, buggy and ferry. */
    private static final int MOVING = 700 + 1 + 5;

    private final Simulation world = new Simulation(new Arena(), new EngineSettings(Profile.STANDARD.settings()), 1);
    private Replica replica;
    private Level decoded = Level.BACKGROUND;

    @BeforeEach
    void joinAFrozenWorld() {
        for (int i = 0; i < 700; i++) {
            int x = i;
            world.server().spawn(Wanderer.class, wanderer -> wanderer.movement.moveTo(x * 1.01, 0, 0));
        }
        replica = world.join("alice").client().replica();
        world.settle();
    }

    @Test
    void aTrueReplicaPasses() {
        assertThat(verdict()).isEqualTo(new Verdict(MOVING, MOVING, true, List.of()));
        assertThat(verdict().failures(new Meter())).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "FOREGROUND, 0, 1, movement",
        "MIDGROUND, 1, 8, movement",
        "BACKGROUND, 2, 32, movement",
        "BACKGROUND, 3, 4096, movement",
        "BACKGROUND, 5, 1, team",
        "MIDGROUND, 7, -1, health"
    })
    void oneValueOffByOneStepIsReported(Level level, int field, int step, String property) {
        wandererIn(level).values().fields[field] += step;

        assertThat(mismatches()).singleElement().asString().contains("." + property + " differs in the " + level);
        assertThat(verdict().failures(new Meter())).singleElement().asString().startsWith("1 replica values differ");
    }

    @Test
    void aWrongStringIsReported() {
        wandererIn(Level.FOREGROUND).values().blobs[0] = new byte[] {1, 'x'};

        assertThat(mismatches()).singleElement().asString().contains(".name differs");
    }

    @Test
    void missingAndSurplusActorsAreReported() {
        world.server().destroy(world.server().actors(Wanderer.class).get(0));
        world.server().spawn(Wanderer.class);

        assertThat(verdict().actorsSeen()).isEqualTo(MOVING - 1);
        assertThat(mismatches()).containsExactly("Wanderer#708.1 is missing", "#7.1 should have gone");
    }

    @Test
    void aDroppedBotFailsTheRun() {
        var meter = new Meter();
        meter.drops.add(new Disconnect(DisconnectReason.TIMED_OUT, "silence"));

        assertThat(verdict().failures(meter))
                .containsExactly("1 bots were refused or dropped, the first with TIMED_OUT: silence");
    }

    @Test
    void aLightBotIsComparedInItsForegroundOnly() {
        decoded = Level.FOREGROUND;

        wandererIn(Level.MIDGROUND).values().fields[0] += 1000;
        wandererIn(Level.FOREGROUND).values().fields[0] += 1000;

        assertThat(mismatches()).singleElement().asString().contains("differs in the FOREGROUND");
    }

    @Test
    void aRunWithNoReplicaLeftFails() {
        assertThat(Verdict.of(ActorImage.of(world.server()), List.of()).failures(new Meter()))
                .containsExactly("no full bot was left to compare with the engine");
    }

    private List<String> mismatches() {
        return verdict().mismatches().stream().map(Comparison.Mismatch::text).toList();
    }

    private ReplicaActor wandererIn(Level level) {
        return replica.actors()
                .filter(actor -> actor.level() == level && actor.typeId() == 0)
                .findFirst()
                .orElseThrow();
    }

    private Verdict verdict() {
        return Verdict.of(ActorImage.of(world.server()), List.of(new Roster.View(replica, decoded)));
    }
}
