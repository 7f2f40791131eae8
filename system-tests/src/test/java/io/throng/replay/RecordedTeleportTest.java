package io.throng.replay;

import static org.assertj.core.api.Assertions.assertThat;

import io.throng.model.ActorTypes;
import io.throng.model.GameMode;
import io.throng.model.MorpheusActor;
import io.throng.model.Movement;
import io.throng.model.Vector3;
import io.throng.testkit.TestWorld;
import java.time.Duration;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RecordedTeleportTest {
    static final class Raft extends MorpheusActor {
        final Movement movement = movement().attachable();
    }

    static final class River implements GameMode {
        @Override
        public void declare(ActorTypes types) {
            types.player(Raft.class, Raft::new);
        }
    }

    private final TestWorld world = TestWorld.of(River::new);
    private final Recorder recorder = new Recorder(1, 0.01, 8);
    private int seconds;

    @Test
    void anActorsGhostJumpsAtEachTeleportAsItsCountWrapsAndGlidesOtherwise() {
        Raft raft = world.server().spawn(Raft.class);
        recorder.add(raft, raft.movement);
        sample();
        for (int blink = 1; blink <= 32; blink++) {
            raft.movement.teleport(2 * blink, 0, 0);
            sample();
        }
        raft.movement.moveTo(464, 0, 0);
        sample();

        Recording recording = recorder.stop().encode();
        IntStream.range(0, 32)
                .forEach(frame ->
                        assertThat(Takes.xAt(recording, 0, frame + 0.5)).containsExactly(2 * frame));
        assertThat(Takes.xAt(recording, 0, 32.5)).containsExactly(264);
    }

    @Test
    void aClientRecordsTheTeleportsThatItReceives() {
        var alice = world.join();
        Raft own = alice.own(Raft.class);
        recorder.add(own, own.movement);
        sample();
        alice.onServer(Raft.class).movement.teleport(2, 0, 0);
        world.run(Duration.ofSeconds(1));
        sample();

        assertThat(Takes.xAt(recorder.stop().encode(), 0, 0.5, 1)).containsExactly(0, 2);
    }

    @Test
    void aRidersGhostJumpsWithItsParent() {
        Raft raft = world.server().spawn(Raft.class);
        Raft cargo = world.server().spawn(Raft.class);
        cargo.movement.attachTo(raft.movement, new Vector3(1, 0, 0), 0);
        recorder.add(cargo, cargo.movement);
        sample();
        raft.movement.teleport(2, 0, 0);
        sample();

        assertThat(Takes.xAt(recorder.stop().encode(), 0, 0.5, 1)).containsExactly(1, 3);
    }

    private void sample() {
        recorder.sample(seconds++);
    }
}
