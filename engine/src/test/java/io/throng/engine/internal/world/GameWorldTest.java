package io.throng.engine.internal.world;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.throng.engine.internal.TinyWorld;
import io.throng.engine.internal.TinyWorld.Crate;
import io.throng.engine.internal.TinyWorld.Pawn;
import io.throng.engine.internal.players.ClientConnection;
import io.throng.model.internal.counters.GameCounter;
import io.throng.model.internal.settings.WorldLimits;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class GameWorldTest {
    private final TinyWorld world = new TinyWorld(new WorldLimits("default", 10, 2, 8), "");
    private final GameWorld server = world.server;

    @Test
    void timersRunBeforeTheGamesTickAndNeitherRunsDuringAStop() {
        server.every(Duration.ofMillis(33), () -> world.hooks.add("timer"));
        world.onTick = () -> world.hooks.add("tick");

        world.tick();
        server.loop.beginStop();
        world.tick();

        assertThat(world.hooks).containsExactly("timer", "tick");
        assertThat(server.tick()).isEqualTo(2);
    }

    @Test
    void aTickWhoseHookThrowsStillPublishesItsChanges() {
        world.onTick = () -> {
            world.crate();
            throw new IllegalStateException("this test throws on purpose");
        };

        assertThat(world.tick().lines).contains("spawn 0");
        assertThat(world.count(GameCounter.GAME_EXCEPTIONS)).isEqualTo(1);
    }

    @Test
    void aSetUpThatThrowsLeavesNoActor() {
        assertThatThrownBy(() -> server.spawn(Crate.class, crate -> crate.coins.set(1001)))
                .isInstanceOf(IllegalArgumentException.class);

        assertThat(server.actorCount()).isZero();
    }

    @Test
    void aClientsLimitOfActorsIncludesItsPlayerActor() {
        ClientConnection alice = world.connect("alice");
        Crate crate = server.spawn(Crate.class, alice, unused -> {});

        assertThatThrownBy(() -> server.spawn(Crate.class, alice, unused -> {}))
                .hasMessageContaining("authority over 2 actors");
        server.destroy(crate);
        assertThat(server.spawn(Crate.class, alice, unused -> {}).isAlive()).isTrue();
    }

    @Test
    void theServerMayWriteAClientAuthorityPropertyOnlyInTheSetUp() {
        Pawn pawn = server.spawn(Pawn.class, world.connect("alice"), spawned -> spawned.speed.set(3));

        assertThatThrownBy(() -> pawn.speed.set(4)).hasMessageContaining("written by its authoritative client");
        assertThat(pawn.speed.get()).isEqualTo(3);
    }

    @Test
    void anActorOrAPlayerOfAnotherWorldIsRefused() {
        var other = new TinyWorld();
        Crate own = world.crate();
        Crate foreign = other.crate();
        ClientConnection stranger = other.connect("alice");

        assertThatThrownBy(() -> server.destroy(foreign)).isInstanceOf(IllegalArgumentException.class);
        assertThatThrownBy(() -> server.kick(stranger, "")).hasMessageContaining("not one of the server's connections");
        assertThat(own.isAlive()).isTrue();
    }
}
