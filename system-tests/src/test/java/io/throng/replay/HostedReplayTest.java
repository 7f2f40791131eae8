package io.throng.replay;

import static org.assertj.core.api.Assertions.assertThat;

import io.throng.client.ThrongClient;
import io.throng.host.ThrongHost;
import io.throng.model.Vector3;
import io.throng.model.WorldSettings;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class HostedReplayTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aHostRecordsUploadsAndWatchesAloneOrWithAFriend(boolean hasFriend) throws InterruptedException {
        var loopback = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
        try (ThrongHost host = hasFriend
                ? ThrongHost.start(new Theatre(folder), WorldSettings.STANDARD, loopback)
                : ThrongHost.start(new Theatre(folder), WorldSettings.STANDARD)) {
            List<Theatre> games = new ArrayList<>(List.of(new Theatre(folder)));
            List<ThrongClient> clients = new ArrayList<>(List.of(host.join("host", "", games.get(0))));
            if (hasFriend) {
                games.add(new Theatre(folder.resolve("friend")));
                clients.add(ThrongClient.connect(host.token("friend", "", "127.0.0.1"), games.get(1)));
            }
            pollUntil(clients, () -> clients.stream().allMatch(client -> client.state() == ThrongClient.State.PLAYING));
            Theatre.Patron me = clients.get(0).own(Theatre.Patron.class).orElseThrow();
            var recorder = new Recorder();
            recorder.add(me, me.movement);
            recorder.start(me.world());
            double end = me.world().time() + 0.5;
            pollUntil(clients, () -> me.world().time() > end);

            var played = me.port
                    .upload(recorder.stop())
                    .thenCompose(id -> me.port.leaveBloodstain(id, Vector3.ZERO))
                    .thenCompose(me.port::touch);
            pollUntil(
                    clients,
                    () -> played.isCompletedExceptionally() || games.stream().allMatch(game -> game.log.size() == 2));

            assertThat(played.join().isAlive()).isFalse();
            assertThat(games).allSatisfy(game -> assertThat(game.log).containsExactly("ready", "ended"));
            clients.forEach(ThrongClient::close);
        }
    }

    private static void pollUntil(List<ThrongClient> clients, BooleanSupplier isDone) throws InterruptedException {
        for (; !isDone.getAsBoolean(); Thread.sleep(2)) {
            clients.forEach(ThrongClient::poll);
        }
    }
}
