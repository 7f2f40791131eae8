package io.throng.quiz;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import io.throng.client.ThrongClient;
import io.throng.model.Level;
import io.throng.quiz.Outfit.Colour;
import io.throng.quiz.Outfit.Hat;
import io.throng.quiz.Shop.Receipt;
import io.throng.quiz.Show.Leader;
import io.throng.quiz.Show.Question;
import io.throng.testkit.AdminAnswer;
import io.throng.testkit.TestClient;
import io.throng.testkit.TestWorld;
import java.time.Duration;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** One studio, with temporary accounts. Each client has room for one other actor in its foreground, and two in its midground. */
class QuizTest {
    private static final Outfit GOLD_CAP = new Outfit(Hat.CAP, Colour.GOLD);

    private final TestWorld world = TestWorld.of(Quiz::new, Studio.SETTINGS.withPlaces(1, 2));
    private final TestClient ada = world.join("ada");
    private final TestClient bob = world.join("bob");

    /** This deletes the accounts' temporary folder. */
    @AfterEach
    void stop() {
        world.stop();
    }

    @Test
    void everyoneSeesTheQuestionAndTheVotesButNotYetTheAnswer() {
        Studio.stand(ada, "B");
        world.run(Duration.ofSeconds(1));

        Show show = bob.world().gameState(Show.class);
        assertThat(show.board.get().question())
                .isEqualTo(new Question("Which planet is the largest?", List.of("Mars", "Jupiter", "Venus", "Saturn")));
        assertThat(show.board.get().rightAnswer()).isEmpty();
        assertThat(show.votes.toMap())
                .containsOnly(entry("Mars", 0), entry("Jupiter", 1), entry("Venus", 0), entry("Saturn", 0));
    }

    @Test
    void rightAnswersWinCoinsAndClimbTheLeaderboard() {
        ada.link().loss(0.1);
        Studio.win(world, ada, bob);
        Studio.win(world, bob);
        world.run(Duration.ofSeconds(3));

        assertThat(ada.own(Contestant.class).coins.get()).isEqualTo(10);
        assertThat(bob.own(Contestant.class).coins.get()).isEqualTo(20);
        assertThat(ada.world().gameState(Show.class).leaders)
                .containsExactly(new Leader("bob", 2), new Leader("ada", 1));
        assertThat(world.metric("answers", "right")).isEqualTo(3);
        assertThat(world.metric("answers", "wrong")).isEqualTo(1);
    }

    @Test
    void aPlayerWhoIsOutIsHiddenAndWinsNothingUntilTheNextRound() {
        Contestant bobs = bob.own(Contestant.class);
        Studio.win(world, ada);
        assertThat(bobs.isOut.get()).isTrue();
        assertThat(ada.world().find(bobs.id())).isEmpty();

        Studio.win(world, ada, bob);
        Studio.win(world, ada, bob);
        assertThat(bobs.coins.get()).isZero();

        Studio.win(world, ada, bob);
        assertThat(bobs.coins.get()).isEqualTo(10);
        assertThat(ada.replicaOf(bobs).name.get()).isEqualTo("bob");
    }

    @Test
    void joiningAgainDoesNotGetAPlayerBackIntoTheRound() {
        Studio.win(world, ada);
        TestClient bobAgain = world.join("bob");
        Studio.win(world, ada, bobAgain);

        assertThat(bobAgain.own(Contestant.class).coins.get()).isZero();
    }

    @Test
    void theShopSellsOnlyWhatAPlayerCanPayFor() {
        Studio.win(world, ada, bob);
        world.delayOffloads(Duration.ofMillis(200));
        Contestant adas = ada.own(Contestant.class);
        var first = adas.shop.buy.ask(GOLD_CAP);
        var second = adas.shop.buy.ask(new Outfit(Hat.CAP, Colour.PINK));
        world.run(Duration.ofSeconds(2));

        assertThat(first).isCompletedWithValue(new Receipt(true, 10));
        assertThat(second).isCompletedWithValue(new Receipt(false, 10));
        assertThat(adas.coins.get()).isZero();
        assertThat(bob.replicaOf(adas).outfit.get()).isEqualTo(GOLD_CAP);
    }

