package io.throng.host;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.throng.base.internal.limits.Timeouts;
import io.throng.client.ThrongClient;
import io.throng.model.ActorTypes;
import io.throng.model.Connection;
import io.throng.model.DisconnectReason;
import io.throng.model.GameMode;
import io.throng.model.MorpheusActor;
import io.throng.model.Movement;
import io.throng.model.Property;
import io.throng.model.ServerWorld;
import io.throng.model.World;
import io.throng.model.WorldSettings;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class ThrongHostTest implements GameMode {
    private static final InetSocketAddress ANY_PORT = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

    static final class Visitor extends MorpheusActor {
        final Movement movement = movement();
        final Property<String> mood = stringProperty("mood", 20).clientAuthority();
    }

    @Override
    public void declare(ActorTypes types) {
        types.player(Visitor.class, Visitor::new);
    }

    @Test
    void aLocalAndARemotePlayerShareOneWorldAndBothHearItClose() {
        ThrongHost host = ThrongHost.start(this, WorldSettings.STANDARD, ANY_PORT);
        List<ThrongClient> both;
        try (host) {
            both = List.of(host.join("me", "", this), ThrongClient.connect(host.token("you", "", "127.0.0.1"), this));
            pollUntil(both, client -> client.own(Visitor.class).isPresent());
            both.forEach(client -> client.own(Visitor.class).orElseThrow().mood.set("glad"));

            pollUntil(
                    both,
                    client -> client.world().actors(Visitor.class).stream()
                                    .filter(guest -> guest.mood.get().equals("glad"))
                                    .count()
                            == 2);

            assertThat(host.onServer(world -> world.connections().stream()
                                    .map(Connection::playerId)
                                    .toList())
                            .join())
                    .containsExactlyInAnyOrder("me", "you");
        }
        pollUntil(both, client -> client.disconnect().isPresent());
        assertThat(both)
                .extracting(client -> client.disconnect().orElseThrow().reason())
                .containsOnly(DisconnectReason.SERVER_GONE);
        assertThatThrownBy(() -> host.onServer(World::tick).join()).hasMessageContaining("has stopped");
    }

    @Test
    void aLocalPlayerTravelsToAnotherHostOverUdp() {
        WorldSettings settings = WorldSettings.STANDARD.withoutCheckpoint();
        try (ThrongHost home = ThrongHost.start(this, settings);
                ThrongHost away = ThrongHost.start(this, settings, ANY_PORT);
                ThrongClient me = home.join("me", "", this)) {
            pollUntil(List.of(me), client -> client.own(Visitor.class).isPresent());
            Visitor before = me.own(Visitor.class).orElseThrow();
            String token = away.token("me", "", "127.0.0.1");
            home.onServer(world -> {
                        world.travel(world.connection("me").orElseThrow(), token);
                        return true;
                    })
                    .join();

            pollUntil(
                    List.of(me),
                    client -> !before.isAlive() && client.own(Visitor.class).isPresent());
            pollUntil(
                    List.of(me),
                    client -> home.onServer(world -> world.connections().isEmpty())
                            .join());
            assertThat(away.onServer(world -> world.connection("me").isPresent())
                            .join())
                    .isTrue();
        }
    }

    @Test
    void playersJoinOverIpv6() throws IOException {
        InetAddress loopback = InetAddress.getAllByName("::1")[0];
        assumeTrue(NetworkInterface.getByInetAddress(loopback) != null, "this machine has no IPv6 loopback");
        try (ThrongHost host = ThrongHost.start(this, WorldSettings.STANDARD, new InetSocketAddress(loopback, 0))) {

            List<ThrongClient> both =
                    List.of(host.join("me", "", this), ThrongClient.connect(host.token("you", "", "::1"), this));
            pollUntil(both, client -> client.own(Visitor.class).isPresent());

            both.forEach(client -> client.own(Visitor.class).orElseThrow().mood.set("six"));

            pollUntil(
                    both,
                    client -> client.world().actors(Visitor.class).stream()
                                    .filter(guest -> guest.mood.get().equals("six"))
                                    .count()
                            == 2);
            both.forEach(ThrongClient::close);
        }
    }

    @Test
    void aloneItHasNoAddressAndSurvivesAQuestionThatThrows() {
        try (ThrongHost host = ThrongHost.start(this, WorldSettings.STANDARD)) {
            assertThat(host.address()).isEmpty();
            assertThatThrownBy(() -> host.token("you", "", "localhost")).hasMessageContaining("only local players");
            assertThatThrownBy(() -> host.onServer(world -> world.gameState(Visitor.class))
                            .join())
                    .hasMessageContaining("no live game state");

            assertThat(host.onServer(World::tickHz).join()).isEqualTo(30);
        }
    }

    @Test
    void closingLetsOffloadedWorkFinish() {
        var saved = new CompletableFuture<String>();
        try (ThrongHost host = ThrongHost.start(this, WorldSettings.STANDARD)) {
            ThrongClient client = host.join("me", "", this);
            pollUntil(List.of(client), each -> each.state() == ThrongClient.State.PLAYING);
            var isClosing = new CompletableFuture<String>();
            host.onServer(world -> {
                        world.offload(isClosing::get, saved::complete, saved::completeExceptionally);
                        return true;
                    })
                    .join();
            var closed = CompletableFuture.runAsync(host::close);
            pollUntil(List.of(client), each -> each.disconnect().isPresent());
            isClosing.complete("saved");
            closed.join();
        }

        assertThat(saved).isCompletedWithValue("saved");
    }

    @Test
    void aPlayerWhoseGameDoesNotPollIsKeptAlive() {
        try (ThrongHost host = ThrongHost.start(this, WorldSettings.STANDARD, ANY_PORT);
                ThrongClient local = host.join("me", "", this);
                ThrongClient remote = ThrongClient.connect(host.token("you", "", "127.0.0.1"), this)) {
            pollUntil(List.of(local, remote), client -> client.state() == ThrongClient.State.PLAYING);

            double until = host.onServer(World::time).join() + Timeouts.CLIENT_NS / 1e9 + 1;
            while (host.onServer(World::time).join() < until) {
                LockSupport.parkNanos(100_000_000);
            }

            assertThat(host.onServer(ServerWorld::connections).join()).hasSize(2);
        }
    }

    @Test
    void aPortInUseIsNamed() {
        try (ThrongHost first = ThrongHost.start(this, WorldSettings.STANDARD, ANY_PORT)) {
            InetSocketAddress taken = first.address().orElseThrow();

            assertThatThrownBy(() -> ThrongHost.start(this, WorldSettings.STANDARD, taken))
                    .hasMessageContaining(":" + taken.getPort());
        }
    }

    private static void pollUntil(List<ThrongClient> clients, Predicate<ThrongClient> isDone) {
        while (!clients.stream().allMatch(isDone)) {
            assertThat(Thread.interrupted()).as("timed out").isFalse();
            clients.forEach(ThrongClient::poll);
            LockSupport.parkNanos(2_000_000);
        }
    }
}
