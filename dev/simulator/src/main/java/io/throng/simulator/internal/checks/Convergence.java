package io.throng.simulator.internal.checks;

import io.throng.model.Condition;
import io.throng.model.Level;
import io.throng.simulator.internal.game.Sight;
import io.throng.simulator.internal.game.Subject;
import io.throng.simulator.internal.game.Variable;
import io.throng.simulator.internal.stage.Invariant;
import io.throng.simulator.internal.stage.Player;
import io.throng.simulator.internal.stage.Stage;
import io.throng.simulator.internal.stage.Violation;
import io.throng.simulator.internal.truth.Life;
import java.util.Optional;

/** At rest, every client holds exactly the actors that are for it, with the last values that their levels carry. */
public final class Convergence implements Invariant {
    private final Stage stage;
    private final Runnable countActor;
    private final Runnable countUnheld;

    public Convergence(Stage stage) {
        this.stage = stage;
        countActor = stage.counts.checker("actors-at-rest");
        countUnheld = stage.counts.checker("values-beyond-a-version");
    }

    @Override
    public Optional<Violation> unsettled() {
        return stage.present().stream()
                .flatMap(player -> difference(player).map(problem -> player + " " + problem).stream())
                .findFirst()
                .map(problem -> new Violation("convergence", problem));
    }

    private Optional<String> difference(Player player) {
        for (Subject copy : player.world().actors(Subject.class)) {
            if (!stage.lifeOf(copy).existsFor(player.number)) {
                return Optional.of("still holds " + copy);
            }
        }
        return stage.truth.living().stream()
                .filter(life -> life.existsFor(player.number))
                .flatMap(life -> player
                        .copyOf(life)
                        .map(copy -> difference(player, life, copy))
                        .orElseGet(() -> Optional.of("lacks " + life))
                        .stream())
                .findFirst();
    }

    private Optional<String> difference(Player player, Life life, Subject copy) {
        if (copy.isOwned() != (life.owningPlayer() == player.number)) {
            return Optional.of("is wrong about whether it owns " + life);
        }
        if (!copy.level()
                .includes(life.isHeldBy(player.number) || life.isBoosted() ? Level.FOREGROUND : copy.floor())) {
            return Optional.of("holds " + life + " only in the " + copy.level());
        }
        Sight sight = stage.sight(player, copy.level());
        for (Variable variable : copy.variables()) {
            boolean isShown = life.shows(variable, player.number, life.owningPlayer());
            Object expected = isShown ? life.latest(variable) : variable.blank();
            // A client hears of a change of group only while it holds the actor in the foreground.
            boolean isSettled =
                    copy.level().includes(variable.level()) || (!isShown && variable.condition() != Condition.GROUP);
            boolean isHeld = !isShown || variable.canHold(expected);
            if (copy.level().includes(variable.level()) && variable.isCurrent() != isHeld) {
                return Optional.of("is wrong about whether " + life + "." + variable.name()
                        + " is current; the server has " + expected);
            }
            if (isSettled && !isHeld) {
                countUnheld.run();
            }
            if (isSettled
                    && isHeld
                    && !(isShown
                            ? variable.shows(expected, variable.read(), sight)
                            : expected.equals(variable.read()))) {
                return Optional.of("shows " + life + "." + variable.name() + " in the " + copy.level() + " as "
                        + variable.read() + ", not " + expected);
            }
        }
        countActor.run();
        return Optional.empty();
    }
}
