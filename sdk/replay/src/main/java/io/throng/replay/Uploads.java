package io.throng.replay;

import io.throng.model.Disposable;
import io.throng.model.MorpheusActor;
import io.throng.model.Payload;
import io.throng.model.PayloadId;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** Decides on each upload before a byte of it is sent, and checks all of it before it is stored. */
@Disposable
final class Uploads {
    private static final long MAX_BYTES_IN_FLIGHT = 256 << 20;

    private final ReplaySettings settings;
    private final Archive archive;
    private final Receiver receiver;
    private long bytesInFlight;

    Uploads(ReplaySettings settings, Archive archive) {
        this.settings = settings;
        this.archive = archive;
        receiver = new Receiver(settings);
    }

    void checkSize(PayloadId id) {
        if (id.size() > settings.uploadBytes) {
            throw new ReplayException(
                    ReplayException.Reason.TOO_LARGE,
                    "recording " + id + " is over the cap of " + settings.uploadBytes + " bytes for an upload");
        }
    }

    /** Carries an upload on from the request's step, and tells {@code onStep} of each later one. */
    CompletableFuture<PayloadId> take(MorpheusActor actor, Requests.Request request, Consumer<Requests.Step> onStep) {
        if (request.step() == Requests.Step.RECEIVE) {
            return receive(actor, request.playerId(), request.id(), onStep);
        }
        // A file that the server already has need not be sent. If the stored copy is damaged, the upload replaces it.
        return archive.load(actor.world(), request.id())
                .thenApply(Payload::id)
                .exceptionallyCompose(absent -> request.step() == Requests.Step.STORE
                        ? Futures.refuse(
                                ReplayException.Reason.INTERRUPTED,
                                "the server's engine failed before it had stored the recording; upload it again")
                        : receive(actor, request.playerId(), request.id(), onStep));
    }

    private CompletableFuture<PayloadId> receive(
            MorpheusActor actor, String playerId, PayloadId id, Consumer<Requests.Step> onStep) {
        long cost = RecordingStore.cost(id);
        if (!actor.isAlive()) {
            return Futures.refuse(ReplayException.Reason.INTERRUPTED, "the player has gone");
        }
        if (archive.bytesOf(playerId) + cost > settings.quotaBytes) {
            return Futures.refuse(
                    ReplayException.Reason.OVER_QUOTA,
                    "recording " + id + " would pass this player's quota of " + settings.quotaBytes
                            + " bytes, of which " + archive.bytesOf(playerId) + " are used");
        }
        if (bytesInFlight + cost > MAX_BYTES_IN_FLIGHT) {
            return Futures.refuse(ReplayException.Reason.BUSY, "the server is taking too many uploads");
        }
        CompletableFuture<Payload> arrival = Futures.of(receiver.receive(actor.transfers(), playerId, id));
        bytesInFlight += cost;
        archive.charge(playerId, cost);
        onStep.accept(Requests.Step.RECEIVE);
        return arrival.thenCompose(file -> {
                    onStep.accept(Requests.Step.STORE);
                    return archive.put(actor.world(), () -> checked(file));
                })
                .whenComplete((stored, failure) -> {
                    bytesInFlight -= cost;
                    archive.charge(playerId, -cost);
                    if (failure == null) {
                        archive.attribute(id, playerId);
                    }
                });
    }

    /** Any thread. */
    private Payload checked(Payload file) {
        double seconds = Recording.of(file).header().seconds();
        if (seconds * 1000 > settings.uploadLength.toMillis()) {
            throw new ReplayException(
                    ReplayException.Reason.TOO_LARGE,
                    "the recording lasts " + Math.round(seconds) + " s, over the cap of "
                            + settings.uploadLength.toSeconds() + " s for an upload");
        }
        return file;
    }
}
