package io.throng.replay;

import io.throng.model.Disposable;
import io.throng.model.Payload;
import io.throng.model.PayloadId;
import io.throng.model.Transfer;
import io.throng.model.World;
import io.throng.replay.internal.PortMessages;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The client's side of replays. It answers each announcement, fetches files that its folder lacks, and makes the
 * ghosts.
 */
@Disposable
final class ClientReplays {
    private static final Logger LOG = LoggerFactory.getLogger(Replays.class);

    /** One recording, which several replays may be waiting for or showing. */
    private static final class Fetch {
        final CompletableFuture<Recording> recording = new CompletableFuture<>();
        int replays;

        @Nullable
        Transfer transfer;
    }

    Replays.Listener listener = new Replays.Listener() {};

    private final RecordingStore store;
    private final Receiver receiver;
    private final Map<PayloadId, Fetch> fetches = new HashMap<>();
    private final Map<Orchestrator, Playback> playbacks = new LinkedHashMap<>();

    ClientReplays(ReplaySettings settings) {
        store = new RecordingStore(settings.folder.resolve("client"), settings.folderBytes);
        receiver = new Receiver(settings);
    }

    List<Playback> playbacks() {
        return List.copyOf(playbacks.values());
    }

    CompletableFuture<PayloadId> save(World world, Take take) {
        return Futures.offload(world, () -> {
            Recording recording = take.encode();
            store.put(recording);
            return recording.id();
        });
    }

    /**
     * Any thread may call this. A failure is only logged: a client whose disk is full can still upload and watch, and
     * fetches the file again next time.
     */
    Recording keep(Recording recording) {
        try {
            store.put(recording);
        } catch (ReplayException e) {
            LOG.warn("Recording {} is not kept", recording.id(), e);
        }
        return recording;
    }

    void onAnnouncement(ReplayPort port, Orchestrator orchestrator, PayloadId id) {
        if (orchestrator.onEnd != null) {
            // The server hid the orchestrator and showed it again so soon that this client never lost it.
            return;
        }
        Fetch known = fetches.get(id);
        Fetch fetch = known == null || known.recording.isCompletedExceptionally() ? new Fetch() : known;
        fetch.replays++;
        if (!fetch.equals(known)) {
            fetches.put(id, fetch);
            Futures.then(find(port, id, fetch), fetch.recording::complete, fetch.recording::completeExceptionally);
        }
        orchestrator.onEnd = () -> onEnd(orchestrator, id, fetch);
        Futures.then(
                fetch.recording,
                recording -> show(port, orchestrator, recording),
                failure -> giveUp(port, orchestrator, failure));
    }

    private CompletableFuture<Recording> find(ReplayPort port, PayloadId id, Fetch fetch) {
        return Futures.offload(port.actor().world(), () -> store.get(id).orElseThrow())
                .exceptionallyCompose(absentOrDamaged -> download(port, id, fetch, Showing.MAX_SENDS)
                        .thenCompose(file -> Futures.offload(port.actor().world(), () -> keep(Recording.of(file)))));
    }

    /** A takeover can cancel the download of a large file. Another try then continues where that one stopped. */
    private CompletableFuture<Payload> download(ReplayPort port, PayloadId id, Fetch fetch, int tries) {
        if (fetch.replays == 0 || !port.actor().isAlive()) {
            return Futures.refuse(ReplayException.Reason.INTERRUPTED, "the replay is over");
        }
        port.lack.call(new PortMessages.Lack(id));
        Transfer transfer = receiver.receive(port.actor().transfers(), "", id);
        fetch.transfer = transfer;
        var file = new CompletableFuture<Payload>();
        transfer.onDone(file::complete).onFailed(failure -> {
            if (failure == Transfer.Failure.CANCELLED && tries > 1) {
                Futures.then(download(port, id, fetch, tries - 1), file::complete, file::completeExceptionally);
            } else {
                file.completeExceptionally(ReplayException.of(failure));
            }
        });
        return file;
    }

    private void show(ReplayPort port, Orchestrator orchestrator, Recording recording) {
        if (tellServer(port, orchestrator)) {
            var playback = new Playback(orchestrator, recording);
            playbacks.put(orchestrator, playback);
            listener.onReady(playback);
        }
    }

    private void giveUp(ReplayPort port, Orchestrator orchestrator, Throwable failure) {
        if (tellServer(port, orchestrator)) {
            LOG.warn("{} cannot be shown: {}", orchestrator, failure.toString());
            listener.onFailed(
                    orchestrator,
                    failure instanceof ReplayException known
                            ? known
                            : new ReplayException(ReplayException.Reason.INTERRUPTED, failure.toString(), failure));
        }
    }

    /** Returns false if the replay is over. */
    private boolean tellServer(ReplayPort port, Orchestrator orchestrator) {
        boolean isOn = orchestrator.isAlive() && port.actor().isAlive();
        if (isOn) {
            port.ready.call(new PortMessages.Ready(Optional.of(orchestrator)));
        }
        return isOn;
    }

    private void onEnd(Orchestrator orchestrator, PayloadId id, Fetch fetch) {
        if (--fetch.replays == 0) {
            fetches.remove(id, fetch);
            // The transfer is cancelled only after the orchestrator has gone, so that the listener is not told of a
            // failure.
            Transfer transfer = fetch.transfer;
            if (transfer != null) {
                orchestrator.world().after(Duration.ZERO, () -> {
                    if (!fetches.containsKey(id)) {
                        transfer.cancel();
                    }
                });
            }
        }
        Playback playback = playbacks.remove(orchestrator);
        if (playback != null) {
            listener.onEnded(playback);
        }
    }
}
