package io.throng.replay;

import io.throng.model.Connection;
import io.throng.model.Payload;
import io.throng.model.PayloadId;
import io.throng.model.ServerWorld;
import io.throng.model.Timer;
import io.throng.replay.internal.PortMessages;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;

/** The server's running replays, and the players who could watch them. */
final class RunningReplays {
    /** The most times that one client is sent the file of one replay, however often it asks. */
    private static final int MAX_SENDS = 3;

    private final ReplaySettings settings;
    private final Archive archive;
    private final Map<ReplayPort, Connection> players = new LinkedHashMap<>();
    private final Map<Orchestrator, Showing> showings = new LinkedHashMap<>();
    private int loading;

    RunningReplays(ReplaySettings settings, Archive archive) {
        this.settings = settings;
        this.archive = archive;
    }

    CompletableFuture<Orchestrator> play(ServerWorld world, PayloadId id, Predicate<Connection> audience) {
        if (showings.size() + loading >= settings.playing) {
            return Futures.refuse(ReplayException.Reason.BUSY, settings.playing + " replays are already running");
        }
        loading++;
        return archive.open(world, id)
                .whenComplete((recording, failure) -> loading--)
                .thenApply(recording -> begin(world, recording, audience));
    }

    void onJoin(ReplayPort port, Connection player) {
        players.put(port, player);
        List.copyOf(showings.values()).forEach(showing -> showing.invite(port, player));
    }

    void onLeave(ReplayPort port) {
        players.remove(port);
        for (Showing showing : showings.values()) {
            showing.sends.remove(port);
            showing.stopAwaiting(port);
        }
    }

    void onReady(ReplayPort port, Orchestrator orchestrator) {
        Showing showing = showings.get(orchestrator);
        if (showing != null) {
            showing.stopAwaiting(port);
        }
    }

    /** Only the audience gets the file. */
    void onLack(ReplayPort port, PayloadId id) {
        for (Showing showing : showings.values()) {
            if (showing.file.id().equals(id) && showing.sends.getOrDefault(port, MAX_SENDS) < MAX_SENDS) {
                showing.sends.merge(port, 1, Integer::sum);
                port.actor().transfers().send(showing.file);
                return;
            }
        }
    }

    private Orchestrator begin(ServerWorld world, Recording recording, Predicate<Connection> audience) {
        Orchestrator orchestrator = world.spawn(
                Orchestrator.class,
                spawned -> spawned.length.set(recording.header().seconds()));
        var showing = new Showing(orchestrator, recording, audience);
        Timer deadline = world.after(settings.deadline, orchestrator::start);
        showings.put(orchestrator, showing);
        orchestrator.onEnd = () -> {
            deadline.cancel();
            showings.remove(orchestrator);
        };
        try {
            new LinkedHashMap<>(players).forEach(showing::invite);
        } catch (RuntimeException e) {
            world.destroy(orchestrator);
            throw e;
        }
        showing.startIfReady();
        return orchestrator;
    }

    private static final class Showing {
        final Payload file;

        /** The audience, and how often each has been sent the file. */
        final Map<ReplayPort, Integer> sends = new HashMap<>();

        private final Orchestrator orchestrator;
        private final PortMessages.Announcement announcement;
        private final Predicate<Connection> audience;
        private final Set<ReplayPort> awaited = new HashSet<>();

        Showing(Orchestrator orchestrator, Recording recording, Predicate<Connection> audience) {
            this.orchestrator = orchestrator;
            this.audience = audience;
            file = recording.file();
            announcement = new PortMessages.Announcement(Optional.of(orchestrator), file.id(), recording.header());
        }

        void invite(ReplayPort port, Connection player) {
            if (audience.test(player)) {
                sends.put(port, 0);
                awaited.add(port);
                port.announce.call(announcement);
            }
        }

        void stopAwaiting(ReplayPort port) {
            awaited.remove(port);
            startIfReady();
        }

        void startIfReady() {
            if (awaited.isEmpty()) {
                orchestrator.start();
            }
        }
    }
}
