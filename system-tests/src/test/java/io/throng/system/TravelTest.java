package io.throng.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.throng.client.Crowd;
import io.throng.client.Disconnect;
import io.throng.client.ThrongClient;
import io.throng.model.ActorTypes;
import io.throng.model.Admission;
import io.throng.model.CallRefusal;
import io.throng.model.Connection;
import io.throng.model.DisconnectReason;
import io.throng.model.GameMode;
import io.throng.model.MorpheusActor;
import io.throng.model.Movement;
import io.throng.model.Property;
import io.throng.model.ServerRequest;
import io.throng.model.ServerWorld;
import io.throng.model.World;
import io.throng.testkit.TestClient;
import io.throng.testkit.TestWorld;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TravelTest {
    static final class Town implements GameMode {
        final class Walker extends MorpheusActor {
            final Movement movement = movement().clientAuthority();
            final Property<String> town = stringProperty("town", 20);
            final ServerRequest<Integer, Integer> ponder =
                    serverRequest("ponder", Integer.class, Integer.class, (number, reply) -> {});

            @Override
            protected void beginPlay() {
                log.add("begin in " + town.get());
            }

            @Override
            protected void endPlay() {
                log.add("end in " + town.get());
            }
        }

        final List<String> log = new ArrayList<>();
        final List<Admission> waiting = new ArrayList<>();
        private final String name;

        Town(String name) {
            this.name = name;
        }

        @Override
        public void declare(ActorTypes types) {
            types.player(Walker.class, Walker::new);
        }

        @Override
        public void admit(ServerWorld world, Admission request) {
            switch (request.playerData()) {
                case "unwelcome" -> request.refuse("not you");
                case "slow" -> waiting.add(request);
                default -> request.accept();
            }
        }

        @Override
        public void join(ServerWorld world, Connection player) {
            player.player(Walker.class).orElseThrow().town.set(name);
        }

        @Override
        public void joined(World world) {
            log.add("joined");
        }

        @Override
        public void travelRefused(ServerWorld world, Connection player, DisconnectReason reason, String detail) {
            log.add(player.playerId() + " " + reason + ": " + detail);
        }
    }

    private final Town homeGame = new Town("home");
    private final Town awayGame = new Town("away");
    private final Town hers = new Town("");
    private final TestWorld home = TestWorld.of(() -> homeGame);
    private final TestClient ada = home.connect("ada", "", hers);
    private final ThrongClient client = ada.client();
    private TestWorld away;

    @BeforeEach
    void start() {
        home.run(Duration.ofSeconds(20));
        away = home.neighbour(() -> awayGame);
        homeGame.log.clear();
        hers.log.clear();
    }

    private void send(String playerData) {
        home.server().travel(ada.connection(), away.token("ada", playerData));
        home.runUntil("she sets out", client::isTravelling);
    }

    private void finish() {
        home.runUntil("the journey ends", () -> !client.isTravelling());
        home.run(Duration.ofSeconds(3));
    }

    @Test
    void theClientGoesByItselfAndCanComeBack() {
        ada.link().loss(0.1).delay(Duration.ofMillis(30), Duration.ofMillis(10));
        World world = client.world();
        Crowd crowd = client.crowd();
        CompletableFuture<Integer> unanswered =
                ada.own(Town.Walker.class).ponder.ask(1);
        send("");
        finish();
        ada.own(Town.Walker.class).movement.teleport(5, 0, 0);
        away.settle();

        assertThat(hers.log).containsExactly("end in home", "begin in away", "joined");
        assertThat(AnswerTest.refusalOf(unanswered)).isEqualTo(CallRefusal.DISCONNECTED);
        assertThat(home.server().connections()).isEmpty();
        assertThat(ada.onServer(Town.Walker.class).movement.x()).isEqualTo(5);
        assertThat(world.actors(Town.Walker.class)).singleElement().isSameAs(crowd.actor(0));
        assertThat(crowd.pose(crowd.actor(0), world.time()).position().x()).isEqualTo(5);
        assertThat(world.time()).isCloseTo(away.server().time(), within(0.2));

        away.server().travel(ada.connection(), home.token("ada", ""));
        home.runUntil("she is back", () -> hers.log.size() == 6);
        assertThat(ada.own(Town.Walker.class).town.get()).isEqualTo("home");
    }

    @Test
    void itPlaysOnUntilItIsAdmitted() {
        send("slow");
        ada.own(Town.Walker.class).movement.teleport(7, 0, 0);
        home.run(Duration.ofSeconds(20));
        assertThat(client.state()).isEqualTo(ThrongClient.State.PLAYING);
        assertThat(ada.onServer(Town.Walker.class).movement.x()).isEqualTo(7);

        awayGame.waiting.get(0).accept();
        finish();
        assertThat(ada.own(Town.Walker.class).town.get()).isEqualTo("away");
    }

    @Test
    void itStaysIfItIsRefusedAndTheGameIsToldWhy() {
        send("unwelcome");
        finish();
        String stale = away.token("ada", "");
        home.run(Duration.ofSeconds(61));
        home.server().travel(ada.connection(), stale);
        home.settle();
        home.server().travel(ada.connection(), "nonsense");
        home.settle();
        away.stop();
        send("");
        // The other gateway waits 45 s for its engine to come back.
        home.run(Duration.ofSeconds(50));

        assertThat(homeGame.log).hasSize(4).startsWith("ada REFUSED: not you");
        assertThat(homeGame.log.get(1)).startsWith("ada EXPIRED_TOKEN");
        assertThat(homeGame.log.get(2)).startsWith("ada BAD_TOKEN");
        assertThat(homeGame.log.get(3)).startsWith("ada SERVER_GONE");
        assertThat(hers.log).isEmpty();
        assertThat(client.state()).isEqualTo(ThrongClient.State.PLAYING);
    }

    @ParameterizedTest(name = "admitted: {0}")
    @ValueSource(booleans = {false, true})
    void itGoesOnIfTheOldWorldStopsMeanwhile(boolean isAdmitted) {
        home.server().travel(ada.connection(), away.token("ada", "slow"));
        home.stop();
        away.run(Duration.ofSeconds(2));
        assertThat(client.state()).isEqualTo(ThrongClient.State.CONNECTING);
        assertThat(client.disconnect()).isEmpty();

        if (isAdmitted) {
            awayGame.waiting.get(0).accept();
        } else {
            awayGame.waiting.get(0).refuse("no");
        }
        finish();
        assertThat(client.state()).isEqualTo(isAdmitted ? ThrongClient.State.PLAYING : ThrongClient.State.DISCONNECTED);
        assertThat(client.disconnect().map(Disconnect::reason))
                .isEqualTo(isAdmitted ? Optional.empty() : Optional.of(DisconnectReason.SERVER_GONE));
    }

    @Test
    void closingTheClientEndsTheJourneyToo() {
        send("slow");
        home.run(Duration.ofSeconds(1));
        client.close();
        home.run(Duration.ofSeconds(1));
        awayGame.waiting.get(0).accept();
        home.run(Duration.ofSeconds(1));

        assertThat(client.state()).isEqualTo(ThrongClient.State.DISCONNECTED);
        assertThat(away.server().connections()).isEmpty();
    }
}
