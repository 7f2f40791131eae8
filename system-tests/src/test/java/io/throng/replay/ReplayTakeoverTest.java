package io.throng.replay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.throng.model.Connection;
import io.throng.model.Disposable;
import io.throng.model.PayloadId;
import io.throng.model.Vector3;
import io.throng.replay.ReplayException.Reason;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReplayTakeoverTest extends Venue {
    /** Allows one bloodstain in all, and lets only those whose names start with an "a" or a "b" watch. */
    @Disposable
    private static final class Strict implements ReplayRules {
        int asked;

        @Override
        public boolean mayLeaveBloodstain(Connection player, PayloadId recording, Vector3 position) {
            return ++asked == 1;
        }

        @Override
        public boolean watches(Connection player, Bloodstain bloodstain) {
            return player.playerId().compareTo("c") < 0;
        }
    }

    static Stream<Arguments> swaps() {
        return IntStream.of(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 14, 16, 20, 25, 30, 45, 70)
                .boxed()
                .flatMap(ticks -> Stream.of(arguments(true, ticks), arguments(false, ticks)));
    }

    @ParameterizedTest(name = "crash: {0}, after {1} ticks")
    @MethodSource("swaps")
    void anUploadIsStoredWhateverStepItHasReached(boolean isCrash, int ticks) {
        Viewer alice = new Viewer("alice");
        Recording recording = Takes.noisy(40, 10, 1).encode();
        world.addStandby();
        world.delayOffloads(Duration.ofMillis(50));
        double start = world.server().time();

        var upload = alice.port.upload(recording);
        swapAfter(ticks, isCrash);
        world.runUntil("it is answered", upload::isDone);

        assertThat(world.server().time() - start)
                .as("nothing waited for a time-out")
                .isLessThan(4);
        assertThat(await(upload)).isEqualTo(recording.id());
        assertThat(stored()).containsExactly(recording.id());
    }

    @ParameterizedTest(name = "crash: {0}, after {1} ticks")
    @MethodSource("swaps")
    void aTouchedBloodstainPlaysOnceToItsAudienceAndLeavesNothingBehind(boolean isCrash, int ticks) {
        open(settings -> settings, new Strict());
        Viewer alice = new Viewer("alice");
        Viewer bob = new Viewer("bob");
        Viewer cy = new Viewer("cy");
        PayloadId id = await(alice.port.upload(Takes.noisy(100, 3, 1)));
        Bloodstain stain = await(alice.port.leaveBloodstain(id, Vector3.ZERO));
        world.addStandby();
        world.delayOffloads(Duration.ofMillis(50));
        double start = world.server().time();

        var touch = alice.port.touch(stain);
        swapAfter(ticks, isCrash);
        Orchestrator orchestrator = await(touch);
        assertThat(await(alice.port.touch(stain))).isSameAs(orchestrator);
        Viewer abe = new Viewer("abe");
        world.runUntil(
                "it ends", () -> world.server().actors(Orchestrator.class).isEmpty());
        assertThat(world.server().time() - start)
                .as("nobody waited for the deadline")
                .isLessThan(6);
        world.settle();

        assertThat(List.of(alice, bob, abe))
                .allSatisfy(each -> assertThat(each.game.log).containsExactly("ready", "ended"));
        assertThat(cy.game.log).isEmpty();
        assertThat(world.server().actors(Theatre.Patron.class)).allMatch(each -> each.port.invitations.size() == 0);
    }

    @Test
    void aBloodstainThatTheRulesAllowedIsLeftWithoutAskingThemAgain() {
        var rules = new Strict();
        open(settings -> settings, rules);
        Viewer alice = new Viewer("alice");
        PayloadId id = await(alice.port.upload(Takes.circling(1, 1)));
        world.addStandby();
        world.delayOffloads(Duration.ofSeconds(1));
        var leaving = alice.port.leaveBloodstain(id, new Vector3(7, 0, 0));

        swapAfter(6, true);
        swapAfter(6, true);

        assertThat(await(leaving).movement.x()).isEqualTo(7);
        assertThat(world.server().actors(Bloodstain.class)).hasSize(1);
        assertThat(rules.asked).isOne();
    }

    @Test
    void theLimitsCountWhatTheOldEngineHad() {
        open(
                settings -> settings.withBloodstains(3, 2)
                        .withMaxPlaying(2, 1)
                        .withFolderBytes(2 * RecordingStore.LEAST_BYTES),
                new ReplayRules() {});
        Viewer alice = new Viewer("alice");
        PayloadId id = await(alice.port.upload(Takes.circling(1, 25)));
        Bloodstain first = await(alice.port.leaveBloodstain(id, new Vector3(1, 0, 0)));
        Bloodstain second = await(alice.port.leaveBloodstain(id, new Vector3(2, 0, 0)));
        await(alice.port.touch(first));

        world.handOver();

        assertThat(refusal(alice.port.touch(second))).isEqualTo(Reason.BUSY);
        await(world.current(second).touch());
        assertThat(refusal(server.replays.play(world.server(), id, player -> true)))
                .isEqualTo(Reason.BUSY);
        IntStream.range(2, 5).forEach(actors -> await(server.replays.save(world.server(), Takes.circling(actors, 1))));
        assertThat(stored()).hasSize(2).contains(id);
        await(alice.port.leaveBloodstain(id, new Vector3(3, 0, 0)));
        assertThat(world.server().actors(Bloodstain.class))
                .extracting(stain -> stain.movement.x())
                .containsExactlyInAnyOrder(2.0, 3.0);
    }

    @Test
    void theDeadlineCarriesOnAndAReplayWithoutABloodstainInvitesNobodyElse() {
        open(settings -> settings.withDeadline(Duration.ofSeconds(3)), new ReplayRules() {});
        Viewer alice = new Viewer("alice");
        new Viewer("silent").client.link().loss(1);
        Orchestrator orchestrator = play(Takes.circling(1, 20));
        double start = world.server().time();

        swapAfter(30, true);
        Viewer late = new Viewer("late");
        world.runUntil("it starts", world.current(orchestrator)::hasStarted);

        assertThat(world.server().time() - start).isCloseTo(3.5, within(0.1));
        assertThat(alice.game.log).containsExactly("ready");
        assertThat(late.game.log).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5})
    void aDownloadThatACrashCancelsIsTriedAgain(int ticks) {
        Viewer alice = new Viewer("alice");
        Replays primarys = server.replays;
        PayloadId id = await(primarys.save(world.server(), Takes.noisy(200, 30, 1)));
        world.addStandby();
        Orchestrator orchestrator = await(primarys.play(world.server(), id, player -> true));

        swapAfter(ticks, true);
        world.runUntil("she has an outcome", () -> !alice.game.log.isEmpty());

        assertThat(alice.game.log).containsExactly("ready");
        assertThat(alice.playback().recording().id().size())
                .as("more than the standby is sent in one tick")
                .isGreaterThan(512 << 10);
        assertThat(world.current(orchestrator).hasStarted()).isFalse();
    }

    @Test
    void anEngineThatLacksTheFileLeavesNobodyWaiting() throws IOException {
        Viewer alice = new Viewer("alice");
        PayloadId id = await(alice.port.upload(Takes.circling(1, 60)));
        Bloodstain stain = await(alice.port.leaveBloodstain(id, Vector3.ZERO));
        Orchestrator orchestrator = await(alice.port.touch(stain));
        world.handOver();
        Files.delete(new RecordingStore(folder.resolve("server"), 0).fileOf(id));

        Viewer bob = new Viewer("bob");
        world.run(Duration.ofSeconds(32));

        assertThat(bob.game.log).containsExactly("failed INTERRUPTED");
        assertThat(alice.playback().ghosts()).allMatch(Ghost::isVisible);
        world.server().destroy(world.current(orchestrator));
        assertThat(refusal(alice.port.touch(stain))).isEqualTo(Reason.NOT_FOUND);
    }

    @Test
    void rulesThatKeepStateInAPlainFieldAreRefused() {
        ReplayRules counting = new ReplayRules() {
            int uploads;

            @Override
            public boolean mayUpload(Connection player, PayloadId recording) {
                return ++uploads < 3;
            }
        };

        assertThatThrownBy(() -> open(settings -> settings, counting)).hasMessageContaining("Theatre.replays");
    }

    private List<PayloadId> stored() {
        return new RecordingStore(folder.resolve("server"), 0).list();
    }

    private void swapAfter(int ticks, boolean isCrash) {
        for (int tick = 0; tick < ticks; tick++) {
            world.tick();
        }
        if (isCrash) {
            world.crashEngine();
        } else {
            world.handOver();
        }
    }
}
