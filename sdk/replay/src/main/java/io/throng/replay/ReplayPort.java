package io.throng.replay;

import io.throng.model.ClientRpc;
import io.throng.model.Component;
import io.throng.model.Disposable;
import io.throng.model.MapProperty;
import io.throng.model.MorpheusActor;
import io.throng.model.Payload;
import io.throng.model.PayloadId;
import io.throng.model.ServerRpc;
import io.throng.model.Transfer;
import io.throng.model.Vector3;
import io.throng.replay.internal.PortMessages;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntConsumer;
import java.util.function.Supplier;

/**
 * The part of a player's actor through which that player shares and watches replays. Its public methods are for that
 * player's client. Their futures complete inside a poll, and fail with a {@link ReplayException}.
 */
public final class ReplayPort extends Component {
    final ClientRpc<PortMessages.Announcement> announce =
            clientRpc("announce", PortMessages.Announcement.class, this::onAnnounce);
    final ServerRpc<PortMessages.Lack> lack = serverRpc("lack", PortMessages.Lack.class, this::onLack);
    final ServerRpc<PortMessages.Ready> ready = serverRpc("ready", PortMessages.Ready.class, this::onReady);

    private final ServerRpc<PortMessages.Upload> upload =
            serverRpc("upload", PortMessages.Upload.class, this::onUpload);
    private final ServerRpc<PortMessages.Leave> leave = serverRpc("leave", PortMessages.Leave.class, this::onLeave);
    private final ServerRpc<PortMessages.Touch> touch = serverRpc("touch", PortMessages.Touch.class, this::onTouch);
    private final ClientRpc<PortMessages.Reply> reply = clientRpc("reply", PortMessages.Reply.class, this::onReply);

    /** The running replays that this player is in the audience of, by their orchestrators' ids. */
    final MapProperty<Long, Showing.Invitation> invitations = mapProperty(
                    "invitations", Long.class, Showing.Invitation.class, ReplaySettings.MAX_PLAYING)
            .serverOnly();

    private final Replays replays;
    private final Requests requests;

    // Only the player's client uses these three.
    @Disposable
    private final Map<Integer, CompletableFuture<Optional<MorpheusActor>>> asked = new HashMap<>();

    @Disposable
    private int lastNumber;

    @Disposable
    private boolean hasEnded;

    /** Create it as a field of an actor that is spawned under its player's authority. */
    public ReplayPort(MorpheusActor player, Replays replays) {
        super(player, "replays");
        this.replays = replays;
        requests = new Requests(player, replays, reply);
    }

    /** Compresses a take, keeps it, and sends it to the server. It completes once the server has checked and stored it. */
    public CompletableFuture<PayloadId> upload(Take take) {
        return keepAndSend(take::encode);
    }

    /**
     * As {@link #upload(Take)}, for an existing recording. An upload that a disconnect interrupted continues where it
     * stopped.
     */
    public CompletableFuture<PayloadId> upload(Recording recording) {
        return keepAndSend(() -> recording);
    }

    /** Asks the server to spawn a bloodstain for a recording that it has. */
    public CompletableFuture<Bloodstain> leaveBloodstain(PayloadId recording, Vector3 position) {
        checkOwnClient();
        return ask(number -> leave.call(new PortMessages.Leave(number, recording, position)))
                .thenApply(spawned -> as(Bloodstain.class, spawned));
    }

    /** Asks the server to play a bloodstain's recording. If it is already playing, this gives the running replay. */
    public CompletableFuture<Orchestrator> touch(Bloodstain bloodstain) {
        checkOwnClient();
        return ask(number -> touch.call(new PortMessages.Touch(number, Optional.of(bloodstain))))
                .thenApply(spawned -> as(Orchestrator.class, spawned));
    }

    @Override
    protected void beginPlay() {
        actor().authoritativeClient().ifPresent(player -> replays.running.onJoin(this, player));
    }

    @Override
    protected void tookOver() {
        actor().authoritativeClient().ifPresent(player -> replays.running.restore(this, player));
        // An earlier hook may have destroyed an orchestrator, which could not yet find this port.
        invitations.keys().stream()
                .filter(id -> actor().world().find(id).isEmpty())
                .forEach(invitations::remove);
        showings().forEach(showing -> showing.resumeSending(this));
    }

