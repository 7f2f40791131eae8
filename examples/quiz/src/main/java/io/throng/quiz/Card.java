package io.throng.quiz;

import io.throng.quiz.Show.Question;
import java.util.List;
import java.util.Set;

/** A question with its right answer. It is never replicated, so a client cannot read the answer early. */
record Card(String text, List<String> answers, String right) {
    static final List<Card> DECK = List.of(
            new Card("Which planet is the largest?", List.of("Mars", "Jupiter", "Venus", "Saturn"), "Jupiter"),
            new Card("How many bits are in a byte?", List.of("4", "16", "8", "10"), "8"),
            new Card("Which of these is a mammal?", List.of("Whale", "Shark", "Penguin", "Newt"), "Whale"),
            new Card("What is the capital of Canada?", List.of("Toronto", "Calgary", "Quebec", "Ottawa"), "Ottawa"),
            new Card("Does UDP resend a lost datagram?", List.of("Yes", "No"), "No"),
            new Card("Which metal has the symbol Fe?", List.of("Lead", "Tin", "Iron"), "Iron"));

    Card {
        if (answers.size() < 2
                || answers.size() > Zone.ANSWERS.size()
                || Set.copyOf(answers).size() < answers.size()) {
            throw new IllegalArgumentException("give 2 to " + Zone.ANSWERS.size() + " different answers");
        }
        if (!answers.contains(right)) {
            throw new IllegalArgumentException("the right answer has to be one of the answers");
        }
    }

    Question question() {
        return new Question(text, answers);
    }
}
