package io.throng.admin.internal;

import static io.throng.admin.internal.WorldThread.await;
import static java.net.HttpURLConnection.HTTP_NOT_FOUND;
import static java.net.HttpURLConnection.HTTP_OK;
import static java.net.HttpURLConnection.HTTP_UNAVAILABLE;

import com.fasterxml.jackson.databind.node.TextNode;
import io.throng.admin.internal.http.Body;
import io.throng.admin.internal.http.Refusal;
import io.throng.admin.internal.http.Reply;
import io.throng.admin.internal.http.Route;
import io.throng.base.internal.text.Escapes;
import io.throng.engine.internal.service.EngineService;
import io.throng.engine.internal.world.GameWorld;
import io.throng.model.Connection;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The routes that list, kick and ban players. Each gives the world's thread one short task, and writes its JSON on the
 * caller's thread.
 */
final class PlayerRoutes {
    static final int MAX_PLAYER_BYTES = 128;

    private static final Logger LOG = LoggerFactory.getLogger(PlayerRoutes.class);
    private static final int MAX_REASON_BYTES = 300;

    record Player(int connection, String player, String data) {}

    private final EngineService engine;

    PlayerRoutes(EngineService engine) {
        this.engine = engine;
    }

    List<Route> routes() {
        return List.of(
                Route.get("/players", this::players),
                Route.get("/bans", () -> Reply.json(HTTP_OK, Map.of("bans", ask(GameWorld::bans)))),
                Route.post("/kick", List.of("player", "reason"), this::kick),
                Route.post("/ban", List.of("player", "reason"), this::ban),
                Route.post("/unban", List.of("player"), this::unban));
    }

    private Reply players() {
        // A connection's id, player id and player data never change, so any thread may read them.
        List<Player> players = ask(GameWorld::connections).stream()
                .map(each -> new Player(each.id(), each.playerId(), each.playerData()))
                .toList();
        return Reply.json(HTTP_OK, Map.of("players", players));
    }

    private Reply kick(Body body) {
        String player = body.text("player", MAX_PLAYER_BYTES);
        String reason = body.optionalText("reason", MAX_REASON_BYTES).orElse("kicked by an operator");
        int kicked = ask(world -> {
            List<Connection> own = world.connections(player);
            own.forEach(each -> world.kick(each, reason));
            return own.size();
        });
        if (kicked == 0) {
            throw new Refusal(HTTP_NOT_FOUND, "no such player is connected; see /players");
        }
        LOG.info("An operator kicked {}", quote(player));
        return Reply.json(HTTP_OK, Map.of("kicked", kicked));
    }

    private Reply ban(Body body) {
        String player = body.text("player", MAX_PLAYER_BYTES);
        String reason = body.optionalText("reason", MAX_REASON_BYTES).orElse("banned by an operator");
        boolean unused = ask(world -> {
            world.ban(player, reason);
            return true;
        });
        LOG.info("An operator banned {}", quote(player));
        awaitCheckpoint();
        return Reply.json(HTTP_OK, Map.of("banned", player));
    }

    private Reply unban(Body body) {
        String player = body.text("player", MAX_PLAYER_BYTES);
        boolean wasBanned = ask(world -> {
            boolean isBanned = world.bans().containsKey(player);
            world.unban(player);
            return isBanned;
        });
        if (!wasBanned) {
            // This may be a second try at an unban that could not be saved.
            awaitCheckpoint();
            throw new Refusal(HTTP_NOT_FOUND, "no such player is banned; see /bans");
        }
        LOG.info("An operator unbanned {}", quote(player));
        awaitCheckpoint();
        return Reply.json(HTTP_OK, Map.of("unbanned", player));
    }

    /** A change to the bans is reported as done only once it would survive a restart of the engine. */
    private void awaitCheckpoint() {
        await(engine.checkpointNow()).ifPresent(trouble -> {
            throw new Refusal(
                    HTTP_UNAVAILABLE,
                    "this is in force, but a restart would undo it: the checkpoint cannot be written (" + trouble
                            + "). The engine keeps trying");
        });
    }

    private <T> T ask(Function<GameWorld, T> question) {
        return await(engine.command(question));
    }

    /** Escapes a player's name, so that the name cannot forge a line of the log. */
    private static String quote(String player) {
        return Escapes.line(TextNode.valueOf(player));
    }
}
