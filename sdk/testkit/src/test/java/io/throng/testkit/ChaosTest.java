package io.throng.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import io.throng.client.ThrongClient;
import io.throng.engine.internal.core.EngineSettings;
import io.throng.model.ServerWorld;
import io.throng.model.internal.counters.Counter;
import io.throng.model.internal.transfer.TransferSettings;
import io.throng.testkit.TestGame.Avatar;
import io.throng.testkit.TestGame.Crate;
import io.throng.testkit.internal.network.Conditions;
import io.throng.testkit.internal.sim.SimClient;
import io.throng.testkit.internal.sim.SimGateway;
import io.throng.testkit.internal.sim.Simulation;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

/** A restless world on a terrible network with failing gateways. Then it all heals, and everything must add up. */
class ChaosTest {
    private static final int CLIENTS = 4;

    @Property(seed = "1", tries = 60, shrinking = ShrinkingMode.OFF)
    void nothingGoesBackwardsCallsRunOnceAndReplicasConverge(@ForAll long seed) {
        var random = new SplittableRandom(seed);
        var game = new TestGame();
        var world = new Simulation(
                game,
                new EngineSettings(TestGame.small(random.nextBoolean() ? 500 : 48), TransferSettings.DEFAULT, 4, null),
                seed);
        world.addGateway();
        List<Crate> crates = new ArrayList<>(TestGame.row(world, 150));
        game.onTick = server -> stir(server, crates, random);
        List<SimClient> clients = IntStream.range(0, CLIENTS)
                .mapToObj(i -> world.connect(world.gateway(i % 2), world.token("p" + i, ""), game, weather(random)))
                .toList();
        Map<Crate, int[]> lastSeen = new HashMap<>();
        int[] asked = new int[CLIENTS];

        for (int step = 0; step < 2500; step++) {
            int i = random.nextInt(CLIENTS);
            SimClient client = clients.get(i);
            client.client().own(Avatar.class).ifPresent(avatar -> {
                avatar.ask.call(asked[i]++);
                avatar.aim.set(asked[i]);
                if (random.nextInt(30) == 0) {
                    avatar.movement.moveTo(random.nextDouble(100), random.nextDouble(100), 0);
                }
            });
            disturb(world.gateway(random.nextInt(2)), client, random);
            world.step();
            client.client().world().actors(Crate.class).forEach(copy -> checkForward(copy, lastSeen));
        }
        game.onTick = server -> {};
        for (SimClient client : clients) {
            client.setConditions(new Conditions(0.1, 0, 0, 0));
            client.dropNext(0);
        }
        IntStream.range(0, 2).mapToObj(world::gateway).forEach(ChaosTest::heal);
        world.runUntil(
                "every call is answered",
                () -> IntStream.range(0, CLIENTS)
                        .allMatch(i -> clients.get(i)
                                .client()
                                .own(Avatar.class)
                                .filter(avatar -> avatar.answered.size() >= asked[i])
                                .isPresent()));
        world.run(Duration.ofSeconds(5));
        world.settle();

        for (int i = 0; i < CLIENTS; i++) {
            SimClient client = clients.get(i);
            assertThat(client.client().disconnect()).isEmpty();
            for (Crate crate : crates) {
                boolean isOwner = crate.owner().equals(Optional.of(TestGame.onServer(world, client)));
                assertThat(client.replicaOf(crate).secret.get()).isEqualTo(isOwner ? crate.secret.get() : 0);
            }
            assertThat(TestGame.onServer(world, client).asked)
                    .isEqualTo(IntStream.range(0, asked[i]).boxed().toList());
            assertThat(client.own(Avatar.class).answered).isEqualTo(TestGame.onServer(world, client).asked);
            assertThat(TestGame.onServer(world, client).aim.get()).isEqualTo((float) asked[i]);
            assertThat(client.client().counters().get(Counter.GAME_EXCEPTIONS)).isZero();
        }
    }

