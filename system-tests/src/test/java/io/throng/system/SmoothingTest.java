package io.throng.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.throng.client.Crowd;
import io.throng.client.LinkStats;
import io.throng.client.RenderTargets;
import io.throng.model.Level;
import io.throng.model.MorpheusActor;
import io.throng.model.Vector3;
import io.throng.testkit.TestClient;
import io.throng.testkit.TestWorld;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SmoothingTest {
    private static final Duration FRAME = Duration.ofMillis(8);

    private final TestWorld world = TestWorld.of(Yard::new, Yard.SMALL);
    private final List<Yard.Shelf> row = Yard.row(world, 30);
    private final TestClient alice = world.join();
    private final Crowd crowd = alice.client().crowd();
    private final Yard.Shelf runner = row.get(29);
    private final Yard.Shelf copy = alice.replicaOf(runner);

    @ParameterizedTest
    @ValueSource(doubles = {0, 0.05})
    void anActorThatRunsThroughEveryLevelAndBackNeverPops(double loss) {
        alice.link().loss(loss).delay(Duration.ofMillis(30), Duration.ofMillis(10));
        runner.movement.moveTo(150, 1, 0);
        world.run(Duration.ofSeconds(20));
        double start = world.server().time();
        world.server()
                .every(
                        Duration.ofMillis(1),
                        () -> runner.movement.moveTo(150 - 5 * (world.server().time() - start), 1, 0));

        double last = x();
        for (int frame = 0; frame < 7500; frame++) {
            world.run(FRAME);
            assertThat(last - x())
                    .as("metres in a frame, of 0.04")
                    .isBetween(loss == 0 ? -0.001 : -0.07, loss == 0 ? 0.12 : 0.4);
            last = x();
        }

        assertThat(copy.levels)
                .endsWith(Level.BACKGROUND, Level.MIDGROUND, Level.FOREGROUND, Level.MIDGROUND, Level.BACKGROUND);
        assertThat(x()).isCloseTo(150 - 5 * (crowd.shownTime(copy, alice.world().time()) - start), within(0.35));
    }

    @ParameterizedTest
    @ValueSource(doubles = {5, 65, 500})
    void aShortTeleportDoesNotGlideAtAnyLevel(double from) {
        runner.movement.moveTo(from, 0, 0);
        world.run(Duration.ofSeconds(4));

        runner.movement.teleport(from + 2, 0, 0);

        assertThat(path(2))
                .allSatisfy(x -> assertThat(Math.min(Math.abs(x - from), Math.abs(x - from - 2)))
                        .isLessThan(0.17));
        assertThat(x()).isCloseTo(from + 2, within(0.17));
    }

    @ParameterizedTest
    @ValueSource(doubles = {1, 61, 500})
    void anActorThatStopsInAQuietWorldDoesNotOvershoot(double from) {
        runner.movement.moveTo(from, 0, 0);
        world.run(Duration.ofSeconds(4));
        for (int tick = 1; tick <= 45; tick++) {
            runner.movement.moveTo(from + tick * 0.16, 0, 0);
            world.tick();
        }

        List<Double> path = path(3);

        assertThat(path).isSorted();
        assertThat(x()).isCloseTo(from + 7.2, within(0.17));
    }

    @Test
    void whenUpdatesStopAnActorCarriesOnOnlyALittle() {
        world.server()
                .every(
                        Duration.ofMillis(1),
                        () -> runner.movement.moveTo(500 + 5 * world.server().time(), 0, 0));
        world.run(Duration.ofSeconds(4));
        alice.link().loss(1);
        world.run(FRAME);

        double furthest = Collections.max(path(4));

        assertThat(furthest - copy.movement.x()).isBetween(1.0, 1.45);
        assertThat(x()).isCloseTo(copy.movement.x(), within(0.001));
    }

    @Test
    void anAngleTurnsTheShortWay() {
        row.get(0).movement.face(170);
        world.settle();
        row.get(0).movement.face(-170);
        Set<Long> seen = new HashSet<>();

        for (int frame = 0; frame < 60; frame++) {
            world.run(FRAME);
            seen.add(Math.round(Math.abs(
                    crowd.pose(alice.replicaOf(row.get(0)), alice.world().time())
                            .rotation()
                            .yaw())));
        }

        assertThat(seen).hasSizeGreaterThan(2).allMatch(yaw -> yaw >= 169);
    }

    @Test
    void fillHasEveryActorAsTheyComeAndGoWithTheClientsOwnUndelayedAndAllocatesNothing() {
        world.server().destroy(row.get(3));
        Yard.shelfAt(world, 7);
        world.settle();
        alice.own(Yard.Walker.class).movement.moveTo(1.234, 0, 0);
        float[] poses = new float[31 * Crowd.STRIDE];
        var threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
        double time = alice.world().time();
        crowd.fill(time, poses);

        long before = threads.getCurrentThreadAllocatedBytes();
        // The JVM itself allocates a kilobyte or so when it first compiles a method, so the limit is a byte for each of
        // many frames.
        for (int frame = 0; frame < 10_000; frame++) {
            crowd.fill(time + frame / 10.0, poses);
        }

        assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(10_000);
        assertThat(crowd.count()).isEqualTo(31);
        for (int index = 0; index < 31; index++) {
            MorpheusActor actor = crowd.actor(index);
            double x = actor instanceof Yard.Shelf shelf ? shelf.movement.x() : 1.234;
            assertThat((double) poses[index * Crowd.STRIDE]).isCloseTo(x, within(0.001));
        }
        assertThatThrownBy(() -> crowd.fill(time, new float[10])).hasMessageContaining("need 186 floats");
        assertThatThrownBy(() -> crowd.pose(alice.world().gameState(Yard.Weather.class), time))
                .hasMessageContaining("no movement");
    }

    @Test
    void renderTargetsGoByRankWithinTheirCapsAndOnlyOthersObjectsArePooled() {
        List<String> log = new ArrayList<>();
        Set<MorpheusActor> shown = new HashSet<>();
        var targets = new RenderTargets<>(
                crowd,
                MorpheusActor.class,
                2,
                3,
                new RenderTargets.Factory<MorpheusActor, MorpheusActor[], MorpheusActor>() {
                    @Override
                    public MorpheusActor[] create(MorpheusActor actor) {
                        log.add("create");
                        return new MorpheusActor[1];
                    }

                    @Override
                    public void reset(MorpheusActor[] object, MorpheusActor actor) {
                        object[0] = addInstance(actor);
                    }

                    @Override
                    public void release(MorpheusActor[] object) {
                        assertThat(object[0]).isInstanceOf(Yard.Shelf.class);
                        removeInstance(object[0]);
                    }

                    @Override
                    public void dispose(MorpheusActor[] object) {
                        log.add("dispose");
                        shown.remove(object[0]);
                    }

                    @Override
                    public MorpheusActor addInstance(MorpheusActor actor) {
                        assertThat(shown.add(actor))
                                .as("it has no other representation")
                                .isTrue();
                        return actor;
                    }

                    @Override
                    public void removeInstance(MorpheusActor instance) {
                        assertThat(shown.remove(instance)).isTrue();
                    }
                });

        for (double x = 0; x <= 202; x += 2) {
            targets.update(new Vector3(x, 0, 0), alice.world().time());
        }
        assertThat(targets.fullObjects().keySet())
                .containsExactlyInAnyOrder(
                        alice.own(Yard.Walker.class), alice.replicaOf(row.get(19)), alice.replicaOf(row.get(20)));
        assertThat(targets.instances()).hasSize(3);
        world.server().destroy(row.get(19));
        world.settle();
        targets.update(new Vector3(202, 0, 0), alice.world().time());
        assertThat(shown).hasSize(6).allMatch(MorpheusActor::isAlive);
        targets.close();

        assertThat(log).containsExactly("create", "create", "create", "dispose", "dispose", "dispose");
        assertThat(shown).isEmpty();
    }

    @Test
    void linkStatsShowTheRoundTripTheLossAndWhatWasSent() {
        alice.link().loss(0.2).delay(Duration.ofMillis(50), Duration.ZERO);
        world.server()
                .every(
                        Duration.ofMillis(1),
                        () -> row.forEach(shelf -> shelf.movement.face(
                                world.server().tick() * world.server().tick())));
        world.server()
                .every(
                        Duration.ofMillis(1),
                        () -> alice.own(Yard.Walker.class)
                                .movement
                                .face(world.server().tick()));
        // A route that becomes longer and lossy at once is taken for a full one, until the gateway has tested that.
        world.run(Duration.ofSeconds(8));
        long before = alice.link().bytesToClient();
        List<LinkStats> seconds = new ArrayList<>();

        for (int second = 0; second < 30; second++) {
            world.run(Duration.ofSeconds(1));
            seconds.add(alice.client().linkStats());
        }

        assertThat(seconds.stream().mapToDouble(LinkStats::loss).average().orElseThrow())
                .isCloseTo(0.2, within(0.04));
        assertThat(seconds.stream().mapToDouble(LinkStats::totalKbps).sum() * 125 / 0.8)
                .isCloseTo((double) (alice.link().bytesToClient() - before), withinPercentage(6));
        assertThat(seconds).allSatisfy(stats -> {
            assertThat(stats.roundTripMs()).isBetween(100.0, 160.0);
            assertThat(stats.foregroundKbps() + stats.midgroundKbps() + stats.backgroundKbps())
                    .isPositive()
                    .isLessThan(stats.totalKbps());
        });
    }

    private double x() {
        return crowd.pose(copy, alice.world().time()).position().x();
    }

    private List<Double> path(int seconds) {
        List<Double> path = new ArrayList<>();
        for (int frame = 0; frame < seconds * 125; frame++) {
            world.run(FRAME);
            path.add(Math.rint(x() * 1000) / 1000);
        }
        return path;
    }
}
