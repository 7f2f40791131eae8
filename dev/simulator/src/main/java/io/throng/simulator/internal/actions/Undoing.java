package io.throng.simulator.internal.actions;

import io.throng.model.ServerWorld;
import io.throng.simulator.internal.game.Board;
import io.throng.simulator.internal.game.CallKind;
import io.throng.simulator.internal.game.Note;
import io.throng.simulator.internal.game.Pawn;
import io.throng.simulator.internal.game.Variable;
import io.throng.simulator.internal.stage.Invariant;
import io.throng.simulator.internal.stage.Stage;
import io.throng.simulator.internal.truth.Secret;
import java.util.Optional;

/**
 * Has the game write and call in each tick that a takeover undoes. The model is told none of it, so the checks of values and calls fail
 * if any of it reaches a client.
 */
public final class Undoing implements Invariant {
    private static final int NO_SERIAL = -1;

    private final Stage stage;
    private final Runnable countTick;

    public Undoing(Stage stage) {
        this.stage = stage;
        countTick = stage.counts.checker("undone-ticks");
    }

    @Override
    public void onUndoneTick(ServerWorld world) {
        Board board = world.gameState(Board.class);
        Variable score = board.variables().get(0);
        score.write(stage.supply, score.read());
        String text = stage.supply.text(100);
        stage.truth.confide(text, new Undone());
        var note = new Note(NO_SERIAL, text, Optional.empty());
        board.call(CallKind.MULTICAST_TO_EVERYONE, note);
        world.connections()
                .forEach(player -> player.player(Pawn.class).ifPresent(pawn -> pawn.call(CallKind.CLIENT, note)));
        countTick.run();
    }

    private static final class Undone implements Secret {
        @Override
        public boolean wasVisibleTo(int player) {
            return false;
        }

        @Override
        public String toString() {
            return "a tick that a takeover undoes";
        }
    }
}
