package io.throng.replay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.throng.model.Connection;
import io.throng.model.PayloadId;
import io.throng.model.Transfer;
import io.throng.model.Vector3;
import io.throng.replay.internal.PortMessages;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class PlaybackTest extends Venue {
    @Test
    void aClientsRecordingReachesOnlyThoseWhoLackItPlaysInStepAndCostsNothingTheSecondTime() {
        Viewer alice = new Viewer("alice");
        Viewer bob = new Viewer("bob");
        bob.client.own(Theatre.Patron.class).movement.moveTo(9000, 0, 0);
        bob.client.link().loss(0.1).delay(Duration.ofMillis(120), Duration.ofMillis(20));
        world.run(Duration.ofSeconds(30));
        PayloadId id = await(alice.port.upload(Takes.noisy(150, 10, 1)));
        Bloodstain stain = await(alice.port.leaveBloodstain(id, new Vector3(1, 2, 0)));
        assertThat(stain.recording()).contains(id);

        Orchestrator first = await(alice.port.touch(stain));
        world.runUntil("bob is ready", () -> !bob.game.log.isEmpty());
        assertThat(alice.playback().ghosts()).hasSize(150).noneMatch(Ghost::isVisible);
        assertThat(await(bob.port.touch(bob.client.replicaOf(stain))).id()).isEqualTo(first.id());
        world.runUntil("it starts", first::hasStarted);
        for (int look = 0; look < 40; look++) {
            world.run(Duration.ofMillis(200));
            assertThat(bob.playback().orchestrator().seconds()).isCloseTo(first.seconds(), within(0.05));
            assertThat(bob.playback().ghosts()).allMatch(Ghost::isVisible);
        }
        List<Ghost> ghosts = bob.playback().ghosts();
        world.runUntil("it ends", () -> bob.game.log.size() == 2);
        assertThat(ghosts).noneMatch(Ghost::isVisible);
        assertThat(world.server().actors(Orchestrator.class)).isEmpty();
        assertThat(alice.bytes()).isLessThan(id.size() / 10);
        long afterFirst = bob.bytes();
        assertThat(afterFirst).isGreaterThan(id.size());

        await(world.server().actors(Bloodstain.class).get(0).touch());
        world.runUntil("it ends again", () -> bob.game.log.size() == 4);

        assertThat(bob.bytes() - afterFirst).isLessThan(4000);
        assertThat(bob.game.log).isEqualTo(alice.game.log).containsExactly("ready", "ended", "ready", "ended");
        assertThat(bob.game.replays.playbacks()).isEmpty();
    }

    @Test
    void whatTheServerRecordsIsWhatClientsPlay() {
        Viewer alice = new Viewer("alice");
        Theatre.Patron patron = alice.client.onServer(Theatre.Patron.class);
        var recorder = new Recorder();
        recorder.add(patron, patron.movement);
        recorder.start(world.server());
        world.run(Duration.ofSeconds(1));
        alice.client.own(Theatre.Patron.class).movement.moveTo(1.23, 4.56, 0);
        world.run(Duration.ofSeconds(1));

        play(recorder.stop());
        world.runUntil(
                "it starts",
                () -> !alice.game.log.isEmpty()
                        && alice.playback().orchestrator().hasStarted());
        Ghost ghost = alice.playback().ghosts().get(0);
        assertThat(ghost.label()).isEqualTo("Patron");
        assertThat(ghost.pose().position()).isEqualTo(Vector3.ZERO);
        world.run(Duration.ofMillis(1500));

        assertThat(ghost.pose().position().distanceTo(new Vector3(1.23, 4.56, 0)))
                .isLessThan(0.001);
    }

    @Test
    void aHundredGhostsCostTheSameSteadyBandwidthAsOne() {
        assertThat(steadyBytes(100)).isEqualTo(steadyBytes(1)).isLessThan(1000);
    }

    @Test
    void onlyTheServerPausesSeeksAndChangesTheSpeed() {
        Viewer alice = new Viewer("alice");
        Orchestrator orchestrator = play(Takes.circling(1, 20));
        world.run(Duration.ofSeconds(3));
        Orchestrator copy = alice.playback().orchestrator();

        orchestrator.pause();
        orchestrator.seek(10);
        world.run(Duration.ofSeconds(15));
        assertThat(copy.seconds()).isEqualTo(10);
        assertThat(alice.playback()
                        .ghosts()
                        .get(0)
                        .pose()
                        .position()
                        .distanceTo(Takes.circling(0, 10.0).position()))
                .isLessThan(0.01);
        orchestrator.setSpeed(2);
        orchestrator.resume();
        world.run(Duration.ofSeconds(2));

        assertThat(copy.seconds()).isCloseTo(14, within(0.1));
        assertThatThrownBy(copy::pause).hasMessageContaining("only the server");
        assertThatThrownBy(() -> orchestrator.seek(21)).hasMessageContaining("use 0 to 20");
        world.server().destroy(orchestrator);
        world.settle();
        assertThat(alice.game.log).containsExactly("ready", "ended");
    }

    @Test
    void playbackComesBackWhenAHiddenOrchestratorIsShownAgain() {
        Viewer alice = new Viewer("alice");
        Orchestrator orchestrator = play(Takes.circling(1, 20));
        world.run(Duration.ofSeconds(2));
        world.server().hide(orchestrator);
        world.settle();
        Viewer bob = new Viewer("bob");
        assertThat(alice.game.replays.playbacks()).isEmpty();

        world.server().show(orchestrator);
        world.settle();

        assertThat(alice.game.log).containsExactly("ready", "ended", "ready");
        assertThat(bob.game.log).containsExactly("ready");
        assertThat(alice.playback().ghosts()).allMatch(Ghost::isVisible);
        assertThat(alice.playback().orchestrator().seconds()).isCloseTo(orchestrator.seconds(), within(0.1));
    }

    @Test
    void aSilentClientHoldsUpNobodyPastTheDeadlineAndThenJoinsInAsALateJoinerDoes() {
        open(settings -> settings.withDeadline(Duration.ofSeconds(3)), new ReplayRules() {});
        Viewer alice = new Viewer("alice");
        Viewer silent = new Viewer("silent");
        silent.client.link().loss(1);
        Orchestrator orchestrator = play(Takes.circling(3, 20));

        world.run(Duration.ofSeconds(3));
        assertThat(orchestrator.hasStarted()).isFalse();
        world.run(Duration.ofSeconds(2));
        assertThat(alice.playback().orchestrator().seconds()).isCloseTo(1.5, within(0.1));
        silent.client.link().loss(0);
        Viewer late = new Viewer("late");
        world.run(Duration.ofSeconds(3));

        for (Viewer viewer : List.of(silent, late)) {
            assertThat(viewer.playback().orchestrator().seconds())
                    .isCloseTo(alice.playback().orchestrator().seconds(), within(0.05));
        }
    }

    @Test
    void aClientThatLeavesIsNotWaitedForAndResumesItsDownloadOnItsReturn() {
        Viewer bob = new Viewer("bob");
        Orchestrator orchestrator = play(Takes.noisy(200, 30, 1));
        world.runUntil("most has gone out", () -> bob.bytes() > 600_000);

        bob.client.client().close();
        world.run(Duration.ofSeconds(1));
        assertThat(orchestrator.hasStarted()).isTrue();
        Viewer again = new Viewer("bob", bob.game);
        world.runUntil("he is ready", () -> !again.game.replays.playbacks().isEmpty());

        assertThat(again.bytes()).isLessThan(again.playback().recording().id().size() - 450_000);
    }

    @Test
    void onlyTheChosenAudienceHearsOfItOrCanAskForTheFile() {
        open(settings -> settings, new ReplayRules() {
            @Override
            public boolean watches(Connection player, Bloodstain bloodstain) {
                return player.playerId().equals("alice");
            }
        });
        Viewer alice = new Viewer("alice");
        Viewer bob = new Viewer("bob");
        PayloadId id = await(server.replays.save(world.server(), Takes.circling(2, 5)));
        await(await(server.replays.leaveBloodstain(world.server(), id, Vector3.ZERO))
                .touch());

        bob.port.lack.call(new PortMessages.Lack(id));
        Transfer prying = bob.port.actor().transfers().receive(id);
        world.run(Duration.ofSeconds(8));

        assertThat(alice.game.log).containsExactly("ready", "ended");
        assertThat(bob.game.log).isEmpty();
        assertThat(prying.bytesDone()).isZero();
    }

    @Test
    void severalRunAtOnceUpToTheCapAndTwoOfOneFileShareOneTransfer() {
        open(settings -> settings.withMaxPlaying(3, 3), new ReplayRules() {});
        Viewer alice = new Viewer("alice");
        PayloadId id = await(server.replays.save(world.server(), Takes.noisy(200, 5, 1)));
        Supplier<CompletableFuture<Orchestrator>> play = () -> server.replays.play(world.server(), id, player -> true);

        List<CompletableFuture<Orchestrator>> two = List.of(play.get(), play.get());
        play(Takes.circling(1, 5));
        assertThat(refusal(play.get())).isEqualTo(ReplayException.Reason.BUSY);
        world.runUntil(
                "all three are ready", () -> alice.game.replays.playbacks().size() == 3);
        assertThat(alice.bytes()).isLessThan(id.size() * 5L / 4);
        world.server().destroy(two.get(0).join());

        assertThat(await(play.get()).isAlive()).isTrue();
    }

    @Test
    void aClientReplacesADamagedCopyAndOneWithNoUsableFolderStillWatches() throws IOException {
        Take take = Takes.circling(2, 5);
        var hers = new RecordingStore(Files.createDirectories(folder.resolve("alice/client")), 1 << 20);
        Files.writeString(hers.fileOf(take.encode().id()), "rubbish");
        Files.writeString(folder.resolve("bob"), "a file where the folder should be");
        List<Viewer> viewers = List.of(new Viewer("alice"), new Viewer("bob"));

        play(take);
        world.settle();

        assertThat(viewers).allSatisfy(viewer -> assertThat(viewer.game.log).containsExactly("ready"));
        assertThat(hers.get(take.encode().id())).isPresent();
    }

    private long steadyBytes(int ghosts) {
        open();
        Viewer alice = new Viewer("alice");
        Orchestrator orchestrator = play(Takes.circling(ghosts, 10));
        world.runUntil("it is under way", () -> orchestrator.seconds() > 2);
        long before = alice.bytes();
        world.runUntil("a datagram comes", () -> alice.bytes() != before);
        long start = alice.bytes();
        world.run(Duration.ofMillis(5250));
        assertThat(alice.playback().ghosts()).hasSize(ghosts).allMatch(Ghost::isVisible);
        return alice.bytes() - start;
    }
}
