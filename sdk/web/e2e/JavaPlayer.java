import io.throng.arena.Arena;
import io.throng.arena.Player;
import io.throng.client.ThrongClient;
import io.throng.replay.Ghost;
import io.throng.replay.Playback;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/**
 * An arena player over UDP, for the browser tests. Its argument is a token. It goes to each "X Y" on its input, prints
 * "player X Y TEAM NAME" whenever what it sees of a player changes and "ghost X Y HEALTH LABEL" on each frame that shows
 * one, and leaves when its input ends.
 */
public final class JavaPlayer {
    private static final long FRAME_MS = 15;

    public static void main(String[] arguments) throws InterruptedException {
        Queue<String> orders = new ConcurrentLinkedQueue<>();
        var input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        var reader = new Thread(() -> input.lines().forEach(orders::add));
        reader.setDaemon(true);
        reader.start();

        Map<Long, String> printed = new HashMap<>();
        var arena = new Arena();
        try (var client = ThrongClient.connect(arguments[0], arena)) {
            while (reader.isAlive()) {
                client.poll();
                client.disconnect().ifPresent(why -> {
                    throw new IllegalStateException("disconnected: " + why);
                });
                client.own(Player.class).ifPresent(me -> obey(me, orders.poll()));
                client.flush();
                for (Player player : client.world().actors(Player.class)) {
                    String line = describe(player);
                    if (!line.equals(printed.put(player.id(), line))) {
                        System.out.println(line);
                    }
                }
                for (Playback playback : arena.replays().playbacks()) {
                    playback.ghosts().stream()
                            .filter(Ghost::isVisible)
                            .forEach(ghost -> System.out.println(describe(ghost)));
                }
                Thread.sleep(FRAME_MS);
            }
        }
    }

    private static void obey(Player me, String order) {
        if (order != null) {
            String[] place = order.split(" ");
            me.movement.moveTo(Double.parseDouble(place[0]), Double.parseDouble(place[1]), 0);
        }
    }

    private static String describe(Ghost ghost) {
        return String.format(
                Locale.ROOT,
                "ghost %.2f %.2f %s %s",
                ghost.pose().position().x(),
                ghost.pose().position().y(),
                ghost.value("health").orElse(-1),
                ghost.label());
    }

    private static String describe(Player player) {
        return String.format(
                Locale.ROOT,
                "player %.2f %.2f %d %s",
                player.movement.x(),
                player.movement.y(),
                player.team.get(),
                player.name.get());
    }
}
