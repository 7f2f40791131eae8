package io.throng.quiz;

import io.throng.model.Movement;
import io.throng.model.WorldSettings;
import io.throng.quiz.Show.Board;
import io.throng.testkit.TestClient;
import io.throng.testkit.TestWorld;
import java.time.Duration;

/** Plays the studio's questions for a test. */
final class Studio {
    static final WorldSettings SETTINGS = WorldSettings.STANDARD.withGameSetting("question-time", "6s");

    private Studio() {}

    /** Puts these players on the right answer of the open question, or else of the next one, and runs until they are paid. */
    static void win(TestWorld world, TestClient... players) {
        world.runUntil("a question is open", () -> board(world).rightAnswer().isEmpty());
        Card card = Card.DECK.stream()
                .filter(each -> each.question().equals(board(world).question()))
                .findAny()
                .orElseThrow();
        for (TestClient player : players) {
            stand(player, Zone.ANSWERS.get(card.answers().indexOf(card.right())));
        }
        world.runUntil("the question closes", () -> board(world).rightAnswer().isPresent());
        world.run(Duration.ofSeconds(1));
    }

    static void stand(TestClient player, String zone) {
        Contestant contestant = player.onServer(Contestant.class);
        Movement centre = Zone.named(contestant.world(), zone).movement;
        contestant.movement.teleport(centre.x(), centre.y(), 0);
    }

    static Board board(TestWorld world) {
        return world.server().gameState(Show.class).board.get();
    }
}
