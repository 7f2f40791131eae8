package io.throng.simulator.internal.checks;

import io.throng.model.Level;
import io.throng.simulator.internal.game.Sight;
import io.throng.simulator.internal.game.Subject;
import io.throng.simulator.internal.game.Variable;
import io.throng.simulator.internal.stage.Invariant;
import io.throng.simulator.internal.stage.Player;
import io.throng.simulator.internal.stage.Stage;
import io.throng.simulator.internal.stage.Violation;
import io.throng.simulator.internal.truth.Life;
import io.throng.simulator.internal.truth.Version;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Checks that each value that a client shows is one that the server had, that the client was entitled to, and no older than
 * the last one shown. If several versions match a value, the check assumes the oldest, so it never fails wrongly.
 */
public final class Values implements Invariant {
    /** Callbacks report changes as they happen. A periodic sweep of one player's actors finds any change that had no callback. */
    private static final int STEPS_PER_SWEEP = 60;

    private record Key(int player, long actorId) {}

    /** By variable, what a player last showed of one actor and which version that was. */
    private static final class Seen {
        final @Nullable Object[] values;
        final int[] versions;

        Seen(int variables) {
            values = new Object[variables];
            versions = new int[variables];
        }
    }

    private final Stage stage;
    private final Map<Key, Seen> seen = new HashMap<>();
    private final Runnable countValue;
    private final Runnable countLevel;
    private int steps;

    public Values(Stage stage) {
        this.stage = stage;
        countValue = stage.counts.checker("values");
        countLevel = stage.counts.checker("level-changes");
    }

    @Override
    public void onBegin(int side, Subject actor) {
        if (side != SERVER) {
            // An actor that is shown again is a new object. Its spawn may be older than a page that overtook the old
            // object's end.
            if (!actor.isPrivate()) {
                seen.remove(new Key(side, actor.id()));
            }
            lookAt(stage.player(side), actor);
        }
    }

    @Override
    public void onLevel(int player, Subject actor) {
        countLevel.run();
        lookAt(stage.player(player), actor);
    }

    @Override
    public void onChange(int side, Subject actor, Variable variable) {
        if (side != SERVER) {
            lookAt(stage.player(side), actor, variable);
        }
    }

    @Override
    public void afterStep() {
        if (++steps % STEPS_PER_SWEEP == 0) {
            List<Player> present = stage.present();
            if (!present.isEmpty()) {
                Player player = present.get(steps / STEPS_PER_SWEEP % present.size());
                player.world().actors(Subject.class).forEach(copy -> lookAt(player, copy));
            }
        }
    }

    private void lookAt(Player player, Subject copy) {
        copy.variables().forEach(variable -> lookAt(player, copy, variable));
    }

    private void lookAt(Player player, Subject copy, Variable variable) {
        Life life = stage.lifeOf(copy);
        if (life.writerOf(variable) == player.number || (variable.isPredicted() && copy.isPredicting())) {
            return;
        }
        Seen last = seen.computeIfAbsent(
                new Key(player.number, copy.id()),
                key -> new Seen(copy.variables().size()));
        Object value = variable.read();
        Object before = last.values[variable.index()];
        List<Version> versions = life.versions(variable);
        List<Version> since = versions.subList(last.versions[variable.index()], versions.size());
        if (value.equals(before)
                || (value.equals(variable.blank()) && mayBeBlank(player, copy, variable, since, before == null))) {
            return;
        }
        // After a promotion, a coarser position stays until the new level has caught up.
        Sight sight = stage.sight(player, Level.BACKGROUND);
        for (int version = last.versions[variable.index()]; version < versions.size(); version++) {
            if (life.isAtOrJustAfter(variable, version, value, sight)
                    && versions.get(version).wasVisibleTo(player.number)) {
                last.values[variable.index()] = value;
                last.versions[variable.index()] = version;
                countValue.run();
                return;
            }
        }
        List<Version> matches = IntStream.range(0, versions.size())
                .filter(version -> life.isAtOrJustAfter(variable, version, value, sight))
                .mapToObj(versions::get)
                .toList();
        String what = player + " shows " + copy + "." + variable.name() + " in the " + copy.level() + " as " + value;
        if (matches.isEmpty()) {
            throw new Violation("real-values", what + ", which the server never had; it has " + life.latest(variable));
        }
        throw matches.stream().anyMatch(version -> version.wasVisibleTo(player.number))
                ? new Violation("forwards", what + ", which is older than " + before)
                : new Violation("secrecy", what + ", which was hidden from it");
    }

    private static boolean mayBeBlank(
            Player player, Subject copy, Variable variable, List<Version> since, boolean isFirstSight) {
        boolean isCarried = copy.level().includes(variable.level());
        return switch (variable.condition()) {
            case OWNER_ONLY -> !isCarried || !copy.isOwned();
            case SKIP_OWNER -> !isCarried || copy.isOwned();
            case GROUP -> !isCarried || since.stream().anyMatch(version -> version.wasKeptFrom(player.number));
            case ALWAYS, INITIAL_ONLY -> !isCarried && isFirstSight;
        };
    }
}
