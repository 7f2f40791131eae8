package io.throng.quiz;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.throng.model.WorldSettings;
import io.throng.quiz.Accounts.Order;
import io.throng.quiz.Outfit.Colour;
import io.throng.quiz.Outfit.Hat;
import io.throng.quiz.Shop.Receipt;
import io.throng.quiz.Show.Leader;
import io.throng.testkit.TestClient;
import io.throng.testkit.TestWorld;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A studio whose engine is replaced in the middle of the show. */
class TakeoverTest {
    private static final Outfit GOLD_CAP = new Outfit(Hat.CAP, Colour.GOLD);

    private final TestWorld world = TestWorld.of(Quiz::new, Studio.SETTINGS);
    private final TestClient ada = world.join("ada");
    private final TestClient bob = world.join("bob");
    private final Contestant adas = ada.own(Contestant.class);

    static Stream<Arguments> swaps() {
        return IntStream.of(0, 1, 2, 3, 4, 5, 6, 8)
                .boxed()
                .flatMap(ticks -> Stream.of(arguments(true, ticks), arguments(false, ticks)));
    }

    @AfterEach
    void stop() {
        Path folder = Path.of(show().databaseFile.get()).getParent();
        world.stop();
        assertThat(folder).doesNotExist();
    }

    @ParameterizedTest(name = "crash: {0}, after {1} ticks")
    @MethodSource("swaps")
    void aPrizeIsPaidOnceAndTheRoundGoesOn(boolean isCrash, int ticks) {
        Studio.stand(ada, "B");
        world.addStandby();
        world.delayOffloads(Duration.ofMillis(70));
        world.runUntil(
                "the question is about to close",
                () -> world.server().time() > Studio.board(world).closesAt() - 0.1);

        swapAfter(ticks, isCrash);
        world.run(Duration.ofSeconds(1));
        assertThat(adas.coins.get()).isEqualTo(10);
        TestClient bobAgain = world.join("bob");
        Studio.win(world, ada, bobAgain);
        world.run(Duration.ofMillis(1500));

        assertThat(Studio.board(world).question())
                .isIn(Card.DECK.get(1).question(), Card.DECK.get(2).question());
        assertThat(adas.coins.get()).isEqualTo(20);
        assertThat(bobAgain.own(Contestant.class).isOut.get()).isTrue();
        assertThat(ada.world().gameState(Show.class).leaders).containsExactly(new Leader("ada", 2));
        assertThat(world.server().actors(Payment.class)).isEmpty();
    }

    @ParameterizedTest(name = "crash: {0}, after {1} ticks")
    @MethodSource("swaps")
    void aSaleIsMadeOnceAndItsBuyerIsTold(boolean isCrash, int ticks) {
        Studio.win(world, ada);
        Studio.win(world, ada);
        world.addStandby();
        world.delayOffloads(Duration.ofMillis(70));

        var receipt = adas.shop.buy.ask(GOLD_CAP);
        swapAfter(ticks, isCrash);
        world.settle();

        assertThat(adas.coins.get()).isEqualTo(10);
        assertThat(adas.outfit.get()).isEqualTo(GOLD_CAP);
        if (isCrash && receipt.isCompletedExceptionally()) {
            assertThat(adas.lastNotice).isEqualTo("It suits you. That was 10 coins.");
        } else {
            assertThat(receipt).isCompletedWithValue(new Receipt(true, 10));
        }
        assertThat(world.join("ada").own(Contestant.class).coins.get())
                .as("the stored coins")
                .isEqualTo(10);
    }

