package io.throng.replay;

import static org.assertj.core.api.Assertions.assertThat;

import io.throng.model.Connection;
import io.throng.model.Payload;
import io.throng.model.PayloadId;
import io.throng.model.Vector3;
import io.throng.replay.ReplayException.Reason;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RequestTest extends Venue {
    @Test
    void anUploadPastTheCapOrTheQuotaIsRefusedWithItsReasonAndQuotaComesBackAsFilesGo() {
        open(settings -> settings.withUploadBytes(20_000, 30_000).withFolderBytes(45_000), new ReplayRules() {});
        Viewer alice = new Viewer("alice");
        Viewer bob = new Viewer("bob");

        assertThat(refusal(alice.port.upload(Takes.noisy(30, 10, 1)))).isEqualTo(Reason.TOO_LARGE);
        PayloadId first = await(alice.port.upload(Takes.noisy(10, 10, 1)));
        await(alice.port.upload(Takes.noisy(10, 10, 2)));
        assertThat(refusal(alice.port.upload(Takes.noisy(10, 10, 3)))).isEqualTo(Reason.OVER_QUOTA);
        await(bob.port.upload(Takes.noisy(10, 10, 4)));
        await(bob.port.upload(Takes.noisy(10, 10, 5)));

        assertThat(stored()).hasSize(3).doesNotContain(first);
        assertThat(stored()).doesNotContain(Takes.noisy(10, 10, 3).encode().id());
        assertThat(await(alice.port.upload(Takes.noisy(10, 10, 3)))).isIn(stored());
    }

    @Test
    void uploadsUnderWayCountAgainstTheQuota() {
        open(settings -> settings.withUploadBytes(20_000, 20_000), new ReplayRules() {});
        Viewer alice = new Viewer("alice");

        var first = alice.port.upload(Takes.noisy(10, 10, 1));
        var second = alice.port.upload(Takes.noisy(10, 10, 2));

        assertThat(refusal(second)).isEqualTo(Reason.OVER_QUOTA);
        assertThat(List.of(await(first))).isEqualTo(stored());
    }

    @Test
    void anUploadThatIsNoSoundRecordingIsRefusedAndNotStored() {
        Viewer alice = new Viewer("alice");
        byte[] file = Takes.circling(2, 2).encode().file().toBytes();

        assertThat(refusal(alice.port.send(Payload.of(Arrays.copyOf(file, 60)))))
                .isEqualTo(Reason.TRUNCATED);
        file[50]++;
        assertThat(refusal(alice.port.send(Payload.of(file)))).isEqualTo(Reason.CORRUPT);
        file[4] = Recording.VERSION + 1;
        assertThat(refusal(alice.port.send(Payload.of(file)))).isEqualTo(Reason.NEWER_VERSION);
        assertThat(stored()).isEmpty();
    }

    @Test
    void aDisconnectInMidUploadLeavesNoFileAndTheNextTryCarriesOn() {
        Recording recording = Takes.noisy(250, 30, 1).encode();
        Viewer alice = new Viewer("alice");
        var upload = alice.port.upload(recording);
        world.run(Duration.ofSeconds(3));

        alice.client.client().close();
        assertThat(refusal(upload)).isEqualTo(Reason.INTERRUPTED);
        world.settle();
        assertThat(folder.resolve("server")).doesNotExist();
        double start = world.server().time();

        assertThat(await(new Viewer("alice").port.upload(recording))).isEqualTo(recording.id());
        assertThat(world.server().time() - start)
                .as("simulated seconds, of 4 for the whole file")
                .isLessThan(2);
    }

    @Test
    void aServerWhoseFolderFailsSaysSoWithoutItsPath() throws IOException {
        Files.writeString(folder.resolve("server"), "in the way");

        Throwable failure =
                await(new Viewer("alice").port.upload(Takes.circling(1, 1)).handle((id, thrown) -> thrown.getCause()));

        assertThat(((ReplayException) failure).reason()).isEqualTo(Reason.STORAGE);
        assertThat(failure).hasMessageNotContaining(folder.toString());
    }

    @Test
    void theGamesRulesAreAskedAndOneThatThrowsStillGetsAReply() {
        open(settings -> settings, new ReplayRules() {
            @Override
            public boolean mayUpload(Connection player, PayloadId recording) {
                return false;
            }

            @Override
            public boolean mayLeaveBloodstain(Connection player, PayloadId recording, Vector3 position) {
                return position.z() == 0;
            }

            @Override
            public boolean mayTouch(Connection player, Bloodstain bloodstain) {
                throw new IllegalStateException("a bug in the game");
            }
        });
        Viewer alice = new Viewer("alice");
        PayloadId id = await(server.replays.save(world.server(), Takes.circling(1, 1)));

        assertThat(refusal(alice.port.upload(Takes.circling(2, 1)))).isEqualTo(Reason.NOT_ALLOWED);
        assertThat(refusal(alice.port.leaveBloodstain(id, new Vector3(0, 0, 1))))
                .isEqualTo(Reason.NOT_ALLOWED);
        assertThat(refusal(alice.port.leaveBloodstain(id, new Vector3(1e30, 0, 0))))
                .isEqualTo(Reason.NOT_ALLOWED);
        assertThat(refusal(alice.port.leaveBloodstain(new PayloadId(1, 2, 3, 4, 5), Vector3.ZERO)))
                .isEqualTo(Reason.NOT_FOUND);
        assertThat(refusal(alice.port.touch(await(alice.port.leaveBloodstain(id, Vector3.ZERO)))))
                .isEqualTo(Reason.NOT_ALLOWED);
    }

    @Test
    void aBloodstainKeepsItsRecordingAndTheOldestGoesPastEitherLimit() {
        open(
                settings -> settings.withBloodstains(3, 2).withFolderBytes(2 * RecordingStore.LEAST_BYTES),
                new ReplayRules() {});
        Viewer alice = new Viewer("alice");
        Viewer bob = new Viewer("bob");
        PayloadId id = await(alice.port.upload(Takes.circling(1, 1)));

        for (int x = 1; x <= 5; x++) {
            await((x == 1 || x == 5 ? bob : alice).port.leaveBloodstain(id, new Vector3(x, 0, 0)));
            await(server.replays.save(world.server(), Takes.circling(1 + x, 1)));
        }

        assertThat(world.server().actors(Bloodstain.class))
                .extracting(stain -> stain.movement.x())
                .containsExactlyInAnyOrder(3.0, 4.0, 5.0);
        assertThat(stored()).hasSize(2).contains(id);
    }

    @Test
    void onePlayerCannotTakeEveryPlaceOrKeepOneForLong() {
        Viewer alice = new Viewer("alice");
        Viewer bob = new Viewer("bob");
        assertThat(refusal(alice.port.upload(Takes.circling(1, 301)))).isEqualTo(Reason.TOO_LARGE);
        PayloadId id = await(alice.port.upload(Takes.circling(1, 300)));
        List<Bloodstain> three = Stream.generate(() -> await(alice.port.leaveBloodstain(id, Vector3.ZERO)))
                .limit(3)
                .toList();

        three.subList(0, 2).forEach(stain -> await(alice.port.touch(stain)));

        assertThat(refusal(alice.port.touch(three.get(2)))).isEqualTo(Reason.BUSY);
        assertThat(await(bob.port.touch(bob.client.replicaOf(three.get(2)))).isAlive())
                .isTrue();
    }

    private List<PayloadId> stored() {
        return new RecordingStore(folder.resolve("server"), 0).list();
    }
}
