package io.throng.simulator.internal.actions;

import static java.util.Objects.requireNonNull;

import io.throng.model.CallRefusal;
import io.throng.model.CallRefusedException;
import io.throng.model.Reply;
import io.throng.model.ServerWorld;
import io.throng.model.Takeover;
import io.throng.simulator.internal.editions.Edition;
import io.throng.simulator.internal.game.Wardrobe;
import io.throng.simulator.internal.stage.Invariant;
import io.throng.simulator.internal.stage.Move;
import io.throng.simulator.internal.stage.Player;
import io.throng.simulator.internal.stage.Stage;
import io.throng.simulator.internal.stage.Violation;
import io.throng.simulator.internal.truth.Life;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Has clients of every version make calls with an answer, and checks that each future completes as the server's game decided. */
public final class Asking implements Invariant {
    private static final String PROMISE = "requests";
    private static final double TIME_LIMIT_SECONDS = 30;

    private enum Manner {
        AT_ONCE,
        LATER,
        REFUSED,
        REFUSED_LATER,
        THROWS,
        NEVER
    }

    private static final class Request {
        final int serial;
        final Player player;
        final Life target;
        final Manner manner;
        final int losses;

        /** The argument as the server should see it, or empty if the server cannot hold it. */
        Optional<Object> order = Optional.empty();

        /** The answer or the {@link CallRefusal} that the server's game has decided on. */
        @Nullable
        Object outcome;

        double ranAtSeconds = Double.NaN;

        Request(int serial, Player player, Life target, Manner manner) {
            this.serial = serial;
            this.player = player;
            this.target = target;
            this.manner = manner;
            losses = target.endedLossesOf(player.number);
        }

        @Override
        public String toString() {
            return "request " + serial + " (" + manner + " on " + target + " from " + player + ", "
                    + player.edition.version() + ")";
        }
    }

    private final Stage stage;
    private final List<Request> requests = new ArrayList<>();
    private final Set<Request> open = new LinkedHashSet<>();
    private final Map<Integer, Integer> lastRun = new HashMap<>();
    private final Runnable countAnswer;
    private final Map<CallRefusal, Runnable> refusals = new EnumMap<>(CallRefusal.class);

    /** A call that is never answered keeps a seed going for 30 s more, so few seeds have any. */
    private final boolean ignoresCalls;

    public Asking(Stage stage) {
        this.stage = stage;
        ignoresCalls = stage.random.nextInt(10) == 0;
        countAnswer = stage.counts.checker("answers");
        Stream.of(
                        CallRefusal.VETOED,
                        CallRefusal.FAILED,
                        CallRefusal.NO_ANSWER,
                        CallRefusal.NO_ACTOR,
                        CallRefusal.INVALID,
                        CallRefusal.INVALID_ANSWER,
                        CallRefusal.DISCONNECTED)
                .forEach(reason -> refusals.put(
                        reason,
                        stage.counts.checker("requests-"
                                + reason.name().toLowerCase(Locale.ROOT).replace('_', '-'))));
    }

    public List<Move> moves() {
        return List.of(new Move("ask", 6, () -> {
                    Optional<Player> asker = stage.anyPlayer(Player::canWatch);
                    Optional<Wardrobe> copy =
                            asker.flatMap(player -> stage.any(player.world().actors(Wardrobe.class), each -> true));
                    copy.ifPresent(wardrobe -> ask(asker.orElseThrow(), wardrobe));
                    return copy.isPresent();
                })
                .byClients());
    }

    @Override
    public void onRequest(int caller, Wardrobe actor, Map<String, Object> order, Reply<Record> reply) {
        Request request = requests.get((Integer) requireNonNull(order.get(Edition.SERIAL)));
        Integer last = lastRun.put(caller, request.serial);
        if (last != null && last >= request.serial) {
            throw new Violation(PROMISE, request + " ran after request " + last);
        }
        if (caller != request.player.number
                || !actor.equals(request.target.actor())
                || request.target.isHiddenFrom(caller)
                || !request.order.equals(Optional.of(order))) {
            throw new Violation(
                    PROMISE, request + " ran on " + actor + " with " + order + "; the model has " + request.order);
        }
        request.ranAtSeconds = stage.server().time();
        switch (request.manner) {
            case AT_ONCE, REFUSED -> decide(request, reply);
            case LATER, REFUSED_LATER -> {
                ServerWorld world = stage.server();
                world.disposableAfter(Duration.ofMillis(stage.random.nextInt(1, 2000)), () -> {
                    if (stage.timeline.hears(world)) {
                        decide(request, reply);
                    }
                });
            }
            case THROWS -> request.outcome = CallRefusal.FAILED;
            case NEVER -> {}
        }
    }

    /** What the game was going to answer with has stayed with the old engine. */
    @Override
    public void onTakeover(Takeover takeover) {
        open.stream()
                .filter(request -> !Double.isNaN(request.ranAtSeconds) && request.outcome == null)
                .forEach(request -> request.outcome = CallRefusal.NO_ANSWER);
    }

    @Override
    public Optional<Violation> unsettled() {
        return open.stream().findFirst().map(request -> new Violation(PROMISE, request + " never completed"));
    }

    private void ask(Player player, Wardrobe copy) {
        Manner manner = stage.any(List.of(Manner.values()), each -> ignoresCalls || each != Manner.NEVER)
                .orElseThrow();
        var request = new Request(requests.size(), player, stage.lifeOf(copy), manner);
        Map<String, Object> order = player.edition.order().draw(stage.random);
        order.put(Edition.SERIAL, request.serial);
        order.put(Edition.BREAKS, manner == Manner.THROWS ? 1 : 0);
        request.order = Edition.SERVERS.order().hold(order);
        requests.add(request);
        open.add(request);
        var unused = copy.ask(order)
                .whenComplete((answer, failure) -> onComplete(
                        request,
                        failure == null
                                ? answer
                                : failure.getCause() instanceof CallRefusedException refusal
                                        ? refusal.reason()
                                        : failure));
    }

    private void decide(Request request, Reply<Record> reply) {
        if (request.manner == Manner.REFUSED || request.manner == Manner.REFUSED_LATER) {
            request.outcome = CallRefusal.VETOED;
            reply.refuse();
        } else {
            Object answer = Edition.SERVERS.order().draw(stage.random);
            request.outcome = request.player.edition.order().hold(answer).orElse(CallRefusal.INVALID_ANSWER);
            reply.send(Edition.SERVERS.order().toJava(answer));
        }
    }

    private void onComplete(Request request, Object outcome) {
        open.remove(request);
        if (outcome.equals(request.outcome)
                || (outcome instanceof CallRefusal reason && isExplained(request, reason))) {
            refusals.getOrDefault(outcome instanceof CallRefusal reason ? reason : null, countAnswer)
                    .run();
        } else {
            // A future keeps what its callback throws to itself.
            stage.checks.fail(
                    new Violation(PROMISE, request + " completed with " + outcome + ", not " + request.outcome));
        }
    }

    /** Whether a refusal that the game did not decide on has a cause. */
    private boolean isExplained(Request request, CallRefusal reason) {
        return switch (reason) {
            case DISCONNECTED -> request.player.isGone();
            case INVALID -> request.order.isEmpty();
            case NO_ACTOR ->
                Double.isNaN(request.ranAtSeconds)
                        && (!request.target.isAlive()
                                || request.target.lossesOf(request.player.number) != request.losses);
            case NO_ANSWER ->
                request.manner == Manner.NEVER && stage.server().time() - request.ranAtSeconds > TIME_LIMIT_SECONDS - 1;
            default -> false;
        };
    }
}
