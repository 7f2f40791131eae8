package io.throng.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.throng.base.internal.bits.BitReader;
import io.throng.model.MorpheusActor;
import io.throng.model.Payload;
import io.throng.model.PayloadId;
import io.throng.model.ServerWorld;
import io.throng.model.Takeover;
import io.throng.model.Timer;
import io.throng.model.Transfer;
import io.throng.model.Transfers;
import io.throng.model.Vector3;
import io.throng.model.internal.driving.Inputs;
import io.throng.model.internal.hosting.ActorHandle;
import io.throng.model.internal.values.ActorId;
import io.throng.model.internal.values.Codecs;
import io.throng.testkit.TestClient;
import io.throng.testkit.TestWorld;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a world keeps when another engine with the same build takes it over. */
class TakeoverTest {
    private final List<Mine> games = new ArrayList<>();
    private BiConsumer<ServerWorld, Takeover> onTakeover = (server, takeover) -> {};
    private final TestWorld world = TestWorld.of(() -> {
        var game = new Mine();
        game.onTakeover = (server, takeover) -> onTakeover.accept(server, takeover);
        games.add(game);
        return game;
    });
    private final TestClient alice = world.join("alice");
    private final TestClient bob = world.join("bob");
    private final Mine.Cart cart = world.server().spawn(Mine.Cart.class);

    @ParameterizedTest
    @EnumSource
    void actorsKeepTheirIdsAndValuesAndNoHookOfPlayRunsAgain(Mine.Swap swap) {
        world.addStandby();
        cart.movement.moveTo(1.23456, -7, 0.001);
        cart.load.set(7);
        cart.wear.set(9);
        cart.ledger.put("coal", 3);
        alice.own(Mine.Miner.class).motto.set("dig");
        world.settle();
        Mine.Cart seen = bob.replicaOf(cart);

        swap.on(world);
        world.settle();

        Mine.Cart now = world.current(cart);
        assertThat(now).isNotSameAs(cart);
        assertThat(now.movement.position()).isEqualTo(new Vector3(1.23456, -7, 0.001));
        assertThat(List.of(now.load.get(), now.wear.get())).containsExactly(7, 9);
        assertThat(now.ledger.toMap()).isEqualTo(Map.of("coal", 3));
        assertThat(alice.onServer(Mine.Miner.class).motto.get()).isEqualTo("dig");
        assertThat(bob.replicaOf(cart)).isSameAs(seen);
        assertThat(List.of(cart.hooks, now.hooks, seen.hooks))
                .containsExactly(List.of("beginPlay"), List.of("tookOver"), List.of("beginPlay"));
        assertThat(games.stream().flatMap(game -> game.hooks.stream()))
                .containsExactly(
                        "start", "join alice", "join bob", swap == Mine.Swap.CRASH ? "taken over" : "handed over");
        assertThatThrownBy(() -> cart.load.set(1)).hasMessageContaining("an engine that another has replaced");
    }

    @ParameterizedTest
    @EnumSource
    void callsInBothDirectionsRunExactlyOnceOverALossyLinkThroughSeveralSwaps(Mine.Swap swap) {
        alice.link().loss(0.2).delay(Duration.ofMillis(80), Duration.ofMillis(40));
        Mine.Miner miner = alice.own(Mine.Miner.class);
        List<Integer> sent = new ArrayList<>();
        List<Integer> golds = new ArrayList<>();
        List<Integer> ticks = new ArrayList<>();
        Timer digging = alice.world().every(Duration.ofMillis(10), () -> {
            sent.add(sent.size());
            miner.dig.call(sent.size() - 1);
            golds.add(miner.gold.get());
            ticks.add(alice.world().tick());
        });
        List<Integer> shouted = new ArrayList<>();

        for (int round = 0; round < 4; round++) {
            world.addStandby();
            world.run(Duration.ofMillis(100 + 8 * round));
            shouted.add(round);
            world.current(cart).shout.call(round);
            world.tick();
            world.run(Duration.ofMillis(4));
            swap.on(world);
        }
        digging.cancel();
        world.settle();

        assertThat(sent).hasSizeGreaterThan(50);
        assertThat(alice.onServer(Mine.Miner.class).dug.asList()).isEqualTo(sent);
        assertThat(miner.heard).isEqualTo(sent);
        assertThat(alice.replicaOf(cart).heard).isEqualTo(shouted);
        assertThat(golds).isSorted();
        assertThat(ticks).isSorted();
    }