    @Override
    protected void endPlay() {
        if (actor().world().isServer()) {
            replays.running.onLeave(this);
            showings().forEach(showing -> showing.onLeave(this));
        }
        hasEnded = true;
        List.copyOf(asked.values()).forEach(request -> request.completeExceptionally(gone()));
        asked.clear();
    }

    /** Server only: the replays that this player is in the audience of. */
    private List<Showing> showings() {
        return invitations.keys().stream()
                .flatMap(id -> actor().world().find(id).filter(MorpheusActor::isAlive).stream())
                .map(orchestrator -> ((Orchestrator) orchestrator).showing)
                .toList();
    }

    private CompletableFuture<PayloadId> keepAndSend(Supplier<Recording> recording) {
        checkOwnClient();
        return Futures.offload(
                        actor().world(),
                        () -> replays.client.keep(recording.get()).file())
                .thenCompose(this::send);
    }

    /** An engine that crashes loses an upload that it had yet to store, so one that is interrupted is tried a second time. */
    CompletableFuture<PayloadId> send(Payload file) {
        return sendOnce(file)
                .exceptionallyCompose(failure -> failure.getCause() instanceof ReplayException known
                                && known.reason() == ReplayException.Reason.INTERRUPTED
                        ? sendOnce(file)
                        : CompletableFuture.failedFuture(failure));
    }

    private CompletableFuture<PayloadId> sendOnce(Payload file) {
        if (hasEnded) {
            throw gone();
        }
        Transfer transfer = actor().transfers().send(file);
        return ask(number -> upload.call(new PortMessages.Upload(number, file.id())))
                .whenComplete((unused, failure) -> transfer.cancel())
                .thenApply(unused -> file.id());
    }

    private CompletableFuture<Optional<MorpheusActor>> ask(IntConsumer request) {
        if (hasEnded) {
            return CompletableFuture.failedFuture(gone());
        }
        var answer = new CompletableFuture<Optional<MorpheusActor>>();
        request.accept(++lastNumber);
        asked.put(lastNumber, answer);
        return answer;
    }

    private void onReply(PortMessages.Reply answer) {
        CompletableFuture<Optional<MorpheusActor>> request = asked.remove(answer.number());
        if (request != null && answer.refusal().isEmpty()) {
            request.complete(answer.actor());
        } else if (request != null) {
            ReplayException.Reason reason = Arrays.stream(ReplayException.Reason.values())
                    .filter(known -> known.name().equals(answer.refusal()))
                    .findFirst()
                    .orElse(ReplayException.Reason.NOT_ALLOWED);
            request.completeExceptionally(new ReplayException(reason, answer.detail()));
        }
    }

    private void onAnnounce(PortMessages.Announcement news) {
        news.orchestrator().ifPresent(orchestrator -> replays.client.onAnnouncement(this, orchestrator, news.id()));
    }

    private void onLack(PortMessages.Lack answer) {
        for (Showing showing : showings()) {
            if (showing.onLack(this, answer.id())) {
                return;
            }
        }
    }

    private void onReady(PortMessages.Ready answer) {
        answer.orchestrator().ifPresent(orchestrator -> orchestrator.showing.onReady(this));
    }

    private void onUpload(PortMessages.Upload request) {
        requests.onUpload(caller().orElseThrow(), request);
    }

    private void onLeave(PortMessages.Leave request) {
        requests.onLeave(caller().orElseThrow(), request);
    }

    private void onTouch(PortMessages.Touch request) {
        requests.onTouch(caller().orElseThrow(), request);
    }

    private void checkOwnClient() {
        if (actor().world().isServer() || !actor().hasAuthority()) {
            throw new IllegalStateException(
                    "only the client of " + actor() + " can ask through its port; on the server, use Replays");
        }
    }

    static <T> T as(Class<T> type, Optional<? extends MorpheusActor> actor) {
        return actor.filter(type::isInstance)
                .map(type::cast)
                .orElseThrow(() -> new ReplayException(
                        ReplayException.Reason.NOT_FOUND, "that " + type.getSimpleName() + " has gone"));
    }

    private static ReplayException gone() {
        return new ReplayException(ReplayException.Reason.INTERRUPTED, "the connection has ended");
    }
}
