package io.throng.replay;

import io.throng.model.Disposable;
import io.throng.model.PayloadId;
import io.throng.model.ServerWorld;
import io.throng.model.Vector3;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** The server's bloodstains, kept within their limits. A player's id is empty where the server acts by itself. */
@Disposable
final class Bloodstains {
    /** A replay whose file is still being read. */
    private record Opening(String playerId, CompletableFuture<Orchestrator> replay) {}

    private final ReplaySettings settings;
    private final Archive archive;
    private final RunningReplays running;
    private final Map<Bloodstain, Opening> openings = new HashMap<>();

    /** Oldest first. */
    private final Set<Bloodstain> all = new LinkedHashSet<>();

    Bloodstains(ReplaySettings settings, Archive archive, RunningReplays running) {
        this.settings = settings;
        this.archive = archive;
        this.running = running;
    }

    CompletableFuture<Bloodstain> leave(ServerWorld world, PayloadId id, Vector3 position, String playerId) {
        archive.hold(id);
        return archive.load(world, id)
                .thenApply(unused -> spawn(world, id, position, playerId))
                .whenComplete((stain, failure) -> archive.release(id));
    }

    CompletableFuture<Orchestrator> touch(ServerWorld world, Bloodstain stain, String playerId) {
        Optional<Orchestrator> playing = stain.replay.get();
        if (playing.isPresent()) {
            return CompletableFuture.completedFuture(playing.get());
        }
        openings.values().removeIf(each -> each.replay.isDone());
        Opening opening = openings.get(stain);
        if (opening == null) {
            if (!playerId.isEmpty() && startedBy(playerId) >= settings.playingPerPlayer) {
                return Futures.refuse(
                        ReplayException.Reason.BUSY,
                        settings.playingPerPlayer + " replays that this player started are already running");
            }
            opening = new Opening(playerId, running.play(world, stain, playerId));
            openings.put(stain, opening);
        }
        return opening.replay.copy();
    }

    void add(Bloodstain stain) {
        all.add(stain);
        archive.hold(stain.recording.get());
    }

    void onGone(Bloodstain stain) {
        if (all.remove(stain)) {
            archive.release(stain.recording.get());
        }
    }

    private long startedBy(String playerId) {
        return running.startedBy(playerId)
                + openings.values().stream()
                        .filter(each -> each.playerId.equals(playerId))
                        .count();
    }

    private Bloodstain spawn(ServerWorld world, PayloadId id, Vector3 position, String playerId) {
        Bloodstain stain = world.spawn(Bloodstain.class, spawned -> {
            try {
                spawned.movement.moveTo(position.x(), position.y(), position.z());
            } catch (IllegalArgumentException e) {
                throw new ReplayException(ReplayException.Reason.NOT_ALLOWED, "no bloodstain can be at " + position, e);
            }
            spawned.recording.set(id);
            spawned.leftBy.set(playerId);
        });
        add(stain);
        List<Bloodstain> theirs = all.stream()
                .filter(each -> !playerId.isEmpty() && playerId.equals(each.leftBy.get()))
                .toList();
        if (theirs.size() > settings.bloodstainsPerPlayer) {
            world.destroy(theirs.get(0));
        } else if (all.size() > settings.bloodstains) {
            world.destroy(all.iterator().next());
        }
        return stain;
    }
}
