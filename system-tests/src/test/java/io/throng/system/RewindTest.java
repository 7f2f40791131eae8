package io.throng.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.throng.engine.internal.counters.EngineCounter;
import io.throng.engine.internal.world.GameWorld;
import io.throng.model.ActorTypes;
import io.throng.model.GameMode;
import io.throng.model.MorpheusActor;
import io.throng.model.Movement;
import io.throng.model.ServerRpc;
import io.throng.testkit.TestClient;
import io.throng.testkit.TestWorld;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class RewindTest implements GameMode {
    static final class Runner extends MorpheusActor {
        final Movement movement = movement().rewindable();
        final List<Double> ages = new ArrayList<>();
        final ServerRpc<Boolean> look =
                serverRpc("look", Boolean.class, unused -> ages.add(world().time() - viewTime()));
        final ServerRpc<Boolean> strict = serverRpc(
                        "strict", Boolean.class, unused -> ages.add(world().time() - viewTime()))
                .maxRewind(Duration.ofMillis(300));
    }

    private final TestWorld world = TestWorld.of(() -> this);
    private final TestClient ada = world.join();
    private final Runner runner = ada.onServer(Runner.class);

    @Override
    public void declare(ActorTypes types) {
        types.player(Runner.class, Runner::new);
    }

    @Test
    void thePastIsInterpolatedExceptAcrossATeleportAndEndsASecondAgo() {
        for (int x = 1; x <= 60; x++) {
            runner.movement.moveTo(x, 0, 0);
            runner.movement.face(10 * x);
            world.tick();
        }
        runner.movement.teleport(500, 0, 0);
        world.tick();
        double now = world.server().time();

        assertThat(runner.movement.poseAt(now - 7.5 / 30).position().x()).isCloseTo(53.5, within(0.01));
        assertThat(runner.movement.poseAt(now - 7.5 / 30).rotation().yaw()).isCloseTo(175, within(0.01));
        assertThat(runner.movement.poseAt(now - 0.5 / 30).position().x()).isEqualTo(60);
        assertThat(runner.movement.poseAt(now + 9).position().x()).isEqualTo(500);
        assertThat(runner.movement.poseAt(0).position().x()).isEqualTo(31);
    }

    @Test
    void aSlotsNextTenantHasNoneOfItsPast() {
        Runner first = world.server().spawn(Runner.class, each -> each.movement.moveTo(1, 0, 0));
        world.run(Duration.ofSeconds(1));
        world.server().destroy(first);
        world.tick();
        Runner second = world.server().spawn(Runner.class, each -> each.movement.moveTo(2, 0, 0));
        world.tick();
        world.tick();

        assertThat(second.movement.poseAt(0).position().x()).isEqualTo(2);
    }

    @Test
    void aForgedTimeIsClampedOrWhereTheRpcHasALimitRefused() {
        world.run(Duration.ofSeconds(10));
        Runner own = ada.own(Runner.class);
        double now = ada.world().time();

        for (ServerRpc<Boolean> rpc : List.of(own.look, own.strict)) {
            rpc.call(true, now - 5);
            rpc.call(true, now + 5);
        }
        own.strict.call(true, now - 0.2);
        world.settle();

        assertThat(runner.ages).hasSize(3);
        assertThat(runner.ages.get(0)).isCloseTo(1, within(1e-9));
        assertThat(runner.ages.get(1)).isZero();
        assertThat(runner.ages.get(2)).isCloseTo(0.2, within(0.04));
        assertThat(((GameWorld) world.server()).parts.counters.get(EngineCounter.CALLS_BAD_VIEW_TIME))
                .isEqualTo(2);
    }

    @Test
    void theTimeOfATeleportsOwnTickIsAfterIt() {
        for (int x = 1; x <= 300; x++) {
            double lastTick = world.server().time();
            runner.movement.teleport(x, 0, 0);
            world.tick();

            assertThat(runner.movement.poseAt(lastTick).position().x()).isCloseTo(x - 1, within(0.01));
        }
    }
}
