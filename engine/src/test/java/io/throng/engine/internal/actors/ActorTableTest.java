package io.throng.engine.internal.actors;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.throng.engine.internal.TinyWorld;
import io.throng.engine.internal.TinyWorld.Crate;
import io.throng.engine.internal.TinyWorld.Wallet;
import io.throng.engine.internal.counters.EngineCounter;
import io.throng.model.Vector3;
import io.throng.model.internal.settings.WorldLimits;
import io.throng.model.internal.values.ActorId;
import io.throng.model.internal.values.Poses;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ActorTableTest {
    private final TinyWorld world = new TinyWorld();

    @Test
    void aNewActorTakesTheLowestFreeSlotInItsNextGeneration() {
        List<Crate> crates = Stream.generate(world::crate).limit(4).toList();
        world.server.destroy(crates.get(2));
        world.server.destroy(crates.get(1));
        world.tick();

        assertThat(Stream.generate(world::crate).limit(3).map(Crate::id))
                .containsExactly(ActorId.of(1, 2), ActorId.of(2, 2), ActorId.of(4, 1));
        assertThat(world.parts.actors.findLive(ActorId.of(1, 1))).isNull();
    }

    @Test
    void aSlotIsNotReusedInTheTickThatFreedIt() {
        world.server.destroy(world.crate());

        assertThat(ActorId.slot(world.crate().id())).isEqualTo(1);
    }

    @Test
    void aHeldActorKeepsItsSlotUntilEveryHoldIsReleased() {
        ServerActor held = world.recordOf(world.crate());
        held.hold();
        held.hold();
        world.server.destroy(held.actor);

        held.release();
        world.tick();
        assertThat(world.parts.actors.sharedAt(0)).isSameAs(held);

        held.release();
        world.tick();
        assertThat(world.parts.actors.sharedAt(0)).isNull();
    }

    @Test
    void aPrivateActorTakesNoSharedSlot() {
        Wallet wallet = world.server.spawn(Wallet.class);

        assertThat(ActorId.slot(wallet.id())).isEqualTo(ActorId.MAX_SLOTS);
        assertThat(ActorId.slot(world.crate().id())).isZero();
        assertThat(world.parts.actors.liveCount()).isEqualTo(2);
    }

    @Test
    void boostsStopAtTheLimitUntilABoostedActorIsDestroyed() {
        var small = new TinyWorld(new WorldLimits("default", 10, 10, 1), "");
        Crate first = small.crate();
        Crate second = small.crate();

        assertThat(List.of(first.boost(), first.boost(), second.boost())).containsExactly(true, true, false);
        small.server.destroy(first);

        assertThat(second.boost()).isTrue();
        assertThat(small.parts.actors.boosts.slots()).containsExactly(1);
        assertThat(small.count(EngineCounter.BOOSTS_OVER_LIMIT)).isEqualTo(1);
    }

    @Test
    void ridersStackOnlyToTheMaximumDepthAndNeverInACircle() {
        List<ServerActor> stack = Stream.generate(() -> world.recordOf(world.crate()))
                .limit(Poses.MAX_DEPTH + 1)
                .toList();
        Rides rides = world.parts.actors.rides;
        for (int i = 1; i < stack.size(); i++) {
            rides.set(stack.get(i), stack.get(i - 1));
        }
        ServerActor other = world.recordOf(world.crate());

        assertThatThrownBy(() -> rides.set(other, stack.get(Poses.MAX_DEPTH))).hasMessageContaining("more than 8 deep");
        assertThatThrownBy(() -> rides.set(stack.get(0), other)).hasMessageContaining("more than 8 deep");
        rides.set(other, stack.get(0));
        rides.set(stack.get(1), null);
        assertThatThrownBy(() -> rides.set(stack.get(0), other)).hasMessageContaining("ride on itself");
    }

    @Test
    void nearFindsAnActorThatMovedWhileTheIndexWasIdle() {
        Crate crate = world.crate();
        assertThat(world.server.near(Vector3.ZERO, 1, Crate.class)).containsExactly(crate);

        world.ticks(301);
        crate.movement.moveTo(-100, 0, 0);

        assertThat(world.server.near(Vector3.ZERO, 1, Crate.class)).isEmpty();
        assertThat(world.server.near(new Vector3(-100, 0, 0), 1, Crate.class)).containsExactly(crate);
    }
}
