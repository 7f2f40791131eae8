package io.throng.replay;

import io.throng.model.BooleanProperty;
import io.throng.model.Component;
import io.throng.model.Disposable;
import io.throng.model.IntProperty;
import io.throng.model.NamedTimer;
import io.throng.model.Payload;
import io.throng.model.PayloadId;
import io.throng.model.Property;
import io.throng.replay.internal.PortMessages;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** The server's side of one running replay. It tells the audience, sends them the file, and starts playback when they have it. */
final class Showing extends Component {
    /** The most times that one client is sent the file of one replay, however often it asks. */
    static final int MAX_SENDS = 3;

    /** The longest id that a token can hold. */
    static final int MAX_PLAYER_ID_BYTES = 128;

    /** One player's place in the audience, which that player's port keeps. */
    record Invitation(int sends, boolean isAwaited) {}

    record Programme(PayloadId id, Recording.Header header) {}

    final Property<Optional<Bloodstain>> bloodstain =
            referenceProperty("bloodstain", Bloodstain.class).serverOnly();

    /** The id of the player who started it, or empty if the server did. */
    final Property<String> startedBy =
            stringProperty("startedBy", MAX_PLAYER_ID_BYTES).serverOnly();

    private final Property<Programme> programme = recordProperty(
                    "programme", new Programme(new PayloadId(0, 0, 0, 0, 0), new Recording.Header(1, 0, 0, 1, 1)))
            .serverOnly();
    private final IntProperty awaited =
            intProperty("awaited", 0, Integer.MAX_VALUE).serverOnly();
    private final BooleanProperty isHidden = booleanProperty("isHidden").serverOnly();
    private final NamedTimer deadline;
    private final Orchestrator orchestrator;
    private final RunningReplays running;

    /** After a takeover, the file is read again when a client first needs it. */
    @Disposable
    private @Nullable CompletableFuture<Payload> file;

    Showing(Orchestrator orchestrator, RunningReplays running) {
        super(orchestrator, "showing");
        this.orchestrator = orchestrator;
        this.running = running;
        deadline = namedTimer("deadline", orchestrator::start);
    }

    void open(Recording recording, Duration longestWait) {
        programme.set(new Programme(recording.id(), recording.header()));
        file = CompletableFuture.completedFuture(recording.file());
        deadline.after(longestWait);
    }

    void invite(ReplayPort port) {
        port.invitations.put(orchestrator.id(), new Invitation(0, true));
        awaited.set(awaited.get() + 1);
        if (!isHidden.get()) {
            announce(port);
        }
    }

    void startIfReady() {
        if (awaited.get() == 0) {
            orchestrator.start();
        }
    }

    /** Returns false unless the player is in the audience, and may be sent this file once more. */
    boolean onLack(ReplayPort port, PayloadId id) {
        Optional<Invitation> allowed = invitationOf(port)
                .filter(each -> each.sends < MAX_SENDS && programme.get().id.equals(id));
        allowed.ifPresent(each -> {
            port.invitations.put(orchestrator.id(), new Invitation(each.sends + 1, each.isAwaited));
            send(port);
        });
        return allowed.isPresent();
    }

    void onReady(ReplayPort port) {
        invitationOf(port).filter(Invitation::isAwaited).ifPresent(each -> {
            port.invitations.put(orchestrator.id(), new Invitation(each.sends, false));
            awaitOneFewer();
        });
    }

    void onLeave(ReplayPort port) {
        invitationOf(port).filter(Invitation::isAwaited).ifPresent(unused -> awaitOneFewer());
    }

    /** Offers the file again to a player who was fetching it at a takeover. That changes nothing if the download has carried on. */
    void resumeSending(ReplayPort port) {
        invitationOf(port).filter(each -> each.isAwaited && each.sends > 0).ifPresent(unused -> send(port));
    }

    /** A client drops its playback when the orchestrator is hidden from it, so it has to be told of the replay again. */
    void announceIfShownAgain() {
        boolean isNowHidden = orchestrator.serverWorld().isHidden(orchestrator);
        if (isNowHidden == isHidden.get()) {
            return;
        }
        isHidden.set(isNowHidden);
        if (!isNowHidden) {
            for (ReplayPort port : running.ports()) {
                invitationOf(port).ifPresent(each -> {
                    port.invitations.put(orchestrator.id(), new Invitation(0, each.isAwaited));
                    announce(port);
                });
            }
        }
    }

    @Override
    protected void tookOver() {
        running.restore(this);
    }

    @Override
    protected void endPlay() {
        if (orchestrator.world().isServer()) {
            running.onEnd(this);
            running.ports().stream()
                    .filter(port -> port.actor().isAlive())
                    .forEach(port -> port.invitations.remove(orchestrator.id()));
        }
    }

    private Optional<Invitation> invitationOf(ReplayPort port) {
        return port.invitations.get(orchestrator.id());
    }

    private void announce(ReplayPort port) {
        Programme now = programme.get();
        port.announce.call(new PortMessages.Announcement(Optional.of(orchestrator), now.id, now.header));
    }

    private void awaitOneFewer() {
        awaited.set(awaited.get() - 1);
        startIfReady();
    }

    /** If the file cannot be read, the client's transfer times out, and it gives up on the replay. */
    private void send(ReplayPort port) {
        if (file == null) {
            file = running.archive.load(orchestrator.world(), programme.get().id);
            Futures.then(
                    file,
                    unused -> {},
                    failure -> LoggerFactory.getLogger(Replays.class)
                            .error(
                                    "The file of {} cannot be read after the takeover; give every engine the same folder",
                                    orchestrator,
                                    failure));
        }
        Futures.then(
                file,
                payload -> {
                    if (orchestrator.isAlive() && port.actor().isAlive()) {
                        port.actor().transfers().send(payload);
                    }
                },
                unused -> {});
    }
}
