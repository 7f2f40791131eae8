package io.throng.replay;

import io.throng.model.Connection;
import io.throng.model.Disposable;
import io.throng.model.PayloadId;
import io.throng.model.ServerWorld;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** The server's running replays, and the players who could watch them. After a takeover, each of those adds itself again. */
@Disposable
final class RunningReplays {
    final Archive archive;

    private final ReplaySettings settings;
    private final ReplayRules rules;
    private final Map<ReplayPort, Connection> players = new LinkedHashMap<>();

    /** Each replay, with the test of who else is in its audience. */
    private final Map<Showing, Predicate<Connection>> showings = new LinkedHashMap<>();

    private int loading;

    RunningReplays(ReplaySettings settings, ReplayRules rules, Archive archive) {
        this.settings = settings;
        this.rules = rules;
        this.archive = archive;
    }

    CompletableFuture<Orchestrator> play(ServerWorld world, PayloadId id, Predicate<Connection> audience) {
        return play(world, id, audience, unused -> {});
    }

    CompletableFuture<Orchestrator> play(ServerWorld world, Bloodstain stain, String playerId) {
        return play(world, stain.recording.get(), audienceOf(stain), orchestrator -> {
            orchestrator.showing.startedBy.set(playerId);
            if (stain.isAlive()) {
                orchestrator.showing.bloodstain.set(Optional.of(stain));
                stain.replay.set(Optional.of(orchestrator));
            }
        });
    }

    long startedBy(String playerId) {
        return showings.keySet().stream()
                .filter(each -> each.startedBy.get().equals(playerId))
                .count();
    }

    List<ReplayPort> ports() {
        return List.copyOf(players.keySet());
    }

    void onJoin(ReplayPort port, Connection player) {
        players.put(port, player);
        new LinkedHashMap<>(showings).forEach((showing, audience) -> {
            if (audience.test(player)) {
                showing.invite(port);
            }
        });
    }

    void onLeave(ReplayPort port) {
        players.remove(port);
    }

    void onEnd(Showing showing) {
        showings.remove(showing);
    }

    void restore(ReplayPort port, Connection player) {
        players.put(port, player);
    }

    /** The test that the game gave to {@link Replays#play} stayed with the old engine, so such a replay invites nobody else. */
    void restore(Showing showing) {
        showings.put(showing, showing.bloodstain.get().map(this::audienceOf).orElse(player -> false));
    }

    private Predicate<Connection> audienceOf(Bloodstain stain) {
        return player -> rules.watches(player, stain);
    }

    private CompletableFuture<Orchestrator> play(
            ServerWorld world, PayloadId id, Predicate<Connection> audience, Consumer<Orchestrator> onSpawned) {
        if (showings.size() + loading >= settings.playing) {
            return Futures.refuse(ReplayException.Reason.BUSY, settings.playing + " replays are already running");
        }
        loading++;
        return archive.open(world, id)
                .whenComplete((recording, failure) -> loading--)
                .thenApply(recording -> {
                    Orchestrator orchestrator = world.spawn(
                            Orchestrator.class,
                            spawned -> spawned.length.set(recording.header().seconds()));
                    onSpawned.accept(orchestrator);
                    begin(orchestrator, recording, audience);
                    return orchestrator;
                });
    }

    private void begin(Orchestrator orchestrator, Recording recording, Predicate<Connection> audience) {
        Showing showing = orchestrator.showing;
        showing.open(recording, settings.deadline);
        showings.put(showing, audience);
        try {
            new LinkedHashMap<>(players).forEach((port, player) -> {
                if (audience.test(player)) {
                    showing.invite(port);
                }
            });
        } catch (RuntimeException e) {
            orchestrator.serverWorld().destroy(orchestrator);
            throw e;
        }
        showing.startIfReady();
    }
}
