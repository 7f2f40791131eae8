package io.throng.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.throng.base.internal.access.PackagePrivate;
import io.throng.engine.internal.core.EngineSettings;
import io.throng.gateway.internal.counters.GatewayCounter;
import io.throng.link.internal.readings.LinkCounter;
import io.throng.model.Payload;
import io.throng.model.PayloadId;
import io.throng.model.Transfer;
import io.throng.model.Transfers;
import io.throng.model.WorldSettings;
import io.throng.system.TestGame.Avatar;
import io.throng.system.TestGame.Crate;
import io.throng.testkit.internal.network.Conditions;
import io.throng.testkit.internal.sim.SimClient;
import io.throng.testkit.internal.sim.Simulation;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TransferTest {
    private final TestGame game = new TestGame();
    private Simulation world = game.simulate();
    private SimClient alice = world.join("alice");
    private final List<Object> log = new ArrayList<>();

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 1024, 300_000})
    void aPayloadCrossesEachWayUnderLossWhicheverEndAsksFirst(int size) {
        alice.setConditions(new Conditions(0.2, 40_000_000, 30_000_000, 0.1));
        Payload down = payload(size, 1);
        Payload up = payload(size + 1, 2);
        List<byte[]> arrived = new ArrayList<>();
        List<Integer> progress = new ArrayList<>();

        watch(onServer(alice).send(down));
        watch(onServer(alice).receive(up.id()).onDone(got -> arrived.add(got.toBytes())));
        world.run(Duration.ofSeconds(2));
        watch(onClient(alice)
                .receive(down.id())
                .onDone(got -> arrived.add(got.toBytes()))
                .onProgress(progress::add));
        watch(onClient(alice).send(up));
        world.runUntil("all four ends are done", () -> log.size() == 4);

        assertThat(log).containsOnly("done");
        assertThat(arrived).containsExactlyInAnyOrder(down.toBytes(), up.toBytes());
        assertThat(progress).isSorted().doesNotHaveDuplicates();
        assertThat(progress.stream().reduce(0, Math::max)).isEqualTo(size);
    }

    @Test
    void aTransferStartsAtOnceOnALinkThatHasLongBeenIdle() {
        Payload file = payload(5000, 1);
        Transfer transfer = onClient(alice).receive(file.id());
        world.run(Duration.ofSeconds(20));

        onServer(alice).send(file);
        world.run(Duration.ofMillis(100));

        assertThat(transfer.bytesDone()).isEqualTo(5000);
        assertThat(world.gateway(0).counters().get(GatewayCounter.ROUNDS_THROTTLED))
                .isZero();
    }

    @Test
    void aClientThatFallsBehindIsSentOneDatagramATickUntilItCatchesUp() {
        Transfer transfer = download(alice, payload(2_000_000, 1));
        world.run(Duration.ofSeconds(1));
        alice.setPaused(true);
        world.run(Duration.ofMillis(500));
        long before = alice.datagramsReceived();

        world.run(Duration.ofSeconds(2));
        assertThat(alice.datagramsReceived() - before).isLessThanOrEqualTo(60);

        alice.setPaused(false);
        world.runUntil("it is done", () -> !transfer.isActive());
        assertThat(log).containsExactly("done");
    }

    @Test
    void anIdIsTheSha256() {
        assertThat(Payload.of("abc".getBytes(UTF_8)).id().sha256())
                .isEqualTo("ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
    }

    @Test
    void chunksAreOfTheReceiversSizeAndSoManyATick() {
        Payload file = payload(100_000, 1);
        List<Integer> progress = new ArrayList<>();
        onServer(alice).send(file);

        Transfer transfer = onClient(alice).receive(file.id(), 200).onProgress(progress::add);
        world.runUntil("it is done", () -> !transfer.isActive());

        assertThat(progress).startsWith(8 * 200, 16 * 200, 24 * 200);
    }

    @Test
    void theEngineSendsEachGatewayAPayloadOnceForAnyNumberOfClientsNowOrLater() {
        world.addGateway();
        Payload file = payload(400_000, 1);
        for (int wave = 1; wave <= 2; wave++) {
            IntStream.range(0, 6)
                    .mapToObj(i -> world.join("p" + world.server().connections().size(), world.gateway(i % 2)))
                    .toList()
                    .forEach(client -> download(client, file));
            int done = 6 * wave;
            world.runUntil("all have it", () -> log.size() == done);
        }

        assertThat(log).containsOnly("done");
        assertThat(world.server().parts.counters.get(LinkCounter.PAYLOAD_BYTES_SENT))
                .isEqualTo(2 * 400_000);
    }

    @Test
    void payloadsThatDoNotFitInTheCacheTogetherTakeTurns() {
        world = new Simulation(game, EngineSettings.of(WorldSettings.STANDARD.withGatewayCacheMb(1)), 1);
        alice = world.join("alice");
        Transfer first = download(alice, payload(600_000, 1));
        Transfer second = download(alice, payload(600_000, 2));

        world.runUntil("one is done", () -> !first.isActive());
        assertThat(second.bytesDone()).isZero();
        world.runUntil("both are done", () -> log.size() == 2);

        assertThat(log).containsOnly("done");
        assertThatThrownBy(() -> onServer(alice).send(payload(1_100_000, 3)))
                .hasMessageContaining("larger than a gateway's cache");
    }

    @Test
    void movementAndCallsAreAsPromptDuringATransferWhichStaysWithinFourBudgets() {
        Crate crate = TestGame.row(world, 1).get(0);
        Avatar avatar = alice.own(Avatar.class);
        download(alice, payload(3_000_000, 1));
        Payload up = payload(3_000_000, 2);
        onServer(alice).receive(up.id());
        onClient(alice).send(up);
        world.run(Duration.ofSeconds(1));
        long before = alice.bytesReceived();

        for (int i = 0; i < 50; i++) {
            crate.movement.moveTo(i, 0, 0);
            avatar.ask.call(i);
            world.run(Duration.ofMillis(100));
            assertThat(alice.replicaOf(crate).movement.x()).isCloseTo(i, within(0.001));
            assertThat(avatar.answered).hasSize(i + 1);
        }

        assertThat((alice.bytesReceived() - before) * 8 / 5000).isBetween(1700L, 2020L);
    }

    @Test
    void aSenderHoldsBackAtHalfTheReliableBufferCountingBothStreams() {
        world = new Simulation(
                game,
                EngineSettings.of(WorldSettings.STANDARD.withBudgetKbps(100_000).withChunks(1024, 1024)),
                1);
        alice = world.join("alice");
        alice.setConditions(new Conditions(0, 300_000_000, 0, 0));
        Transfer transfer = download(alice, payload(2_000_000, 1));
        Crate crate = TestGame.row(world, 1).get(0);
        world.runUntil("it starts", () -> chunkBytes() > 0);

        world.run(Duration.ofMillis(200));
        assertThat(chunkBytes()).isBetween(120_000L, 128 * 1024 + 1024L);
        world.runUntil("more is let through", () -> chunkBytes() > 200_000);
        IntStream.range(0, 8).forEach(i -> crate.ring.call("x".repeat(60_000)));
        world.run(Duration.ofMillis(80));
        long held = chunkBytes();
        world.run(Duration.ofMillis(900));
        assertThat(chunkBytes()).isEqualTo(held);

        world.runUntil("it is done", () -> !transfer.isActive());
        assertThat(log).containsExactly("done");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void eitherEndCancelsForBoth(boolean isReceiver) {
        Payload file = payload(2_000_000, 1);
        Transfer sending = watch(onServer(alice).send(file));
        Transfer receiving = watch(onClient(alice).receive(file.id()));
        world.runUntil("the sender sees progress", () -> sending.bytesDone() > 0);

        (isReceiver ? receiving : sending).cancel();
        world.run(Duration.ofSeconds(3));

        assertThat(log).containsExactly(Transfer.Failure.CANCELLED, Transfer.Failure.CANCELLED);
        assertThat(chunkBytes()).isLessThan(100_000);
    }

    @Test
    void bothDirectionsCarryOnAcrossAGatewaysBreaks() {
        Payload up = payload(900_000, 2);
        download(alice, payload(900_000, 1));
        watch(onServer(alice).receive(up.id()));
        onClient(alice).send(up);
        for (int breaks = 0; breaks < 4; breaks++) {
            world.run(Duration.ofMillis(600));
            world.gateway(0).setUplinkBlocked(true);
            world.run(Duration.ofMillis(100));
            world.gateway(0).setUplinkBlocked(false);
            world.gateway(0).breakLink();
        }

        world.runUntil("both are done", () -> log.size() == 2);

        assertThat(log).containsOnly("done");
        assertThat(chunkBytes()).isLessThan(1_400_000);
    }

    @Test
    void aDownloadResumesOnANewConnectionFromWhereItWas() {
        Payload file = payload(1_000_000, 1);
        watch(onServer(alice).send(file));
        Transfer broken = watch(onClient(alice).receive(file.id()));
        world.runUntil("most has come", () -> broken.bytesDone() > 700_000);
        world.remove(alice);
        SimClient again = world.join("alice");
        long before = chunkBytes();

        onServer(again).send(file);
        onClient(again).resume(broken).onDone(got -> log.add(Arrays.equals(got.toBytes(), file.toBytes())));
        world.runUntil("it is done", () -> log.size() == 3);

        assertThat(log).containsExactly(Transfer.Failure.DISCONNECTED, Transfer.Failure.DISCONNECTED, true);
        assertThat(chunkBytes() - before).isEqualTo(1_000_000 - broken.bytesDone());
    }

    @Test
    void bytesThatAreNotWhatTheirIdNamesAreRefused() {
        PayloadId claimed = payload(5000, 1).id();
        watch(onServer(alice).receive(claimed));

        watch(onClient(alice).send(PackagePrivate.construct(Payload.class, claimed, new byte[5000])));
        world.settle();

        assertThat(log).containsExactly(Transfer.Failure.WRONG_HASH, Transfer.Failure.WRONG_HASH);
    }

    @Test
    void nothingFlowsUnlessBothEndsAskAndEachThenTimesOut() {
        Payload secret = payload(5000, 1);
        download(world.join("bob"), secret);
        world.settle();
        log.clear();

        watch(onClient(alice).receive(secret.id()));
        watch(onClient(alice).send(payload(5000, 2)));
        world.run(Duration.ofSeconds(31));

        assertThat(log).containsExactly(Transfer.Failure.TIMED_OUT, Transfer.Failure.TIMED_OUT);
        assertThat(chunkBytes()).isEqualTo(5000);
    }

    @ParameterizedTest
    @ValueSource(strings = {"the engine", "the gateway", "the client's game"})
    void transfersOutlastAPauseOf(String paused) {
        Payload down = payload(300_000, 1);
        Payload up = payload(300_000, 2);
        watch(onServer(alice).send(down));
        watch(onServer(alice).receive(up.id()));
        watch(onClient(alice).receive(down.id()));
        watch(onClient(alice).send(up));
        world.run(Duration.ofMillis(200));

        for (boolean isPaused : List.of(true, false)) {
            world.setEnginePaused(isPaused && paused.equals("the engine"));
            world.gateway(0).setPaused(isPaused && paused.equals("the gateway"));
            alice.setBusy(isPaused && paused.equals("the client's game"));
            world.run(Duration.ofSeconds(35));
        }

        assertThat(log).containsExactly("done", "done", "done", "done");
    }

    @Test
    void anOversizedCallIsRefusedWithItsSizeAndAPointerHereAndTheConnectionLives() {
        Crate crate = TestGame.row(world, 1).get(0);
        world.settle();

        assertThatThrownBy(() -> alice.replicaOf(crate).knock.call("x".repeat(70_000)))
                .hasMessageContainingAll("70000 bytes", "transfers()");
        alice.replicaOf(crate).knock.call("x".repeat(64_000));
        world.settle();

        assertThat(crate.log.get(1)).hasSize(64_000 + " from alice".length());
    }

    @Test
    void aClientsTimeFollowsTheServersWhateverItsDelayAndNeverGoesBack() {
        SimClient far = world.connect(
                world.gateway(0), world.token("far", ""), game, new Conditions(0.1, 150_000_000, 20_000_000, 0));
        Crate crate = TestGame.row(world, 1).get(0);
        game.onTick = server -> crate.near.set(server.tick());
        world.run(Duration.ofSeconds(6));
        double last = 0;
        for (int step = 0; step < 2000; step++) {
            world.step();
            double time = far.client().world().time();
            assertThat(time).isGreaterThan(last).isCloseTo(world.nowNs() / 1e9, within(0.025));
            assertThat(alice.client().world().time()).isCloseTo(world.nowNs() / 1e9, within(0.025));
            last = time;
        }
    }

    private Transfer download(SimClient client, Payload file) {
        onServer(client).send(file);
        return watch(onClient(client).receive(file.id()));
    }

    private long chunkBytes() {
        return world.gateway(0).counters().get(LinkCounter.PAYLOAD_BYTES_SENT);
    }

    private Transfer watch(Transfer transfer) {
        return transfer.onDone(unused -> log.add("done")).onFailed(log::add);
    }

    private Transfers onServer(SimClient client) {
        return TestGame.onServer(world, client).transfers();
    }

    private static Transfers onClient(SimClient client) {
        return client.own(Avatar.class).transfers();
    }

    private static Payload payload(int size, long seed) {
        byte[] bytes = new byte[size];
        new SplittableRandom(seed).nextBytes(bytes);
        return Payload.of(bytes);
    }
}
