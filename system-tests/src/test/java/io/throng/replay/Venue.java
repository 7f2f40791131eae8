package io.throng.replay;

import static org.assertj.core.api.Assertions.assertThat;

import io.throng.client.ThrongClient;
import io.throng.testkit.TestClient;
import io.throng.testkit.TestWorld;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A theatre's server in a test world, and the players who come to it. */
abstract class Venue {
    @TempDir
    Path folder;

    /** The game mode of the engine that was started last, which may be a standby. */
    Theatre server;

    TestWorld world;

    final class Viewer {
        final Theatre game;
        final TestClient client;
        final ReplayPort port;

        Viewer(String name) {
            this(name, new Theatre(folder.resolve(name)));
        }

        Viewer(String name, Theatre game) {
            this.game = game;
            client = world.connect(name, "", game);
            world.runUntil(name + " joins", () -> client.client().state() == ThrongClient.State.PLAYING);
            port = client.own(Theatre.Patron.class).port;
        }

        Playback playback() {
            return game.replays.playbacks().get(0);
        }

        long bytes() {
            return client.link().bytesToClient();
        }
    }

    @BeforeEach
    void open() {
        open(settings -> settings, new ReplayRules() {});
    }

    void open(UnaryOperator<ReplaySettings> limits, ReplayRules rules) {
        // Viewers bring their own game modes, so this is asked only for each engine's.
        world = TestWorld.of(() -> {
            server = new Theatre(limits.apply(ReplaySettings.in(folder)), rules);
            return server;
        });
    }

    <T> T await(CompletableFuture<T> future) {
        world.runUntil("the future completes", future::isDone);
        return future.join();
    }

    ReplayException.Reason refusal(CompletableFuture<?> future) {
        Throwable failure = await(future.handle((result, thrown) -> thrown));
        assertThat(failure).isNotNull();
        return ((ReplayException) (failure instanceof CompletionException ? failure.getCause() : failure)).reason();
    }

    Orchestrator play(Take take) {
        return await(
                server.replays.play(world.server(), await(server.replays.save(world.server(), take)), player -> true));
    }
}
