package io.throng.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.throng.client.Disconnect;
import io.throng.model.ActorTypes;
import io.throng.model.Admission;
import io.throng.model.Connection;
import io.throng.model.DisconnectReason;
import io.throng.model.GameMode;
import io.throng.model.IntProperty;
import io.throng.model.MorpheusActor;
import io.throng.model.SecondLogin;
import io.throng.model.ServerWorld;
import io.throng.model.WorldSettings;
import io.throng.testkit.TestClient;
import io.throng.testkit.TestWorld;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Test;

/** A player's visits follow each other, and each starts from what the last one saved. */
class LoginTest implements GameMode {
    static final class Hero extends MorpheusActor {
        final IntProperty coins = intProperty("coins", 0, 1000);
    }

    private final Map<String, Integer> database = new HashMap<>();
    private final List<String> log = new ArrayList<>();
    private SecondLogin policy = SecondLogin.REPLACE;
    private BiConsumer<ServerWorld, Admission> onAdmit = (server, request) -> server.offload(
            request.playerId(),
            () -> database.getOrDefault(request.playerId(), 0),
            request::accept,
            failure -> request.refuse("no account"));

    @Override
    public void declare(ActorTypes types) {
        types.player(Hero.class, Hero::new);
    }

    @Override
    public SecondLogin secondLogin() {
        return policy;
    }

    @Override
    public void admit(ServerWorld server, Admission request) {
        onAdmit.accept(server, request);
    }

    @Override
    public void join(ServerWorld server, Connection player) {
        log.add("join " + player.id());
        player.player(Hero.class)
                .orElseThrow()
                .coins
                .set(player.attachment(Integer.class).orElse(0));
    }

    @Override
    public void leave(ServerWorld server, Connection player) {
        log.add("leave " + player.id());
        int coins = player.player(Hero.class).orElseThrow().coins.get();
        server.offload(player.playerId(), () -> database.put(player.playerId(), coins), old -> {}, failure -> {});
    }

    @Test
    void aQuickRejoinLoadsWhatTheLastVisitSaved() {
        TestWorld world = TestWorld.of(() -> this);
        TestClient first = world.join("ada");
        first.onServer(Hero.class).coins.set(10);
        world.delayOffloads(Duration.ofMillis(200));
        first.client().close();
        world.runUntil("she has left", () -> log.contains("leave 1"));
        world.delayOffloads(Duration.ZERO);

        assertThat(world.join("ada").own(Hero.class).coins.get()).isEqualTo(10);
    }

    @Test
    void workWithOtherKeysOrNoneIsNotHeldUp() {
        TestWorld world = TestWorld.of(() -> this);
        world.delayOffloads(Duration.ofSeconds(1));
        world.server().offload("ada", () -> "slow", log::add, failure -> {});
        world.delayOffloads(Duration.ZERO);
        world.server()
                .offload(
                        "ada",
                        () -> {
                            throw new IOException("failed");
                        },
                        done -> {},
                        failure -> log.add(failure.getMessage()));
        world.server().offload("ada", () -> "last", log::add, failure -> {});
        world.server().offload("bob", () -> "other", log::add, failure -> {});
        world.server().offload(() -> "none", log::add, failure -> {});

        world.run(Duration.ofSeconds(2));

        assertThat(log).containsExactly("other", "none", "slow", "failed", "last");
    }

    @Test
    void aSecondLoginReplacesTheFirstEvenInAFullWorld() {
        TestWorld world = TestWorld.of(() -> this, WorldSettings.STANDARD.withMaxPlayers(1));
        TestClient first = world.join("ada");
        first.onServer(Hero.class).coins.set(42);
        world.delayOffloads(Duration.ofMillis(200));

        TestClient second = world.join("ada");

        assertThat(log).containsExactly("join 1", "leave 1", "join 2");
        assertThat(second.own(Hero.class).coins.get()).isEqualTo(42);
        assertThat(first.client().disconnect())
                .contains(new Disconnect(DisconnectReason.KICKED, "this player has logged in again elsewhere"));
    }

    @Test
    void aGameMayRefuseTheSecond() {
        policy = SecondLogin.REFUSE;
        TestWorld world = TestWorld.of(() -> this);
        TestClient first = world.join("ada");

        assertThatThrownBy(() -> world.join("ada")).hasMessageContainingAll("REFUSED", "already in the world");
        assertThat(first.client().disconnect()).isEmpty();
    }

    @Test
    void aGameMayAllowBothAndAFirstThatItKicksLeavesBeforeTheNextJoins() {
        policy = SecondLogin.ALLOW;
        TestWorld world = TestWorld.of(() -> this);
        world.join("ada");
        world.join("ada");
        onAdmit = (server, request) -> {
            server.kick(server.connections().get(0), "two at most");
            request.accept();
        };

        world.join("ada");

        assertThat(log).containsExactly("join 1", "join 2", "leave 1", "join 3");
    }

    @Test
    void aSecondAnswerThrows() {
        List<Admission> requests = new ArrayList<>();
        onAdmit = (server, request) -> {
            requests.add(request);
            request.accept();
        };
        TestWorld.of(() -> this).join("ada");

        assertThatThrownBy(() -> requests.get(0).refuse("too late")).isInstanceOf(IllegalStateException.class);
    }
}