    /** Every property of a crate that is touched gets the tick, so a client can tell that none has gone back. */
    private static void stir(ServerWorld server, List<Crate> crates, SplittableRandom random) {
        for (int n = 0; n < 30; n++) {
            int index = random.nextInt(crates.size());
            if (random.nextInt(40) == 0) {
                server.destroy(crates.get(index));
                crates.set(index, server.spawn(Crate.class));
            }
            Crate crate = crates.get(index);
            if (random.nextBoolean()) {
                crate.movement.moveTo(random.nextDouble(100), random.nextDouble(100), server.tick() * 0.32);
                crate.movement.rotate(random.nextDouble(360), 0, random.nextInt(2) * 30);
            }
            if (random.nextInt(60) == 0) {
                List<Avatar> avatars = server.actors(Avatar.class);
                if (avatars.isEmpty() || random.nextInt(4) != 0) {
                    crate.clearOwner();
                } else {
                    crate.setOwner(avatars.get(random.nextInt(avatars.size())));
                }
            }
            crate.secret.set(server.tick());
            crate.history.add(random.nextInt(crate.history.size() + 1), server.tick());
            if (crate.history.size() > 5) {
                crate.history.remove(random.nextInt(5));
            }
            List<TestGame.Key> keys = server.actors(TestGame.Key.class);
            TestGame.Key key = keys.size() < 20 ? server.spawn(TestGame.Key.class) : keys.get(random.nextInt(20));
            key.turns.add(server.tick());
            switch (random.nextInt(100)) {
                case 0 -> server.destroy(key);
                case 1, 2, 3 -> key.setOwner(crate);
                case 4, 5, 6 ->
                    server.actors(Avatar.class).stream()
                            .skip(random.nextInt(CLIENTS))
                            .findFirst()
                            .ifPresent(key::setOwner);
                default -> {}
            }
            int level = random.nextInt(4);
            switch (level) {
                case 0 -> crate.far.set(server.tick());
                case 1 -> crate.middle.set(server.tick());
                case 2 -> crate.near.set(server.tick());
                default -> crate.label.set("x".repeat(server.tick() / 8));
            }
        }
    }

    private static void checkForward(Crate copy, Map<Crate, int[]> lastSeen) {
        int[] now = {
            copy.far.get(),
            (int) copy.middle.get(),
            copy.near.get(),
            copy.label.get().length(),
            (int) Math.round(copy.movement.z() / 0.32)
        };
        int[] before = lastSeen.put(copy, now);
        for (int i = 0; before != null && i < now.length; i++) {
            if (now[i] < before[i] || now[i] > copy.world().tick()) {
                throw new AssertionError(
                        copy + " went from " + Arrays.toString(before) + " to " + Arrays.toString(now));
            }
        }
    }

    private static void disturb(SimGateway gateway, SimClient client, SplittableRandom random) {
        switch (random.nextInt(400)) {
            case 0 -> gateway.setPaused(true);
            case 1 -> gateway.setDownlinkBlocked(true);
            case 2 -> gateway.setUplinkBlocked(true);
            case 3 -> gateway.breakLink();
            case 4, 5 -> client.setConditions(weather(random));
            case 6 -> client.dropNext(client.client().state() == ThrongClient.State.PLAYING ? random.nextInt(40) : 0);
            case 7, 8, 9, 10, 11, 12, 13, 14 -> heal(gateway);
            default -> {}
        }
    }

    private static void heal(SimGateway gateway) {
        gateway.setPaused(false);
        gateway.setDownlinkBlocked(false);
        gateway.setUplinkBlocked(false);
    }

    private static Conditions weather(SplittableRandom random) {
        long delayNs = random.nextLong(1, random.nextInt(4) == 0 ? 700_000_000 : 100_000_000);
        return new Conditions(random.nextDouble(0.3), delayNs, random.nextLong(delayNs), random.nextDouble(0.2));
    }
}
