package io.throng.replay;

import io.throng.model.PayloadId;
import io.throng.model.ServerWorld;
import io.throng.model.Vector3;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The server's bloodstains, kept within their limits. */
final class Bloodstains {
    final ReplayRules rules;

    private final ReplaySettings settings;
    private final Archive archive;
    private final RunningReplays running;

    /** The replays that players have started, each with its player's id. */
    private final List<Map.Entry<String, CompletableFuture<Orchestrator>>> started = new ArrayList<>();

    /** Oldest first. */
    private final Set<Bloodstain> all = new LinkedHashSet<>();

    Bloodstains(ReplaySettings settings, ReplayRules rules, Archive archive, RunningReplays running) {
        this.settings = settings;
        this.rules = rules;
        this.archive = archive;
        this.running = running;
    }

    CompletableFuture<Bloodstain> leave(ServerWorld world, PayloadId id, Vector3 position, @Nullable String playerId) {
        archive.hold(id);
        return archive.load(world, id)
                .thenApply(unused -> spawn(world, id, position, playerId))
                .whenComplete((stain, failure) -> archive.release(id));
    }

    CompletableFuture<Orchestrator> touch(ServerWorld world, Bloodstain stain, @Nullable String playerId) {
        CompletableFuture<Orchestrator> showing = stain.showing;
        if (showing == null || isOver(showing)) {
            started.removeIf(each -> isOver(each.getValue()));
            if (started.stream().filter(each -> each.getKey().equals(playerId)).count() >= settings.playingPerPlayer) {
                return Futures.refuse(
                        ReplayException.Reason.BUSY,
                        settings.playingPerPlayer + " replays that this player started are already running");
            }
            showing = running.play(world, stain.recording.get(), player -> rules.watches(player, stain));
            stain.showing = showing;
            if (playerId != null) {
                started.add(Map.entry(playerId, showing));
            }
        }
        return showing.copy();
    }

    private static boolean isOver(CompletableFuture<Orchestrator> showing) {
        return showing.isCompletedExceptionally()
                || (showing.isDone() && !showing.join().isAlive());
    }

    void onGone(Bloodstain stain) {
        if (all.remove(stain)) {
            archive.release(stain.recording.get());
        }
    }

    private Bloodstain spawn(ServerWorld world, PayloadId id, Vector3 position, @Nullable String playerId) {
        Bloodstain stain = world.spawn(Bloodstain.class, spawned -> {
            try {
                spawned.movement.moveTo(position.x(), position.y(), position.z());
            } catch (IllegalArgumentException e) {
                throw new ReplayException(ReplayException.Reason.NOT_ALLOWED, "no bloodstain can be at " + position, e);
            }
            spawned.recording.set(id);
            spawned.playerId = playerId;
        });
        all.add(stain);
        archive.hold(id);
        List<Bloodstain> theirs = all.stream()
                .filter(each -> playerId != null && playerId.equals(each.playerId))
                .toList();
        if (theirs.size() > settings.bloodstainsPerPlayer) {
            world.destroy(theirs.get(0));
        } else if (all.size() > settings.bloodstains) {
            world.destroy(all.iterator().next());
        }
        return stain;
    }
}
