package io.throng.simulator.internal.checks;

import static java.util.Objects.requireNonNull;

import io.throng.simulator.internal.game.Subject;
import io.throng.simulator.internal.stage.Invariant;
import io.throng.simulator.internal.stage.Player;
import io.throng.simulator.internal.stage.Stage;
import io.throng.simulator.internal.stage.Violation;
import io.throng.simulator.internal.truth.Life;
import io.throng.simulator.internal.truth.Truth;
import io.throng.simulator.internal.truth.Version;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** An actor begins play on a client only if it is for that client, and stays one object until it has gone or is hidden from that client. */
public final class Roster implements Invariant {
    private record Copy(int player, Life life) {}

    private final Stage stage;
    private final Set<Copy> begun = new HashSet<>();
    private final Map<Integer, List<Life>> livingAtConnect = new HashMap<>();

    /** How often each copy has ended play because it was hidden. */
    private final Map<Copy, Integer> vanishings = new HashMap<>();

    private final Runnable countReturn;
    private final Runnable countSpawn;
    private final Runnable countJoin;

    public Roster(Stage stage) {
        this.stage = stage;
        countSpawn = stage.counts.checker("spawns");
        countJoin = stage.counts.checker("joins");
        countReturn = stage.counts.checker("actors-shown-again");
    }

    @Override
    public void onConnect(Player player) {
        livingAtConnect.put(player.number, List.copyOf(stage.truth.living()));
    }

    @Override
    public void onJoined(int player) {
        for (Life life : requireNonNull(livingAtConnect.get(player))) {
            if (life.isAlive()
                    && !life.actor().isPrivate()
                    && life.lossesOf(player) == 0
                    && !begun.contains(new Copy(player, life))) {
                throw new Violation("roster", stage.player(player) + " has joined without " + life);
            }
        }
        countJoin.run();
    }

    @Override
    public void onBegin(int side, Subject actor) {
        if (side == SERVER) {
            return;
        }
        Life life = stage.lifeOf(actor);
        if ((actor.isPrivate() || !wasEverPublished(life)) && !life.wasEverHeldBy(side)) {
            throw new Violation("secrecy", stage.player(side) + " was given " + life + ", which was never its own");
        }
        if (!begun.add(new Copy(side, life))) {
            throw new Violation("roster", life + " began play twice for " + stage.player(side));
        }
        if (actor.hasAuthority() != (life.authority() == side)) {
            throw new Violation("roster", stage.player(side) + " is wrong about who has authority over " + life);
        }
        if (vanishings.containsKey(new Copy(side, life))) {
            countReturn.run();
        }
        countSpawn.run();
    }

    @Override
    public void onEnd(int side, Subject actor) {
        Life life = stage.lifeOf(actor);
        if (side != SERVER && actor.isPrivate() && life.authority() != side) {
            // A private actor begins play again if it is given back to this player.
            begun.remove(new Copy(side, life));
        } else if (side != SERVER && mayVanish(new Copy(side, life))) {
            begun.remove(new Copy(side, life));
            vanishings.merge(new Copy(side, life), 1, Integer::sum);
        } else if (life.isAlive() && (side == SERVER || !stage.player(side).isGone())) {
            throw new Violation(
                    "roster",
                    life + " ended play for " + Truth.nameOf(side) + ", though it was neither destroyed nor hidden");
        }
    }

    /** A former owner may also be given a hidden actor for one tick at a time, to run the calls that were on their way to it. */
    private boolean mayVanish(Copy copy) {
        int losses = copy.life.lossesOf(copy.player);
        return losses > vanishings.getOrDefault(copy, 0) || (losses > 0 && copy.life.wasEverHeldBy(copy.player));
    }

    private static boolean wasEverPublished(Life life) {
        return life.versions(life.actor().variables().get(0)).stream().anyMatch(Version::isPublished);
    }
}
