package io.throng.simulator.internal.faults;

import io.throng.simulator.internal.stage.Move;
import io.throng.simulator.internal.stage.Post;
import io.throng.simulator.internal.stage.Stage;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Trouble between a gateway and the engine. */
public final class EngineLinks {
    private final Stage stage;

    public EngineLinks(Stage stage) {
        this.stage = stage;
    }

    public List<Move> moves() {
        return List.of(
                Move.on(
                        "engine-stall",
                        0.1,
                        () -> Optional.of(stage.posts)
                                .filter(posts -> posts.stream().noneMatch(post -> post.isCutFromEngine)),
                        this::stallEngine),
                Move.on("engine-partition", 0.2, this::anyLinked, this::partition),
                Move.on(
                        "engine-link-break",
                        0.15,
                        () -> stage.any(stage.posts, post -> !post.isStalled),
                        this::breakLink));
    }

    private Optional<Post> anyLinked() {
        return stage.any(stage.posts, post -> !post.isCutFromEngine);
    }

    private void breakLink(Post post) {
        stage.players.stream()
                .filter(player -> player.post().equals(post))
                .forEach(player -> player.troubledNs = stage.simulation.nowNs());
        post.gateway.breakLink();
    }

    /** To every gateway, an engine that stands still is as good as cut off. */
    private void stallEngine(List<Post> posts) {
        Consumer<Boolean> setStalled = isStalled -> {
            posts.forEach(post -> post.isCutFromEngine = isStalled);
            stage.simulation.setEnginePaused(isStalled);
        };
        setStalled.accept(true);
        stage.agenda.remedyAfter(Spells.outageMs(stage.random), () -> setStalled.accept(false));
    }

    private void partition(Post post) {
        int ways = stage.random.nextInt(3);
        block(post, ways != 1, ways != 2);
        stage.agenda.remedyAfter(Spells.outageMs(stage.random), () -> block(post, false, false));
    }

    private static void block(Post post, boolean up, boolean down) {
        post.isCutFromEngine = up || down;
        post.gateway.setUplinkBlocked(up);
        post.gateway.setDownlinkBlocked(down);
    }
}
