package io.throng.engine.internal.inspection;

import static io.throng.engine.internal.inspection.InspectionException.Kind.NOT_FOUND;
import static io.throng.engine.internal.inspection.InspectionException.Kind.UNAVAILABLE;
import static java.util.Objects.requireNonNull;

import io.throng.engine.internal.actors.ActorTable;
import io.throng.engine.internal.actors.ServerActor;
import io.throng.engine.internal.clock.WorldClock;
import io.throng.engine.internal.journal.Releases;
import io.throng.engine.internal.players.ClientConnection;
import io.throng.link.internal.batch.Delivery;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Takes operators' questions. The actor is copied as the next tick ends, and the question to the client's gateway goes out with that
 * tick, so both halves of an answer are of the same moment.
 */
public final class Inspections {
    private static final int MAX_WAITING = 64;
    private static final int TIME_LIMIT_SECONDS = 2;

    /** Any part may be null, but not all three. See {@link Finder}. */
    public record Question(
            @Nullable String actor,
            @Nullable String player,
            @Nullable Integer connection) {}

    public final Finder finder;

    private final WorldClock clock;
    private final ActorTable actors;
    private final Releases releases;
    private final double metresPerUnit;
    private final List<Request> waiting = new ArrayList<>();

    public Inspections(WorldClock clock, ActorTable actors, Finder finder, Releases releases, double metresPerUnit) {
        this.clock = clock;
        this.actors = actors;
        this.finder = finder;
        this.releases = releases;
        this.metresPerUnit = metresPerUnit;
    }

    /** This throws an {@link InspectionException}, or the future fails with one, if the question has no answer. */
    public CompletableFuture<Inspection> inspect(Question question) {
        ClientConnection client = finder.client(question.player, question.connection);
        ServerActor actor =
                question.actor == null ? finder.actorOf(requireNonNull(client)) : finder.actor(question.actor);
        if (waiting.size() == MAX_WAITING) {
            throw new InspectionException(UNAVAILABLE, MAX_WAITING + " inspections are waiting already; try again");
        }
        var request = new Request(actor, client);
        waiting.add(request);
        return request.result;
    }

    /** Call it once the tick's changes have been written, and before the gateways' feeds are. */
    public void onPublished() {
        if (!waiting.isEmpty()) {
            waiting.removeIf(Request::advance);
        }
    }

    private final class Request {
        private final ServerActor actor;
        private final @Nullable ClientConnection client;
        private final CompletableFuture<Inspection> result = new CompletableFuture<>();
        private final int lastTick = clock.nextTick() + TIME_LIMIT_SECONDS * clock.tickHz();
        private @Nullable CompletableFuture<Optional<Delivery>> answer;
        private String gateway = "";

        Request(ServerActor actor, @Nullable ClientConnection client) {
            this.actor = actor;
            this.client = client;
        }

        /** Returns true once the request needs no more ticks. */
        boolean advance() {
            if (answer == null) {
                orFail(this::begin);
            } else if (clock.tick() - lastTick >= 0 && answer.cancel(false)) {
                fail(
                        UNAVAILABLE,
                        "this player's gateway, " + gateway + ", has not answered in " + TIME_LIMIT_SECONDS
                                + " s. If it has stalled or died, the player is moving to another. See 'throng status', and try again");
            }
            return answer == null || answer.isDone();
        }

        private void begin() {
            if (!actor.isAlive()) {
                fail(NOT_FOUND, "this actor has just been destroyed");
            } else if (client == null) {
                var inspection = new Inspection(clock.tick(), ActorCopy.of(actor, actors, metresPerUnit), null);
                releases.execute(() -> result.complete(inspection));
            } else if (!client.isOpen()) {
                fail(NOT_FOUND, "this player has just left");
            } else {
                ask(client);
            }
        }

        private void ask(ClientConnection viewer) {
            gateway = Long.toHexString(viewer.route().gatewayId());
            answer = viewer.route().explain(viewer, actor.slot());
            if (answer == null) {
                fail(
                        UNAVAILABLE,
                        "this player's gateway, " + gateway
                                + ", is not attached to the engine at the moment, so the player is being sent nothing new; try again");
                return;
            }
            int tick = clock.tick();
            ActorCopy copy = ActorCopy.of(actor, actors, metresPerUnit);
            var sight = new Sight.Draft(actor, copy, viewer, gateway);
            var unused = answer.thenAccept(delivery -> orFail(() -> {
                if (delivery.isPresent()) {
                    result.complete(new Inspection(tick, copy, sight.finish(delivery.get())));
                } else {
                    fail(
                            UNAVAILABLE,
                            "this player is between gateways: " + gateway
                                    + " has stopped sending it the world, and it has not resumed yet; try again");
                }
            }));
        }

        /** Looking changes nothing, so a bug in it fails the request and leaves the world running. */
        private void orFail(Runnable step) {
            try {
                step.run();
            } catch (RuntimeException e) {
                result.completeExceptionally(e);
            }
        }

        private void fail(InspectionException.Kind kind, String problem) {
            result.completeExceptionally(new InspectionException(kind, problem));
        }
    }
}
