package io.throng.simulator.internal.faults;

import io.throng.client.ThrongClient;
import io.throng.model.DisconnectReason;
import io.throng.simulator.internal.stage.Move;
import io.throng.simulator.internal.stage.Post;
import io.throng.simulator.internal.stage.Stage;
import java.util.List;
import java.util.Optional;

/** A gateway is killed or drained, for good. The first never is, so there is somewhere to go. */
public final class Departures {
    private final Stage stage;

    public Departures(Stage stage) {
        this.stage = stage;
    }

    public List<Move> moves() {
        return List.of(
                Move.on("gateway-kill", 0.08, this::anyOther, this::kill),
                Move.on("gateway-drain", 0.08, this::anyOther, this::drain));
    }

    private Optional<Post> anyOther() {
        return stage.any(stage.posts.subList(1, stage.posts.size()), post -> !post.isStalled && !post.isLeaving);
    }

    private void kill(Post post) {
        post.isLeaving = true;
        post.isStalled = true;
        post.gateway.kill();
    }

    private void drain(Post post) {
        post.isLeaving = true;
        post.gateway.drain();
        stage.present().stream()
                .filter(player ->
                        player.listed.equals(List.of(post)) && player.client().state() == ThrongClient.State.CONNECTING)
                .forEach(player -> player.excuses.add(DisconnectReason.SERVER_GONE));
    }
}
