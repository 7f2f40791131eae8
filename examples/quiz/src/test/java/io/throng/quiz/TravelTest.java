package io.throng.quiz;

import static org.assertj.core.api.Assertions.assertThat;

import io.throng.client.ThrongClient;
import io.throng.model.GameMode;
import io.throng.model.WorldSettings;
import io.throng.quiz.Outfit.Colour;
import io.throng.quiz.Outfit.Hat;
import io.throng.testkit.TestClient;
import io.throng.testkit.TestWorld;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A lobby and a studio that share a database. */
class TravelTest {
    private static final Outfit PINK_CAP = new Outfit(Hat.CAP, Colour.PINK);

    @TempDir
    Path folder;

    private TestWorld lobby;
    private TestWorld studio;

    @AfterEach
    void stop() {
        studio.stop();
        lobby.stop();
    }

    @Test
    void coinsWonInTheStudioBuyAHatInTheLobbyWhichOutlastsARestart() {
        start(Studio.SETTINGS);
        TestClient ada = lobby.join("ada");

        goThroughTheDoor(ada, "studio");
        Studio.win(studio, ada);
        goThroughTheDoor(ada, "lobby");
        assertThat(ada.own(Contestant.class).coins.get()).isEqualTo(10);
        assertThat(studio.server().connections()).isEmpty();

        ada.own(Contestant.class).shop.buy.call(PINK_CAP);
        lobby.settle();
        stop();
        start(Studio.SETTINGS);
        Contestant again = studio.join("ada").own(Contestant.class);
        assertThat(again.outfit.get()).isEqualTo(PINK_CAP);
        assertThat(again.coins.get()).isZero();
    }

    @Test
    void aPlayerWhoFindsTheStudioFullStaysAndCanTryAgain() {
        start(Studio.SETTINGS.withMaxPlayers(1));
        TestClient bob = studio.join("bob");
        TestClient ada = lobby.join("ada");
        Contestant adas = ada.own(Contestant.class);

        Studio.stand(ada, "door");
        lobby.runUntil("ada is turned back", () -> adas.lastNotice.startsWith("The door is shut"));
        lobby.settle();
        assertThat(adas.movement.y()).isZero();

        bob.client().close();
        lobby.run(Duration.ofSeconds(1));
        goThroughTheDoor(ada, "studio");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 2, 4, 6, 8, 10, 12, 16})
    void aPlayerGetsThroughTheDoorWithANewHatThoughTheEngineCrashes(int ticks) {
        start(Studio.SETTINGS);
        TestClient ada = studio.join("ada");
        Studio.win(studio, ada);
        studio.addStandby();
        studio.delayOffloads(Duration.ofMillis(100));

        ada.own(Contestant.class).shop.buy.call(PINK_CAP);
        Studio.stand(ada, "door");
        studio.run(Duration.ofMillis(70 + 33L * ticks));
        studio.crashEngine();
        lobby.runUntil(
                "ada is in the lobby",
                () -> ada.client().state() == ThrongClient.State.PLAYING
                        && ada.world().sublevels().contains("lobby"));
        lobby.settle();

        assertThat(ada.own(Contestant.class).outfit.get()).isEqualTo(PINK_CAP);
        assertThat(ada.own(Contestant.class).coins.get()).isZero();
        assertThat(studio.server().connections()).isEmpty();
    }

    private void start(WorldSettings studioSettings) {
        String database = folder.resolve("accounts").toString();
        lobby = TestWorld.of(
                quizWithDoorTo(() -> studio),
                WorldSettings.STANDARD.withGameSetting("map", "lobby").withGameSetting("database", database));
        studio = lobby.neighbour(quizWithDoorTo(() -> lobby), studioSettings.withGameSetting("database", database));
    }

    private static Supplier<GameMode> quizWithDoorTo(Supplier<TestWorld> other) {
        return () -> new Quiz(settings -> Optional.of((id, data) -> other.get().token(id, data)));
    }

    private void goThroughTheDoor(TestClient player, String map) {
        Studio.stand(player, "door");
        lobby.runUntil(
                "the player is in the " + map,
                () -> player.client().state() == ThrongClient.State.PLAYING
                        && player.world().sublevels().contains(map));
        lobby.run(Duration.ofMillis(500));
    }
}