    @ParameterizedTest
    @EnumSource
    void groupsOwnersRidersHidingBoostsFocusAndBansCarryOn(Mine.Swap swap) {
        world.addStandby();
        ServerWorld old = world.server();
        old.group("crew").add(bob.connection());
        old.group("crew").add(alice.connection());
        old.group("bosses").add(alice.connection());
        cart.plan.addressTo(old.group("bosses"));
        cart.whisper.addressTo(old.group("bosses"));
        cart.setOwner(bob.onServer(Mine.Miner.class));
        cart.boost();
        Mine.Cart trailer =
                old.spawn(Mine.Cart.class, made -> made.movement.attachTo(cart.movement, new Vector3(-2, 0, 0), 0));
        Mine.Cart secret = old.spawn(Mine.Cart.class, old::hide);
        old.focus(alice.connection()).pin(trailer);
        old.ban("mallory", "cheating");
        world.settle();

        swap.on(world);
        Mine.Cart now = world.current(cart);
        now.plan.set("left");
        now.whisper.call(5);
        now.movement.moveTo(10, 0, 0);
        world.settle();

        ServerWorld server = world.server();
        assertThat(server.group("crew").members()).containsExactly(bob.connection(), alice.connection());
        assertThat(List.of(
                        alice.replicaOf(cart).plan.get(),
                        bob.replicaOf(cart).plan.get()))
                .containsExactly("left", "");
        assertThat(List.of(alice.replicaOf(cart).heard, bob.replicaOf(cart).heard))
                .containsExactly(List.of(5), List.of());
        assertThat(now.owningConnection()).contains(bob.connection());
        assertThat(now.isBoosted()).isTrue();
        assertThat(world.current(trailer).movement.x()).isEqualTo(8);
        assertThat(alice.world().find(secret.id())).isEmpty();
        assertThat(server.focus(alice.connection()).pinned()).containsExactly(world.current(trailer));
        assertThat(server.bans()).isEqualTo(Map.of("mallory", "cheating"));
        server.destroy(now);
        assertThat(world.current(trailer).movement.isAttached()).isFalse();
    }

