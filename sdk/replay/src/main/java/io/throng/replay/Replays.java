package io.throng.replay;

import io.throng.model.ActorTypes;
import io.throng.model.Connection;
import io.throng.model.GameMode;
import io.throng.model.PayloadId;
import io.throng.model.ServerWorld;
import io.throng.model.Vector3;
import io.throng.model.World;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;

/**
 * The entry point for ghost replays, on the server or on a client. A game mode makes one, {@link #declare declares} it,
 * and gives it to the {@link ReplayPort} of its player actor.
 *
 * <p>It belongs to the game's thread, and its futures complete there, so never block on one. They fail with a {@link
 * ReplayException}. Disk work and compression run on other threads.
 *
 * <p>A game that {@link GameMode#canBeTakenOver can be taken over} needs no code for its replays. Bloodstains, running replays and
 * clients' requests carry on.
 */
public final class Replays {
    /** What a client's renderer wants to hear about. */
    public interface Listener {
        /** The playback's ghosts now exist. They are hidden until playback starts, which may already have happened. */
        default void onReady(Playback playback) {}

        default void onEnded(Playback playback) {}

        /** This client will not see this replay. */
        default void onFailed(Orchestrator orchestrator, ReplayException why) {}
    }

    final ReplayRules rules;
    final RunningReplays running;
    final Uploads uploads;
    final Bloodstains bloodstains;
    final ClientReplays client;

    private final Archive archive;

    public Replays(ReplaySettings settings) {
        this(settings, new ReplayRules() {});
    }

    public Replays(ReplaySettings settings, ReplayRules rules) {
        this.rules = rules;
        archive = new Archive(settings);
        running = new RunningReplays(settings, rules, archive);
        uploads = new Uploads(settings, archive);
        bloodstains = new Bloodstains(settings, archive, running);
        client = new ClientReplays(settings);
    }

    /** Registers {@link Bloodstain} and {@link Orchestrator}. Call it from {@link GameMode#declare}. */
    public void declare(ActorTypes types) {
        types.add(Bloodstain.class, () -> new Bloodstain(bloodstains))
                .add(Orchestrator.class, () -> new Orchestrator(running));
    }

    /** Compresses a take and stores it in this side's folder. A client that wants to share one uploads it instead. */
    public CompletableFuture<PayloadId> save(World world, Take take) {
        return world.isServer() ? archive.put(world, () -> take.encode().file()) : client.save(world, take);
    }

    /**
     * Spawns a bloodstain for a recording in the server's folder. The recording is kept for as long as the bloodstain
     * exists.
     */
    public CompletableFuture<Bloodstain> leaveBloodstain(ServerWorld world, PayloadId recording, Vector3 position) {
        return bloodstains.leave(world, recording, position, "");
    }

    /** Plays a recording in the server's folder, with no bloodstain, to the players that {@code audience} accepts. */
    public CompletableFuture<Orchestrator> play(
            ServerWorld world, PayloadId recording, Predicate<Connection> audience) {
        return running.play(world, recording, audience);
    }

    /** On a client, the replays that it is ready to show, oldest first. */
    public List<Playback> playbacks() {
        return client.playbacks();
    }

    public void listen(Listener listener) {
        client.listener = listener;
    }
}
