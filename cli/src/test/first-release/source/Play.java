package keep;

import io.throng.client.*;
import io.throng.model.*;
import io.throng.replay.*;
import io.throng.tokens.Tokens;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.*;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;

/**
 * A client of a dedicated server. {@code write ADDRESS} fills the world and uploads a replay. {@code read ADDRESS} prints every value
 * of the world, and every frame of the replay that the server has stored. Then it plays the {@link Story}.
 */
public final class Play {
    static final PrintStream OUT = new PrintStream(System.out, true, StandardCharsets.UTF_8);

    public static void main(String[] args) throws Exception {
        String token = Tokens.fromKeyFile(Path.of("token.key"))
                .forWorld("gala")
                .forGateways(args[1])
                .withLife(Duration.ofMinutes(5))
                .mint("ada", "red");
        Game game = new Game();
        try (ThrongClient client = ThrongClient.connect(token, game)) {
            until(client, () -> client.state() == ThrongClient.State.PLAYING);
            Knight me = client.own(Knight.class).orElseThrow();
            me.order.call(args[0].equals("write") ? "fill" : "report");
            until(client, () -> !me.heard.isEmpty());
            if (args[0].equals("write")) {
                await(client, me.port.upload(take()));
                return;
            }
            OUT.println(me.heard);
            OUT.println(client.world().tickHz() + " Hz, loaded " + client.world().sublevels());
            describe(client.world());
            RecordingStore store = new RecordingStore(Path.of("recordings/server"), 1 << 20);
            Bloodstain stain = await(client, me.port.leaveBloodstain(store.list().get(0), new Vector3(1, 2, 3)));
            await(client, me.port.touch(stain));
            until(client, () -> !game.replays.playbacks().isEmpty());
            describe(game.replays.playbacks().get(0).recording());
        }
        Story.tell();
    }

    static void describe(World world) {
        world.actors(Chest.class).stream().map(Chest::describe).sorted().forEach(OUT::println);
    }

    static void until(ThrongClient client, BooleanSupplier isDone) throws InterruptedException {
        for (long endNs = System.nanoTime() + 60_000_000_000L; !isDone.getAsBoolean(); Thread.sleep(5)) {
            client.poll();
            if (client.disconnect().isPresent() || System.nanoTime() > endNs) {
                throw new IllegalStateException("gave up: " + client.disconnect());
            }
        }
    }

    private static <T> T await(ThrongClient client, CompletableFuture<T> future) throws InterruptedException {
        until(client, future::isDone);
        return future.join();
    }

    /** A property of every kind, a turn through 180 degrees, a jump of over 10 m, and a track that starts late and ends early. */
    private static Take take() {
        int[] frame = {0};
        Recorder recorder = new Recorder(10, 0.01, 8);
        recorder.add("Sir \"A\", é", () -> new Pose(
                        new Vector3(frame[0] * 0.37 + (frame[0] > 4 ? 50 : 0), -frame[0] * frame[0] * 0.1, 0.5),
                        new Rotation(135 + 22.5 * frame[0], -45, 11.25 * frame[0])))
                .property("alive", () -> frame[0] < 6)
                .property("health", () -> 10 - 3 * frame[0])
                .property("speed", () -> frame[0] / 3.0)
                .property("metal", () -> Chest.Metal.values()[frame[0] % 3])
                .property("scale", () -> new Vector3(1, frame[0], 2.5));
        Track brief = null;
        for (; frame[0] < 8; frame[0]++) {
            if (frame[0] == 2) {
                brief = recorder.add("brief", () -> new Pose(new Vector3(7, 8, frame[0]), Rotation.NONE));
            } else if (frame[0] == 5) {
                brief.end();
            }
            recorder.sample(frame[0] / 10.0);
        }
        return recorder.stop();
    }

    /** Each frame, and each moment halfway between two. */
    private static void describe(Recording recording) {
        OUT.println(recording.header() + " " + recording.id().sha256());
        double[] now = {0};
        List<Ghost> ghosts = recording.ghosts(() -> now[0]);
        for (int half = 0; half < 2 * recording.header().frames() - 1; half++) {
            now[0] = half / 20.0;
            for (Ghost ghost : ghosts) {
                if (ghost.isVisible()) {
                    OUT.println(now[0] + " " + ghost.label() + " " + ghost.pose() + " "
                            + ghost.properties().stream().map(name -> name + "=" + ghost.value(name).orElseThrow()).toList());
                }
            }
        }
    }
}