    @ParameterizedTest
    @EnumSource
    void privateActorsStayWithTheirOwnerAndGoWhenTheyAreDestroyed(Mine.Swap swap) {
        world.addStandby();
        Mine.Pouch kept = pouch();
        Mine.Pouch lost = pouch();
        world.settle();
        Mine.Pouch seen = alice.replicaOf(kept);
        alice.link().loss(1);
        kept.gems.add(2);
        world.server().destroy(lost);
        world.run(Duration.ofMillis(50));

        swap.on(world);
        alice.link().loss(0);
        world.current(kept).gems.add(3);
        world.settle();

        assertThat(alice.world().actors(Mine.Pouch.class)).containsExactly(seen);
        assertThat(seen.gems.asList()).containsExactly(1, 2, 3);
        assertThat(bob.world().actors(Mine.Pouch.class)).isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void aNamedTimerKeepsItsPhase(Mine.Swap swap) {
        int start = world.server().tick();
        cart.bell.every(Duration.ofMillis(200));
        world.run(Duration.ofMillis(500));

        swap.on(world);
        world.run(Duration.ofSeconds(1));

        List<Integer> rung = world.current(cart).rungAt.asList();
        assertThat(rung)
                .hasSizeGreaterThan(6)
                .isEqualTo(IntStream.rangeClosed(1, rung.size())
                        .map(ring -> start + 6 * ring)
                        .boxed()
                        .toList());
    }

    @ParameterizedTest
    @EnumSource
    void noIdIsGivenTwice(Mine.Swap swap) {
        world.addStandby();
        int lastConnection = bob.connection().id();
        Set<Long> used = Set.of(cart.id(), bob.own(Mine.Miner.class).id());
        world.server().destroy(cart);
        bob.client().close();
        world.settle();

        swap.on(world);

        assertThat(world.join("carol").connection().id()).isGreaterThan(lastConnection);
        assertThat(world.server().spawn(Mine.Cart.class).id()).isNotIn(used);
        assertThat(world.server().actors(Mine.Miner.class))
                .extracting(MorpheusActor::id)
                .hasSize(2)
                .doesNotContainAnyElementsOf(used);
    }

    @ParameterizedTest
    @EnumSource
    void savedValuesAndKeysCarryOnIntoTheNextCheckpoint(Mine.Swap swap) {
        world.addStandby();
        world.server().spawn(Mine.Cart.class, "live", made -> made.wear.set(4));
        world.server().destroy(world.server().spawn(Mine.Cart.class, "gone", made -> made.load.set(5)));
        world.settle();

        swap.on(world);

        ServerWorld restarted = world.restarted().server();
        assertThat(restarted.spawn(Mine.Cart.class, "live", made -> {}).wear.get())
                .isEqualTo(4);
        assertThat(restarted.spawn(Mine.Cart.class, "gone", made -> {}).load.get())
                .isEqualTo(5);
    }

    @ParameterizedTest
    @EnumSource
    void aDriveWithNoDriverKeepsItsInput(Mine.Swap swap) {
        world.addStandby();
        int start = world.server().tick();
        Mine.Drill drill = world.server().spawn(Mine.Drill.class, made -> made.drive.set(new Mine.Pedal(30)));
        world.run(Duration.ofMillis(100));

        swap.on(world);
        world.run(Duration.ofMillis(300));

        assertThat(world.current(drill).movement.x()).isEqualTo(world.server().tick() - start);
    }

    @ParameterizedTest
    @EnumSource
    void aDriversInputThatArrivesAgainIsNotAppliedAgain(Mine.Swap swap) {
        Mine.Drill drill =
                world.server().spawn(Mine.Drill.class, made -> made.setOwner(alice.onServer(Mine.Miner.class)));
        world.addStandby();
        var inputs = new Inputs<>(1_000_000, Collections.nCopies(Inputs.CARRIED, new Mine.Pedal(30)));
        byte[] message = inputs.encode(drill.id(), 0, Codecs.of(Mine.Pedal.class));
        Consumer<Mine.Drill> deliver = driven -> {
            BitReader in = new BitReader().wrap(message);
            ActorId.read(in);
            in.readVarint();
            ActorHandle.of(driven).drive().onInputs(in);
        };
        deliver.accept(drill);
        world.run(Duration.ofMillis(300));
        assertThat(drill.movement.x()).isEqualTo(Inputs.CARRIED);

        swap.on(world);
        deliver.accept(world.current(drill));
        world.run(Duration.ofMillis(300));

        assertThat(world.current(drill).movement.x()).isEqualTo(Inputs.CARRIED);
    }

    @ParameterizedTest
    @EnumSource
    void transfersInBothDirectionsCarryOn(Mine.Swap swap) {
        world.addStandby();
        Payload down = payload(1);
        Payload up = payload(2);
        List<PayloadId> done = new ArrayList<>();
        List<Integer> uploaded = new ArrayList<>();
        Transfers own = alice.own(Mine.Miner.class).transfers();
        alice.onServer(Mine.Miner.class).transfers().send(down);
        Transfer arriving = alice.onServer(Mine.Miner.class).transfers().receive(up.id());
        own.receive(down.id())
                .onDone(payload -> done.add(Payload.of(payload.toBytes()).id()));
        own.send(up);
        onTakeover = (server, takeover) -> takeover.receiving(
                        server.connection("alice").orElseThrow())
                .forEach(transfer -> {
                    uploaded.add(transfer.bytesDone());
                    transfer.onDone(
                            payload -> done.add(Payload.of(payload.toBytes()).id()));
                });
        world.runUntil("the upload has begun", () -> arriving.bytesDone() > 20_000);
        world.run(Duration.ofMillis(50));

        swap.on(world);
        world.runUntil("both have arrived", () -> done.size() == 2);

        assertThat(done).containsExactlyInAnyOrder(down.id(), up.id());
        assertThat(uploaded)
                .singleElement()
                .matches(bytes -> bytes > 20_000 && bytes < up.id().size());
    }

    @Test
    void anUploadThatNoHookTakesIsCancelledSoThatItsClientKnows() {
        Payload up = payload(2);
        List<Transfer.Failure> failures = new ArrayList<>();
        alice.onServer(Mine.Miner.class).transfers().receive(up.id());
        alice.own(Mine.Miner.class).transfers().send(up).onFailed(failures::add);

        world.handOver();
        world.settle();

        assertThat(failures).containsExactly(Transfer.Failure.CANCELLED);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 6})
    void aHandoverWaitsForOffloadedWorkAndTheAnswersThatDependOnIt(int seconds) {
        world.delayOffloads(Duration.ofSeconds(seconds));
        List<Integer> lost = new ArrayList<>();
        onTakeover = (server, takeover) -> lost.add(takeover.lostOffloads());
        CompletableFuture<Integer> answer = alice.own(Mine.Miner.class).assay.ask(21);
        world.run(Duration.ofMillis(100));

        world.handOver();
        world.settle();

        assertThat(answer).isCompletedWithValue(42);
        assertThat(lost).containsExactly(0);
    }

