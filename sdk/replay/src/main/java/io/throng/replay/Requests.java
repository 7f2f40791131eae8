package io.throng.replay;

import io.throng.model.ClientRpc;
import io.throng.model.Component;
import io.throng.model.Connection;
import io.throng.model.MapProperty;
import io.throng.model.MorpheusActor;
import io.throng.model.PayloadId;
import io.throng.model.ServerWorld;
import io.throng.model.Vector3;
import io.throng.replay.internal.PortMessages;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.slf4j.LoggerFactory;

/**
 * The server's side of one player's requests. Each is noted in a property until it has been answered, so that an engine that takes
 * over can finish it. The game's rules are asked only once, since they may have used up the player's right to it.
 */
final class Requests extends Component {
    private static final int MAX_OPEN = 8;
    private static final PayloadId NO_RECORDING = new PayloadId(0, 0, 0, 0, 0);

    /** What the server has to do next. An upload goes through the last three in order. */
    enum Step {
        LEAVE_BLOODSTAIN,
        TOUCH,
        LOOK_UP,
        RECEIVE,
        STORE
    }

    record Request(Step step, String playerId, PayloadId id, Vector3 position, Optional<Bloodstain> bloodstain) {
        Request at(Step next) {
            return new Request(next, playerId, id, position, bloodstain);
        }
    }

    private final MapProperty<Integer, Request> open =
            mapProperty("open", Integer.class, Request.class, MAX_OPEN).serverOnly();
    private final Replays replays;
    private final ClientRpc<PortMessages.Reply> reply;

    Requests(MorpheusActor player, Replays replays, ClientRpc<PortMessages.Reply> reply) {
        super(player, "replays.requests");
        this.replays = replays;
        this.reply = reply;
    }

    void onUpload(Connection player, PortMessages.Upload call) {
        serve(
                call.number(),
                new Request(Step.LOOK_UP, player.playerId(), call.id(), Vector3.ZERO, Optional.empty()),
                () -> {
                    replays.uploads.checkSize(call.id());
                    require(replays.rules.mayUpload(player, call.id()), "this upload");
                });
    }

    void onLeave(Connection player, PortMessages.Leave call) {
        serve(
                call.number(),
                new Request(Step.LEAVE_BLOODSTAIN, player.playerId(), call.id(), call.position(), Optional.empty()),
                () -> require(replays.rules.mayLeaveBloodstain(player, call.id(), call.position()), "this bloodstain"));
    }

    void onTouch(Connection player, PortMessages.Touch call) {
        serve(
                call.number(),
                new Request(Step.TOUCH, player.playerId(), NO_RECORDING, Vector3.ZERO, call.bloodstain()),
                () -> require(
                        replays.rules.mayTouch(player, ReplayPort.as(Bloodstain.class, call.bloodstain())),
                        "touching this bloodstain"));
    }

    @Override
    protected void tookOver() {
        open.toMap().forEach((number, request) -> {
            Runnable resume = () -> carryOut(number, request, () -> {});
            if (request.step == Step.RECEIVE) {
                // The engine cancels an upload that nothing has claimed by the end of these hooks.
                resume.run();
            } else {
                // The limits count the bloodstains and replays, whose own hooks may have yet to run.
                actor().world().disposableAfter(Duration.ZERO, resume);
            }
        });
    }

    private void serve(int number, Request request, Runnable check) {
        if (open.size() == MAX_OPEN || open.containsKey(number)) {
            reply.call(refusal(
                    number,
                    new ReplayException(
                            ReplayException.Reason.BUSY,
                            open.containsKey(number)
                                    ? "request " + number + " of this player's is already open"
                                    : MAX_OPEN + " requests of this player's are already open")));
        } else {
            open.put(number, request);
            carryOut(number, request, check);
        }
    }

    /** Every request gets its reply, even if the game's rules throw. */
    private void carryOut(int number, Request request, Runnable check) {
        Futures.then(
                CompletableFuture.completedFuture(request).thenRun(check).thenCompose(unused -> start(number, request)),
                spawned -> answer(new PortMessages.Reply(number, "", "", spawned)),
                failure -> {
                    ReplayException why = failure instanceof ReplayException known
                            ? known
                            : new ReplayException(
                                    ReplayException.Reason.NOT_ALLOWED, "the server failed on this request");
                    if (!why.equals(failure) || why.getCause() instanceof IOException) {
                        LoggerFactory.getLogger(Replays.class).error("A request of {} failed", actor(), failure);
                    }
                    answer(refusal(number, why));
                });
    }

    /** The result is the bloodstain or the orchestrator, or empty for an upload. */
    private CompletableFuture<Optional<MorpheusActor>> start(int number, Request request) {
        ServerWorld world = actor().serverWorld();
        return switch (request.step) {
            case LEAVE_BLOODSTAIN ->
                replays.bloodstains
                        .leave(world, request.id, request.position, request.playerId)
                        .thenApply(Optional::of);
            case TOUCH ->
                replays.bloodstains
                        .touch(
                                world,
                                ReplayPort.as(Bloodstain.class, request.bloodstain.filter(Bloodstain::isAlive)),
                                request.playerId)
                        .thenApply(Optional::of);
            case LOOK_UP, RECEIVE, STORE ->
                replays.uploads
                        .take(actor(), request, next -> {
                            if (actor().isAlive()) {
                                open.put(number, request.at(next));
                            }
                        })
                        .thenApply(unused -> Optional.empty());
        };
    }

    private void answer(PortMessages.Reply outcome) {
        if (actor().isAlive()) {
            open.remove(outcome.number());
            reply.call(outcome);
        }
    }

    private static PortMessages.Reply refusal(int number, ReplayException why) {
        return new PortMessages.Reply(number, why.reason().name(), String.valueOf(why.getMessage()), Optional.empty());
    }

    private static void require(boolean isAllowed, String what) {
        if (!isAllowed) {
            throw new ReplayException(ReplayException.Reason.NOT_ALLOWED, "the game does not allow " + what);
        }
    }
}
