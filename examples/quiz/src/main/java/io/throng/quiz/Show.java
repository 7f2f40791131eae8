package io.throng.quiz;

import io.throng.model.ArrayProperty;
import io.throng.model.BooleanProperty;
import io.throng.model.MapProperty;
import io.throng.model.MorpheusActor;
import io.throng.model.Property;
import io.throng.quiz.Outfit.Hat;
import java.util.List;
import java.util.Optional;

/** The game state: the studio's big screen, which every client holds in full. */
final class Show extends MorpheusActor {
    static final int LEADERS = 10;

    record Question(String text, List<String> answers) {}

    /**
     * These values are in one record so that they arrive together.
     *
     * @param closesAt in the world's time, so that each client can count down by itself
     * @param rightAnswer empty until the question has closed
     */
    record Board(Question question, double closesAt, Optional<String> rightAnswer) {}

    record Leader(String name, int score) {}

    final Property<Board> board = recordProperty("board", new Board(new Question("", List.of()), 0, Optional.empty()));

    /** How many contestants stand on each answer. */
    final MapProperty<String, Integer> votes = mapProperty("votes", String.class, Integer.class, Zone.ANSWERS.size());

    final MapProperty<Hat, Integer> prices = mapProperty("prices", Hat.class, Integer.class, 64);
    final ArrayProperty<Leader> leaders = arrayProperty("leaders", Leader.class, LEADERS);

    // The rest is only for the server.
    final Property<String> databaseFile = stringProperty("databaseFile", 4096).serverOnly();
    final BooleanProperty isDatabaseTemporary =
            booleanProperty("isDatabaseTemporary").serverOnly();
    final Quizmaster quizmaster = new Quizmaster(this);
    final Ledger ledger;

    Show(Accounts accounts) {
        ledger = new Ledger(this, accounts);
    }
}
