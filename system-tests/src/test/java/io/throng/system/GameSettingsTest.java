package io.throng.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.throng.model.ActorTypes;
import io.throng.model.GameMode;
import io.throng.model.Secret;
import io.throng.model.WorldSettings;
import io.throng.testkit.TestWorld;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class GameSettingsTest {
    private static final WorldSettings STANDARD = WorldSettings.STANDARD;
    private static final Rules DEFAULTS = new Rules(3, Duration.ofSeconds(20), List.of(1), Optional.empty());

    private record Rules(int lives, Duration roundTime, List<Integer> prizes, Optional<Secret> password) {
        Rules {
            if (lives < 1) {
                throw new IllegalArgumentException("give 1 or more");
            }
        }
    }

    private record Game(Record defaults) implements GameMode {
        @Override
        public void declare(ActorTypes types) {}

        @Override
        public Optional<Record> defaultSettings() {
            return Optional.of(defaults);
        }
    }

    @Test
    void aWorldHasTheDefaultsUnlessItIsGivenARecordOrKeys() {
        var own = new Rules(9, Duration.ZERO, List.of(), Optional.of(Secret.of("hunter2")));

        assertThat(start(DEFAULTS, STANDARD).server().settings(Rules.class)).isEqualTo(DEFAULTS);
        TestWorld world = start(
                DEFAULTS,
                STANDARD.withGameSettings(own)
                        .withGameSetting("round-time", "1.5m")
                        .withMaxPlayers(5)
                        .withGameSetting("prizes", "10", "5"));

        assertThat(world.restarted().server().settings(Rules.class))
                .isEqualTo(new Rules(9, Duration.ofSeconds(90), List.of(10, 5), own.password))
                .asString()
                .doesNotContain("hunter2");
    }

    @Test
    void aMistakeStopsTheStartAndNamesOnlyItsKey() {
        Map.of(
                        STANDARD.withGameSetting("live", "1"),
                        "game.live is not a setting; the game has lives, round-time, prizes, password",
                        STANDARD.withGameSetting("lives", "many"),
                        "game.lives has a bad value: 'many' is not a whole number that fits an int",
                        STANDARD.withGameSetting("lives", "1", "2"),
                        "game.lives is given 2 times, but is not a list; give it once",
                        STANDARD.withGameSetting("prizes", "2").withGameSetting("lives", "0"),
                        "the game refuses game.lives: give 1 or more")
                .forEach((settings, problem) -> assertThatThrownBy(() -> start(DEFAULTS, settings))
                        .isInstanceOf(IllegalArgumentException.class)
                        .hasMessage("withGameSetting: " + problem));
    }

    @Test
    void aSettingWithoutADefaultHasToBeGiven() {
        record Login(@Nullable String databaseURL) {}

        assertThatThrownBy(() -> start(new Login(null), STANDARD)).hasMessageContaining("game.database-url is not set");
        assertThat(start(new Login(null), STANDARD.withGameSetting("database-url", "here"))
                        .server()
                        .settings(Login.class))
                .isEqualTo(new Login("here"));
    }

    @Test
    void aRecordThatCannotBeTheGamesSettingsIsRefused() {
        record Nested(Map<String, String> names) {}
        record Clashing(String mode) {}

        assertThatThrownBy(() -> start(new Nested(Map.of()), STANDARD)).hasMessageContaining("Nested.names is a");
        assertThatThrownBy(() -> start(new Clashing(""), STANDARD)).hasMessageContaining("game.mode, which is taken");
        assertThatThrownBy(() -> start(DEFAULTS, STANDARD.withGameSettings(new Clashing(""))))
                .hasMessageContainingAll("Clashing", "it declares a", "Rules");
        assertThatThrownBy(() -> start(DEFAULTS, STANDARD).server().settings(Clashing.class))
                .hasMessageContaining("GameMode.defaultSettings");
    }

    private static TestWorld start(Record defaults, WorldSettings settings) {
        return TestWorld.of(() -> new Game(defaults), settings);
    }
}
