package io.throng.simulator.internal.actions;

import io.throng.model.Connection;
import io.throng.model.MorpheusActor;
import io.throng.model.Vector3;
import io.throng.simulator.internal.game.Crate;
import io.throng.simulator.internal.game.Pawn;
import io.throng.simulator.internal.game.Subject;
import io.throng.simulator.internal.stage.Move;
import io.throng.simulator.internal.stage.Player;
import io.throng.simulator.internal.stage.Stage;
import io.throng.simulator.internal.stage.Violation;
import io.throng.simulator.internal.truth.Life;
import java.util.Comparator;
import java.util.List;

/** Asks the server for the actors in a box and for a player's connections, and compares its answers with a scan of the model. */
public final class Querying {
    private static final List<Class<? extends Subject>> CLASSES = List.of(Subject.class, Crate.class, Pawn.class);
    private static final double[] REACHES_METRES = {0, 1, 20, 100, 1000, Double.POSITIVE_INFINITY};

    /** A position that rounding has put this far outside a box is on its surface. */
    private static final double ROUNDING_METRES = 1e-8;

    private final Stage stage;
    private final Runnable countActor;
    private final Runnable countConnection;

    public Querying(Stage stage) {
        this.stage = stage;
        countActor = stage.counts.checker("actors-found-in-boxes");
        countConnection = stage.counts.checker("connections-found-by-player");
    }

    public List<Move> moves() {
        return List.of(
                Move.on("query-a-box", 2, () -> stage.anyMover(life -> true), this::queryAround),
                Move.on("find-a-player", 2, () -> stage.any(stage.players, player -> true), this::find));
    }

    private void queryAround(Life life) {
        Vector3 centre = positionOf(life.actor());
        Vector3 corner = offset(centre);
        Vector3 opposite = stage.random.nextBoolean() ? centre : offset(centre);
        Class<? extends Subject> type = CLASSES.get(stage.random.nextInt(CLASSES.size()));
        List<Subject> expected = stage.truth.living().stream()
                .map(Life::actor)
                .filter(actor -> type.isInstance(actor) && actor.pose().isPresent())
                .filter(actor -> isBetween(positionOf(actor), corner, opposite))
                .sorted(Comparator.comparingLong(MorpheusActor::id))
                .toList();
        List<? extends Subject> found = stage.server().inBox(corner, opposite, type);
        if (!found.equals(expected)) {
            throw new Violation(
                    "queries", "the box from " + corner + " to " + opposite + " gave " + found + ", not " + expected);
        }
        found.forEach(actor -> countActor.run());
    }

    private void find(Player player) {
        List<Connection> expected = stage.players.stream()
                .filter(other -> other.account == player.account)
                .flatMap(other -> other.openConnection().stream())
                .toList();
        String id = Integer.toString(player.account);
        List<Connection> found = stage.server().connections(id);
        // A second login replaces the first, so an account has at most one.
        if (!found.equals(expected)
                || !stage.server().connection(id).equals(expected.stream().findFirst())) {
            throw new Violation("queries", "account " + id + " was found to have " + found + ", not " + expected);
        }
        found.forEach(connection -> countConnection.run());
    }

    private Vector3 offset(Vector3 from) {
        return new Vector3(from.x() + reach(), from.y() + reach(), from.z() + reach());
    }

    private double reach() {
        return REACHES_METRES[stage.random.nextInt(REACHES_METRES.length)] * (stage.random.nextBoolean() ? 1 : -1);
    }

    private static Vector3 positionOf(Subject actor) {
        return actor.pose().orElseThrow().movement().position();
    }

    private static boolean isBetween(Vector3 at, Vector3 one, Vector3 other) {
        return isBetween(at.x(), one.x(), other.x())
                && isBetween(at.y(), one.y(), other.y())
                && isBetween(at.z(), one.z(), other.z());
    }

    private static boolean isBetween(double at, double one, double other) {
        return at >= Math.min(one, other) - ROUNDING_METRES && at <= Math.max(one, other) + ROUNDING_METRES;
    }
}
