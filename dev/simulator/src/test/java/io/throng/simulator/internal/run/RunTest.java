package io.throng.simulator.internal.run;

import static org.assertj.core.api.Assertions.assertThat;

import io.throng.simulator.internal.editions.Edition;
import io.throng.simulator.internal.game.Board;
import io.throng.simulator.internal.game.CallKind;
import io.throng.simulator.internal.game.Pawn;
import io.throng.simulator.internal.game.Variable;
import io.throng.simulator.internal.game.Witness;
import io.throng.simulator.internal.stage.Invariant;
import io.throng.simulator.internal.stage.Player;
import io.throng.simulator.internal.stage.Stage;
import io.throng.simulator.internal.truth.Life;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Test;

class RunTest {
    @Test
    void aQuickBatchPassesAndExercisesEverything() {
        var summary = new Summary();
        // Some checks apply to only one seed in ten or so, so the batch goes on until each has had a case.
        for (long seed = 1;
                seed <= 20 || (seed <= 100 && !summary.neverExercised().isEmpty());
                seed++) {
            Outcome outcome = Run.of(seed);
            assertThat(Summary.complaint(outcome)).isEmpty();
            summary.add(outcome);
        }

        assertThat(summary.neverExercised()).isEmpty();
    }

    @Test
    void aSeedGivesTheSameRunDownToEveryDatagram() {
        String first = summaryOf(4);
        String other = summaryOf(5);

        assertThat(summaryOf(4)).isEqualTo(first).contains("Fingerprint");
        assertThat(other).isNotEqualTo(first);
    }

    @Test
    void aWriteThatTheModelNeverSawFailsTheSeedAndSaysHowToRepeatIt() {
        String complaint = complaintAfter((stage, player) -> {
            Variable score = stage.server().gameState(Board.class).variables().get(0);
            score.write(stage.supply, score.blank());
        });

        assertThat(complaint).contains("real-values: ", "Board", "scripts/simulate --seeds 1 --first-seed 1");
    }

    @Test
    void aValueThatNeverArrivesFailsTheSeed() {
        String complaint = complaintAfter((stage, player) -> {
            Life board = stage.lifeOf(stage.server().gameState(Board.class));
            stage.truth.record(board, board.actor().variables().get(0), -1);
        });

        assertThat(complaint).contains("convergence: ", "not -1");
    }

    @Test
    void anActorThatVanishesFailsTheSeed() {
        String complaint = complaintAfter((stage, player) ->
                stage.server().destroy(stage.server().actors(Pawn.class).get(0)));

        assertThat(complaint).contains("roster: ");
    }

    @Test
    void aCallThatIsLostFailsTheSeed() {
        String complaint = complaintAfter((stage, player) -> {
            Life pawn = stage.lifeOf(player.client().own(Pawn.class).orElseThrow());
            stage.checks.all.onSend(stage.truth.call(CallKind.CLIENT, Witness.SERVER, pawn, "never sent", null));
        });

        assertThat(complaint).contains("call-order: ", "never ran");
    }

    @Test
    void aConnectionThatEndsWithoutACauseFailsTheSeed() {
        assertThat(complaintAfter((stage, player) -> player.client().close()))
                .contains("connections: ", "without a cause");
    }

    @Test
    void aValueThatArrivesFromAHiddenActorFailsTheSeed() {
        String complaint = complaintAfter((stage, player) -> {
            Life board = stage.lifeOf(stage.server().gameState(Board.class));
            Variable score = board.actor().variables().get(0);
            Object secret = score.write(stage.supply, score.blank());
            stage.truth.hide(board);
            stage.truth.record(board, score, secret);
            stage.truth.record(board, score, -1);
            stage.truth.show(board);
        });
        assertThat(complaint).contains("secrecy: ", "Board", "hidden from it");
    }

    @Test
    void anIncompatibleClientThatReachesAdmitFailsTheSeed() {
        String complaint = complaintAfter((stage, player) -> stage.checks.all.onAdmit(
                stage.connect("0", Edition.INCOMPATIBLE).number, Edition.INCOMPATIBLE.version()));
        assertThat(complaint).contains("patches: ");
    }

    @Test
    void aRefusalOfATravelThatWasNeverOrderedFailsTheSeed() {
        String complaint = complaintAfter(
                (stage, player) -> stage.server().travel(player.openConnection().orElseThrow(), "not a token"));
        assertThat(complaint).contains("travel: ", "not on its way");
    }

    private static String summaryOf(long seed) {
        var summary = new Summary();
        summary.add(Run.of(seed));
        return summary.text();
    }

    /** Does something behind the model's back, once the game is at rest and its last player has joined. */
    private static String complaintAfter(BiConsumer<Stage, Player> meddling) {
        return Summary.complaint(Run.of(
                1,
                stage -> stage.checks.add(new Invariant() {
                    private boolean isDone;

                    @Override
                    public void afterStep() {
                        Player last = stage.player(stage.players.size());
                        if (!isDone
                                && stage.simulation.nowNs() > (stage.setup.seconds() + 0.1) * 1e9
                                && last.isPlaying()) {
                            isDone = true;
                            meddling.accept(stage, last);
                        }
                    }
                })));
    }
}
