package io.throng.quiz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;

import io.throng.model.ArrayProperty;
import io.throng.model.Component;
import io.throng.model.CounterMetric;
import io.throng.model.IntProperty;
import io.throng.model.MapProperty;
import io.throng.model.NamedTimer;
import io.throng.model.Property;
import io.throng.quiz.Show.Board;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/** Runs the studio's rounds. Whoever is not on the right answer when a question closes is out until the next round. */
final class Quizmaster extends Component {
    static final int QUESTIONS_PER_ROUND = 3;
    static final int PRIZE = 10;

    private static final int MAX_REMEMBERED = 25_000;

    private final Show show;
    private final Property<Card> card = recordProperty("card", Card.DECK.get(0)).serverOnly();
    private final ArrayProperty<Card> requested =
            arrayProperty("requested", Card.class, 1).serverOnly();
    private final IntProperty nextInDeck = intProperty("nextInDeck", 0, 1000).serverOnly();
    private final IntProperty leftInRound =
            intProperty("leftInRound", 0, QUESTIONS_PER_ROUND).serverOnly();

    /** The players who are out, so that joining again does not get one back into the round. Their whole ids would not fit. */
    private final MapProperty<Long, Boolean> outByHash =
            mapProperty("outByHash", Long.class, Boolean.class, MAX_REMEMBERED).serverOnly();

    private final NamedTimer asking = namedTimer("asking", this::ask);
    private final NamedTimer closing = namedTimer("closing", this::close);
    private final NamedTimer counting = namedTimer("counting", this::countVotes);

    Quizmaster(Show show) {
        super(show, "quizmaster");
        this.show = show;
    }

    void start() {
        counting.every(Duration.ofMillis(500));
        ask();
    }

    /** Routes and metrics belong to one engine, so each engine adds them. */
    void addRouteAndMetric() {
        var unused = answers();
        show.serverWorld().adminPost("next-question", request -> {
            Card next = request.read(Card.class);
            requested.setAll(List.of(next));
            request.answer(Map.of("next", next.text()));
        });
    }

    void onJoin(Contestant contestant) {
        if (outByHash.containsKey(hashOf(contestant))) {
            contestant.setOut(true);
        }
    }

    private void ask() {
        if (!show.ledger.hasRoom()) {
            asking.after(Duration.ofSeconds(1));
            return;
        }
        if (leftInRound.get() == 0) {
            leftInRound.set(QUESTIONS_PER_ROUND);
            outByHash.clear();
            show.world().actors(Contestant.class).forEach(contestant -> contestant.setOut(false));
        }
        if (requested.size() > 0) {
            card.set(requested.remove(0));
        } else {
            card.set(Card.DECK.get(nextInDeck.get() % Card.DECK.size()));
            nextInDeck.set((nextInDeck.get() + 1) % Card.DECK.size());
        }
        show.board.set(new Board(
                card.get().question(), show.world().time() + questionTime().toMillis() / 1000.0, Optional.empty()));
        countVotes();
        closing.after(questionTime());
    }

    private void close() {
        asking.after(questionTime().dividedBy(3));
        countVotes();
        show.board.set(new Board(
                card.get().question(),
                show.world().time(),
                Optional.of(card.get().right())));

        List<Contestant> winners = standingOn(card.get().right());
        Set<Contestant> stayIn = Set.copyOf(winners);
        CounterMetric answers = answers();
        for (Contestant contestant : show.world().actors(Contestant.class)) {
            if (stayIn.contains(contestant)) {
                answers.increment("right");
            } else if (!contestant.isOut.get()) {
                answers.increment("wrong");
                putOut(contestant);
            }
        }
        leftInRound.set(winners.isEmpty() ? 0 : leftInRound.get() - 1);
        show.ledger.reward(winners.stream().map(Contestant::playerId).toList(), PRIZE);
    }

    private void putOut(Contestant contestant) {
        contestant.setOut(true);
        if (outByHash.size() < MAX_REMEMBERED) {
            outByHash.put(hashOf(contestant), true);
        }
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
        return Zone.named(show.world(), Zone.ANSWERS.get(index)).occupants().stream()
                .filter(contestant -> !contestant.isOut.get())
                .toList();
    }

    private Duration questionTime() {
        return show.serverWorld().settings(Settings.class).questionTime();
    }

    private CounterMetric answers() {
        return show.serverWorld().counter("answers", "Answers given by contestants who were still in.", "result");
    }

    private static long hashOf(Contestant contestant) {
        return UUID.nameUUIDFromBytes(contestant.playerId().getBytes(UTF_8)).getMostSignificantBits();
    }
}