    @Test
    void aSaleThatReachedTheDatabaseBeforeACrashIsNotMadeAgain() throws SQLException, IOException {
        Studio.win(world, ada);
        Studio.win(world, ada);
        world.addStandby();
        world.delayOffloads(Duration.ofSeconds(1));
        adas.shop.buy.call(GOLD_CAP);
        world.run(Duration.ofMillis(200));
        var oldEngines = new Accounts();
        oldEngines.keepIn(Path.of(show().databaseFile.get()));
        Order order = world.server().actors(Payment.class).get(0).order.get();
        assertThat(oldEngines.pay(List.of(order)).get(0).isMade()).isTrue();
        oldEngines.close(false);

        world.crashEngine();
        world.runUntil("ada is told", () -> !adas.lastNotice.isEmpty());

        assertThat(adas.lastNotice).startsWith("It suits you");
        assertThat(adas.coins.get()).isEqualTo(10);
    }

    @Test
    void aPrizeWaitsWhileTheDatabaseIsDownAndReachesAWinnerWhoHasLeft() throws SQLException {
        String url = "jdbc:h2:" + show().databaseFile.get() + ";AUTO_SERVER=TRUE";
        try (var outsider = DriverManager.getConnection(url);
                var sql = outsider.createStatement()) {
            sql.execute("alter table payment add constraint down check (false)");
            Studio.win(world, ada);
            assertThat(adas.coins.get()).isZero();
            ada.client().close();
            world.crashEngine();
            world.handOver();
            sql.execute("alter table payment drop constraint down");
        }
        world.run(Duration.ofSeconds(2));

        assertThat(world.join("ada").own(Contestant.class).coins.get()).isEqualTo(10);
    }

    @Test
    void aPrizeForThousandsOfTheLongestIdsIsPaidAfterACrash() {
        List<String> winners =
                IntStream.range(0, 3000).mapToObj("%0128d"::formatted).toList();
        world.addStandby();
        world.delayOffloads(Duration.ofMillis(500));
        show().ledger.reward(winners, Quizmaster.PRIZE);
        world.run(Duration.ofMillis(200));

        world.crashEngine();

        assertThat(world.join(winners.get(2999)).own(Contestant.class).coins.get())
                .isEqualTo(10);
        assertThat(ada.world().actors(Payment.class)).isEmpty();
    }

    @Test
    void aCleanStopFinishesThePaymentsThatAreWaiting(@TempDir Path folder) {
        WorldSettings settings = Studio.SETTINGS.withGameSetting(
                "database", folder.resolve("accounts").toString());
        TestWorld first = TestWorld.of(Quiz::new, settings);
        first.delayOffloads(Duration.ofMillis(200));
        Ledger ledger = first.server().gameState(Show.class).ledger;
        ledger.reward(List.of("cy"), 1);
        ledger.reward(List.of("cy"), 2);
        first.stop();

        TestWorld second = TestWorld.of(Quiz::new, settings);
        assertThat(second.join("cy").own(Contestant.class).coins.get()).isEqualTo(3);
        second.stop();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void theOperatorsCardTheRouteTheMetricAndTheParadeCarryOn(boolean isCrash) {
        String card = "{\"text\": \"%s\", \"answers\": [\"Yes\", \"No\"], \"right\": \"Yes\"}";
        world.addStandby();
        world.adminPost("next-question", card.formatted("Tea?"));
        Mascot mascot = world.server().actors(Mascot.class).get(17);

        swapAfter(1, isCrash);
        world.tick();
        assertThat(world.current(mascot).movement.position().distanceTo(mascot.movement.position()))
                .isBetween(0.01, 0.5);
        world.runUntil(
                "the card is asked", () -> Studio.board(world).question().text().equals("Tea?"));
        assertThat(world.metric("answers", "wrong")).isEqualTo(2);
        assertThat(world.adminPost("next-question", card.formatted("Cake?")).status())
                .isEqualTo(200);
        world.runUntil(
                "the next card is asked",
                () -> bob.world()
                        .gameState(Show.class)
                        .board
                        .get()
                        .question()
                        .text()
                        .equals("Cake?"));
    }

    private Show show() {
        return world.server().gameState(Show.class);
    }

    private void swapAfter(int ticks, boolean isCrash) {
        for (int tick = 0; tick < ticks; tick++) {
            world.tick();
        }
        if (isCrash) {
            world.crashEngine();
        } else {
            world.handOver();
        }
    }
}
