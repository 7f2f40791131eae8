package io.throng.quiz;

import static java.util.stream.Collectors.toMap;

import io.throng.model.CounterMetric;
import io.throng.model.ServerWorld;
import io.throng.quiz.Show.Board;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Runs the studio's rounds. Whoever is not on the right answer when a question closes is out until the next round. */
final class Quizmaster {
    static final int QUESTIONS_PER_ROUND = 3;
    static final int PRIZE = 10;

    private final ServerWorld world;
    private final Accounts accounts;
    private final Show show;
    private final Duration questionTime;
    private final CounterMetric answers;

    /** This holds players' ids, so that joining again does not get a player back into the round. */
    private final Set<String> out = new HashSet<>();

    private @Nullable Card requested;
    private int asked;
    private int leftInRound;

    Quizmaster(ServerWorld world, Accounts accounts) {
        this.world = world;
        this.accounts = accounts;
        show = world.gameState(Show.class);
        questionTime = world.settings(Settings.class).questionTime();
        answers = world.counter("answers", "Answers given by contestants who were still in.", "result");
    }

    void start() {
        world.adminPost("next-question", request -> {
            requested = request.read(Card.class);
            request.answer(Map.of("next", requested.text()));
        });
        world.every(Duration.ofMillis(500), this::countVotes);
        ask();
    }

    private void ask() {
        if (leftInRound == 0) {
            leftInRound = QUESTIONS_PER_ROUND;
            out.clear();
            world.actors(Contestant.class).forEach(contestant -> contestant.setOut(false));
        }
        Card card = requested != null ? requested : Card.DECK.get(asked++ % Card.DECK.size());
        requested = null;
        show.board.set(new Board(card.question(), world.time() + questionTime.toMillis() / 1000.0, Optional.empty()));
        countVotes();
        world.after(questionTime, () -> close(card));
    }

    private void close(Card card) {
        world.after(questionTime.dividedBy(3), this::ask);
        countVotes();
        show.board.set(new Board(card.question(), world.time(), Optional.of(card.right())));

        List<Contestant> winners = standingOn(card.right());
        Set<Contestant> stayIn = Set.copyOf(winners);
        for (Contestant contestant : world.actors(Contestant.class)) {
            boolean isRight = stayIn.contains(contestant);
            if (isRight || out.add(contestant.playerId())) {
                answers.increment(isRight ? "right" : "wrong");
            }
            contestant.setOut(!isRight);
        }
        leftInRound = winners.isEmpty() ? 0 : leftInRound - 1;
        reward(winners);
    }

    private void reward(List<Contestant> winners) {
        List<String> ids = winners.stream().map(Contestant::playerId).toList();
        world.offload(
                Accounts.QUEUE,
                () -> accounts.reward(ids, PRIZE),
                unused -> winners.stream()
                        .filter(Contestant::isAlive)
                        .forEach(each -> each.coins.set(Math.min(Contestant.MAX_COINS, each.coins.get() + PRIZE))),
                Accounts::logFailure);
    }

    private void countVotes() {
        Board board = show.board.get();
        if (board.rightAnswer().isEmpty()) {
            show.votes.setAll(board.question().answers().stream()
                    .collect(
                            toMap(answer -> answer, answer -> standingOn(answer).size())));
        }
    }

    private List<Contestant> standingOn(String answer) {
        int index = show.board.get().question().answers().indexOf(answer);
        return Zone.named(world, Zone.ANSWERS.get(index)).occupants().stream()
                .filter(contestant -> !out.contains(contestant.playerId()))
                .toList();
    }
}
