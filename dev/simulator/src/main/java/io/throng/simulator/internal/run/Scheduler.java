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
final class Scheduler implements Invariant {
    private static final double[] EMPHASES = {0, 0.3, 1, 1, 2.5};

    private record WeightedMove(Counts.Section section, Move move, double perSecond) {}

    private final Stage stage;
    private final List<WeightedMove> moves = new ArrayList<>();
    private final ArrayDeque<WeightedMove> forNextTick = new ArrayDeque<>();

    Scheduler(Stage stage, Families families) {
        this.stage = stage;
        families.actions.forEach(move -> add(Counts.Section.ACTIONS, move));
        families.faults.forEach(move -> add(Counts.Section.FAULTS, move));
    }

    void schedule(double seconds) {
        for (WeightedMove each : moves) {
            if (stage.random.nextDouble() >= each.perSecond * seconds) {
                continue;
            }
            // A game acts both in its tick and, from handlers, between ticks.
            boolean isAction = each.section == Counts.Section.ACTIONS;
            if (isAction && !stage.timeline.canServerAct()) {
                if (!each.move.needsServer()) {
                    play(each);
                }
            } else if (isAction && stage.random.nextBoolean()) {
                forNextTick.add(each);
            } else {
                play(each);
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
        moves.add(new WeightedMove(section, move, move.perSecond() * EMPHASES[stage.random.nextInt(EMPHASES.length)]));
        stage.counts.add(section, move.name(), 0);
    }

    private void play(WeightedMove each) {
        if (each.move.attempt().getAsBoolean()) {
            stage.counts.add(each.section, each.move.name(), 1);
        }
    }
}