    @Test
    void aHandoverGivesUpOnWorkThatNeverEndsAndTheOldEngineLosesNoCall() {
        ServerWorld old = world.server();
        world.delayOffloads(Duration.ofMinutes(5));
        old.offload("backup", () -> 1, result -> {}, failure -> {});
        alice.world()
                .after(
                        Duration.ofSeconds(5),
                        () -> alice.own(Mine.Miner.class).dig.call(1));

        assertThatThrownBy(world::handOver)
                .hasMessageContaining("1 unfinished pieces of offloaded work, with keys such as [backup]");
        old.post(() -> cart.load.set(3));
        world.settle();

        assertThat(world.server()).isSameAs(old);
        assertThat(alice.onServer(Mine.Miner.class).dug.asList()).containsExactly(1);
        assertThat(bob.replicaOf(cart).load.get()).isEqualTo(3);
    }

    @Test
    void aCrashNamesTheOffloadedWorkThatItLostAndRefusesTheCallThatAwaitedIt() {
        world.addStandby();
        world.delayOffloads(Duration.ofSeconds(5));
        List<String> lost = new ArrayList<>();
        onTakeover = (server, takeover) -> lost.add(takeover.lostOffloads() + " " + takeover.lostOffloadKeys());
        CompletableFuture<Integer> answer = alice.own(Mine.Miner.class).assay.ask(21);
        world.run(Duration.ofMillis(200));

        world.crashEngine();
        world.settle();

        assertThat(lost).containsExactly("1 [assay]");
        assertThatThrownBy(() -> answer.getNow(0)).hasMessageContaining("NO_ANSWER");
    }

    @Test
    void theHooksAreToldHowLongTheWorldStoodStill() {
        List<Duration> pauses = new ArrayList<>();
        onTakeover = (server, takeover) -> pauses.add(takeover.pause());

        world.handOver();
        world.crashEngine();

        assertThat(pauses.get(0)).isLessThan(Duration.ofMillis(20));
        assertThat(pauses.get(1)).isBetween(Duration.ofMillis(700), Duration.ofMillis(780));
    }

    @Test
    void offloadedWorkStartsOnlyOnceTheStandbyHasItsTick() {
        world.addStandby();
        List<String> effects = new ArrayList<>();
        world.server().offload(() -> effects.add("kept"), result -> {}, failure -> {});
        assertThat(effects).isEmpty();
        world.run(Duration.ofMillis(50));
        world.server().offload(() -> effects.add("undone"), result -> {}, failure -> {});

        world.crashEngine();

        assertThat(effects).containsExactly("kept");
    }

    @ParameterizedTest
    @EnumSource
    void aPlayerWhoWasKickedOnTheLastTickGetsItsLastCallAndLeavesOnce(Mine.Swap swap) {
        world.addStandby();
        Mine.Miner miner = alice.own(Mine.Miner.class);
        alice.link().loss(1);
        alice.onServer(Mine.Miner.class).echo.call(9);
        world.server().kick(alice.connection(), "closing time");
        world.tick();

        swap.on(world);
        alice.link().loss(0);
        world.runUntil("alice is out", () -> alice.client().disconnect().isPresent());

        assertThat(miner.heard).containsExactly(9);
        assertThat(alice.client().disconnect().orElseThrow().detail()).isEqualTo("closing time");
        assertThat(games.stream().flatMap(game -> game.hooks.stream())).containsOnlyOnce("leave alice");
    }

    @Test
    void aHookThatThrowsFailsAHandoverAndTheOldEngineCarriesOn() {
        world.expectExceptions();
        ServerWorld old = world.server();
        onTakeover = (server, takeover) -> {
            throw new IllegalStateException("no database");
        };

        assertThatThrownBy(world::handOver)
                .hasMessageContaining("GameMode.tookOver threw")
                .hasMessageContaining("no database");
        alice.own(Mine.Miner.class).dig.call(1);
        world.settle();

        assertThat(world.server()).isSameAs(old);
        assertThat(alice.own(Mine.Miner.class).heard).containsExactly(1);
    }

    private Mine.Pouch pouch() {
        return world.server().spawn(Mine.Pouch.class, made -> {
            made.setOwner(alice.onServer(Mine.Miner.class));
            made.gems.add(1);
        });
    }

    private static Payload payload(long seed) {
        byte[] bytes = new byte[700_000];
        new SplittableRandom(seed).nextBytes(bytes);
        return Payload.of(bytes);
    }
}