    @Test
    void aDistantPlayerHasANameButOnlyANearOneIsHeard() {
        List<TestClient> near = List.of(bob, world.join("cy"), world.join("di"), world.join("ed"));
        TestClient far = world.join("a name of 32 bytes ends at an \uD83C\uDFA9 or before it");
        for (int i = 0; i < near.size(); i++) {
            near.get(i).onServer(Contestant.class).movement.teleport(1 + 2 * i, 0, 0);
        }
        far.onServer(Contestant.class).movement.teleport(Contestant.EARSHOT_METRES + 5, 0, 0);
        world.run(Duration.ofSeconds(3));
        Contestant eds = ada.replicaOf(near.get(3).own(Contestant.class));
        Contestant fars = ada.replicaOf(far.own(Contestant.class));

        near.get(3).own(Contestant.class).cheer.call(new Contestant.Cheer());
        far.own(Contestant.class).cheer.call(new Contestant.Cheer());
        world.run(Duration.ofMillis(500));

        assertThat(List.of(eds.level(), fars.level())).containsOnly(Level.BACKGROUND);
        assertThat(fars.name.get()).isEqualTo("a name of 32 bytes ends at an ");
        assertThat(eds.cheersHeard).isOne();
        assertThat(fars.cheersHeard).isZero();
    }

    @Test
    void mascotsLeaveTheForegroundToPeople() {
        ada.onServer(Contestant.class).movement.teleport(Mascot.PARADE_METRES, 0, 0);
        world.run(Duration.ofSeconds(3));

        assertThat(ada.replicaOf(bob.own(Contestant.class)).level()).isEqualTo(Level.FOREGROUND);
        assertThat(ada.world().actors(Mascot.class))
                .hasSize(Mascot.COUNT)
                .noneMatch(mascot -> mascot.level() == Level.FOREGROUND);
    }

    @Test
    void nobodyCanJumpToAnAnswer() {
        world.run(Duration.ofSeconds(2));
        ada.own(Contestant.class).movement.moveTo(15, 15, 0);
        world.settle();

        assertThat(ada.own(Contestant.class).movement.x()).isZero();
    }

    @Test
    void aSpectatorWatchesWithoutAContestant() {
        TestClient eve = world.connect("eve", Quiz.SPECTATOR, new Quiz());
        world.runUntil("eve watches", () -> eve.client().state() == ThrongClient.State.PLAYING);
        Studio.win(world, ada, bob);

        assertThat(eve.world().actors(Contestant.class))
                .extracting(contestant -> contestant.name.get())
                .containsExactlyInAnyOrder("ada", "bob");
        assertThat(eve.world().gameState(Show.class).board.get().rightAnswer()).contains("Jupiter");
    }

    @Test
    void anOperatorChoosesTheNextQuestion() {
        String card = "{\"text\": \"Tea?\", \"answers\": [\"Yes\", \"No\"], \"right\": \"%s\"}";
        AdminAnswer refused = world.adminPost("next-question", card.formatted("Coffee"));
        assertThat(refused.status()).isEqualTo(400);
        assertThat(refused.body()).contains("one of the answers");

        assertThat(world.adminPost("next-question", card.formatted("Yes")).status())
                .isEqualTo(200);
        world.run(Duration.ofSeconds(9));
        assertThat(ada.world().gameState(Show.class).board.get().question())
                .isEqualTo(new Question("Tea?", List.of("Yes", "No")));
    }

    @Test
    void aBotWalksToAnswersAndWins() {
        var bot = new QuizBot();
        var random = new SplittableRandom(1);
        for (int tick = 0; tick < 30 * 30; tick++) {
            bot.tick(ada.client(), random, 1 / 30.0);
            world.tick();
        }

        assertThat(world.metric("answers", "right")).isGreaterThanOrEqualTo(2);
    }
}
