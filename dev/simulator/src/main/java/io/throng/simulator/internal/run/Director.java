package io.throng.simulator.internal.run;

import io.throng.simulator.internal.stage.Counts;
import io.throng.simulator.internal.stage.Invariant;
import io.throng.simulator.internal.stage.Move;
import io.throng.simulator.internal.stage.Stage;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;

/**
 * Decides which moves happen on each step. Each seed leaves some out and favours others, since a bug that one kind of
 * traffic hides may show in a run without it.
 */
final class Director implements Invariant {
    private static final double[] EMPHASES = {0, 0.3, 1, 1, 2.5};

    private record Cue(Counts.Section section, Move move, double perSecond) {}

    private final Stage stage;
    private final List<Cue> cues = new ArrayList<>();
    private final ArrayDeque<Cue> forNextTick = new ArrayDeque<>();

    Director(Stage stage, Cast cast) {
        this.stage = stage;
        cast.actions.forEach(move -> add(Counts.Section.ACTIONS, move));
        cast.faults.forEach(move -> add(Counts.Section.FAULTS, move));
    }

    void direct(double seconds) {
        for (Cue cue : cues) {
            if (stage.random.nextDouble() >= cue.perSecond * seconds) {
                continue;
            }
            // A game acts both in its tick and, from handlers, between ticks.
            if (cue.section == Counts.Section.ACTIONS && stage.random.nextBoolean()) {
                forNextTick.add(cue);
            } else {
                play(cue);
            }
        }
    }

    void stop() {
        forNextTick.clear();
    }

    @Override
    public void onServerTick() {
        while (!forNextTick.isEmpty()) {
            play(forNextTick.remove());
        }
    }

    private void add(Counts.Section section, Move move) {
        cues.add(new Cue(section, move, move.perSecond() * EMPHASES[stage.random.nextInt(EMPHASES.length)]));
        stage.counts.add(section, move.name(), 0);
    }

    private void play(Cue cue) {
        if (cue.move.attempt().getAsBoolean()) {
            stage.counts.add(cue.section, cue.move.name(), 1);
        }
    }
}
