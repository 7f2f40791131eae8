package io.throng.simulator.internal.actions;

import static java.util.Objects.requireNonNull;

import io.throng.client.Disconnect;
import io.throng.client.ThrongClient;
import io.throng.engine.internal.core.EngineSettings;
import io.throng.model.DisconnectReason;
import io.throng.simulator.internal.game.NeighbourGame;
import io.throng.simulator.internal.game.RandomGame;
import io.throng.simulator.internal.game.Subject;
import io.throng.simulator.internal.game.Visitor;
import io.throng.simulator.internal.stage.Invariant;
import io.throng.simulator.internal.stage.Move;
import io.throng.simulator.internal.stage.Player;
import io.throng.simulator.internal.stage.Stage;
import io.throng.simulator.internal.stage.Violation;
import io.throng.testkit.internal.sim.Simulation;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Sends players to a neighbouring world, which one seed in three has. Each must arrive, or else stay while the server is told once why.
 * A player that arrives has left the first world, so to the other checks it is gone.
 */
public final class Travelling implements Invariant {
    private static final String PROMISE = "travel";
    private static final long TOLERATED_NS = 3_000_000_000L;

    private static final class Trip {
        final Player player;
        final long startNs;

        /** Null if the neighbour should let the player in. */
        final @Nullable DisconnectReason refusal;

        long outageNs;
        boolean hasArrived;

        Trip(Player player, long startNs, @Nullable DisconnectReason refusal) {
            this.player = player;
            this.startNs = startNs;
            this.refusal = refusal;
        }

        boolean mayHaveTimedOut() {
            return outageNs > TOLERATED_NS;
        }
    }

    private final Stage stage;
    private final @Nullable Simulation neighbour;

    /** Each player's trip, until the server hears that it was refused. */
    private final Map<Player, Trip> trips = new LinkedHashMap<>();

    private final Runnable countArrival;
    private final Runnable countRefusal;
    private long lastNs;

    public Travelling(Stage stage) {
        this.stage = stage;
        countArrival = stage.counts.checker("arrivals");
        countRefusal = stage.counts.checker("refused-travels");
        neighbour = stage.random.nextInt(3) > 0
                ? null
                : new Simulation(
                        new NeighbourGame(),
                        new EngineSettings(stage.setup.engine().replication()),
                        stage.random.nextLong(),
                        (where, e) -> stage.checks.fail(e),
                        null,
                        stage.simulation);
    }

    public List<Move> moves() {
        return List.of(
                travelling(
                        "travel",
                        0.3,
                        null,
                        player ->
                                token(player, Integer.toString(stage.random.nextInt(2) * stage.random.nextInt(1500)))),
                travelling(
                        "travel-and-be-refused",
                        0.6,
                        DisconnectReason.REFUSED,
                        player -> token(player, RandomGame.UNWELCOME)),
                travelling("travel-with-a-bad-token", 0.3, DisconnectReason.BAD_TOKEN, player -> "not a token"));
    }

    @Override
    public void onTravelRefused(int number, Disconnect why) {
        Player player = stage.player(number);
        Trip trip = trips.remove(player);
        if (trip == null || trip.hasArrived) {
            throw new Violation(
                    PROMISE, "the server heard that " + player + " was refused, though it was not on its way");
        }
        boolean isRight = why.reason() == trip.refusal
                && (why.reason() != DisconnectReason.REFUSED || why.detail().equals(RandomGame.UNWELCOME));
        // The packet with the neighbour's refusal may have been lost.
        boolean isUnheard = Player.isSilence(why.reason())
                && (trip.mayHaveTimedOut() || (trip.refusal != null && player.troubledNs >= trip.startNs));
        if (!isRight && !isUnheard && !player.hasDamagedHandshake) {
            throw new Violation(
                    PROMISE, "the server heard that " + player + " was refused as " + why + ", not " + trip.refusal);
        }
        countRefusal.run();
    }

    @Override
    public void afterStep() {
        long stepNs = stage.simulation.nowNs() - lastNs;
        lastNs += stepNs;
        trips.forEach((player, trip) -> {
            trip.outageNs += player.isStalled || player.isCutOff ? stepNs : 0;
            if (!trip.hasArrived && player.simulated.simulation().equals(neighbour)) {
                if (trip.refusal != null) {
                    throw new Violation(PROMISE, player + " left for a world that should have refused it");
                }
                trip.hasArrived = true;
                player.excuses.add(DisconnectReason.CLOSED);
                countArrival.run();
            }
        });
    }

    @Override
    public Optional<Violation> unsettled() {
        return trips.values().stream()
                .flatMap(trip -> problem(trip).map(text -> new Violation(PROMISE, trip.player + " " + text)).stream())
                .findFirst();
    }

    private Optional<String> problem(Trip trip) {
        Player player = trip.player;
        ThrongClient client = player.client();
        boolean isThere = requireNonNull(neighbour)
                .server()
                .connection(Integer.toString(player.number))
                .isPresent();
        if (!trip.hasArrived) {
            return player.isGone() && !client.isTravelling() && !isThere
                    ? Optional.empty()
                    : Optional.of("has neither arrived nor been reported as refused");
        }
        DisconnectReason ending = client.disconnect().map(Disconnect::reason).orElse(null);
        boolean isWell = ending == null
                ? isThere
                        && client.state() == ThrongClient.State.PLAYING
                        && client.own(Visitor.class).isPresent()
                        && client.world().actors(Subject.class).isEmpty()
                : !isThere
                        && (ending == DisconnectReason.CLOSED || (Player.isSilence(ending) && trip.mayHaveTimedOut()));
        return isWell
                ? Optional.empty()
                : Optional.of("has travelled and is " + client.state() + " (" + ending + "), and the neighbour "
                        + (isThere ? "has it" : "lacks it"));
    }

    private Move travelling(
            String name, double perSecond, @Nullable DisconnectReason refusal, Function<Player, String> token) {
        return Move.on(
                name,
                perSecond,
                () -> stage.anyPlayer(player ->
                        neighbour != null && player.openConnection().isPresent() && !trips.containsKey(player)),
                player -> {
                    trips.put(player, new Trip(player, stage.simulation.nowNs(), refusal));
                    stage.server().travel(player.openConnection().orElseThrow(), token.apply(player));
                });
    }

    private String token(Player player, String admission) {
        return requireNonNull(neighbour)
                .token(Integer.toString(player.number), RandomGame.data(player.number, admission))
                .encode();
    }
}
