package io.throng.replay;

import io.throng.model.Condition;
import io.throng.model.MorpheusActor;
import io.throng.model.Movement;
import io.throng.model.PayloadId;
import io.throng.model.Property;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** A marker in the world that refers to a recording. {@link Replays#leaveBloodstain} or a client's request spawns one. */
public final class Bloodstain extends MorpheusActor {
    public final Movement movement = movement();

    final Property<PayloadId> recording =
            recordProperty("recording", new PayloadId(0, 0, 0, 0, 0)).only(Condition.INITIAL_ONLY);

    /** The id of the player who left it, or empty if the server did. */
    final Property<String> leftBy =
            stringProperty("leftBy", Showing.MAX_PLAYER_ID_BYTES).serverOnly();

    /** Its replay, while that runs. */
    final Property<Optional<Orchestrator>> replay =
            referenceProperty("replay", Orchestrator.class).serverOnly();

    private final Bloodstains all;

    Bloodstain(Bloodstains all) {
        this.all = all;
    }

    /** The recording's id. A client knows it only once it has held this bloodstain in its foreground. */
    public Optional<PayloadId> recording() {
        return Optional.of(recording.get()).filter(id -> id.size() > 0);
    }

    /**
     * Server only: plays the recording to the players that {@link ReplayRules#watches} accepts. If it is already
     * playing, this gives the running replay.
     * A client calls {@link ReplayPort#touch}.
     */
    public CompletableFuture<Orchestrator> touch() {
        return all.touch(serverWorld(), this, "");
    }

    @Override
    protected void tookOver() {
        all.add(this);
    }

    @Override
    protected void endPlay() {
        if (world().isServer()) {
            all.onGone(this);
        }
    }
}
