package io.throng.simulator.internal.checks;

import io.throng.model.DisconnectReason;
import io.throng.simulator.internal.editions.Edition;
import io.throng.simulator.internal.game.Pawn;
import io.throng.simulator.internal.stage.Invariant;
import io.throng.simulator.internal.stage.Player;
import io.throng.simulator.internal.stage.Stage;
import io.throng.simulator.internal.stage.Violation;
import java.util.HashSet;
import java.util.Set;

/** The game is asked only about compatible clients, and is told their versions. A spectator, and nobody else, has no pawn. */
public final class Admissions implements Invariant {
    private final Stage stage;
    private final Set<Player> incompatible = new HashSet<>();
    private final Runnable countPatched;
    private final Runnable countIncompatible;
    private final Runnable countSpectator;

    public Admissions(Stage stage) {
        this.stage = stage;
        countPatched = stage.counts.checker("clients-of-other-versions");
        countIncompatible = stage.counts.checker("incompatible-clients");
        countSpectator = stage.counts.checker("spectators");
    }

    @Override
    public void onAdmit(int number, String clientVersion) {
        Edition edition = stage.player(number).edition;
        if (edition.equals(Edition.INCOMPATIBLE) || !clientVersion.equals(edition.version())) {
            throw new Violation(
                    "patches",
                    "the game was asked to admit " + stage.player(number) + ", whose version is '" + edition.version()
                            + "', as '" + clientVersion + "'");
        }
        if (!edition.equals(Edition.SERVERS)) {
            countPatched.run();
        }
    }

    @Override
    public void onJoined(int number) {
        if (stage.player(number).isSpectator) {
            countSpectator.run();
        }
    }

    @Override
    public void onTickEnd() {
        for (Player player : stage.players) {
            player.openConnection().ifPresent(connection -> {
                if (connection.isSpectator() != player.isSpectator
                        || connection.player(Pawn.class).isPresent() == player.isSpectator) {
                    throw new Violation(
                            "spectators", "the server is wrong about whether " + player + " is a spectator");
                }
            });
            if (player.ending()
                            .filter(why -> why.reason() == DisconnectReason.INCOMPATIBLE)
                            .isPresent()
                    && incompatible.add(player)) {
                countIncompatible.run();
            }
        }
    }
}
