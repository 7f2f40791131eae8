package io.throng.quiz;

import static org.assertj.core.api.Assertions.assertThat;

import io.throng.client.ThrongClient;
import io.throng.model.DisconnectReason;
import io.throng.quiz.Outfit.Colour;
import io.throng.quiz.Outfit.Hat;
import io.throng.testkit.TestClient;
import io.throng.testkit.TestWorld;
import java.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A version 1 client on a version 2 server. */
class PatchTest {
    private final TestWorld world = TestWorld.of(Quiz::new, Studio.SETTINGS);
    private final TestClient old = world.connect("old", "", new Version1());

    @BeforeEach
    void join() {
        world.runUntil("the old client plays", () -> old.client().state() == ThrongClient.State.PLAYING);
    }

    /** This deletes the accounts' temporary folder. */
    @AfterEach
    void stop() {
        world.stop();
    }

    @Test
    void itWalksToAnAnswerWinsAndBuysAHat() {
        Version1.Contestant me = old.own(Version1.Contestant.class);
        Version1.Show show = old.world().gameState(Version1.Show.class);
        assertThat(show.board.get().question().answers()).element(1).isEqualTo("Jupiter");

        for (int step = 1; step <= 50; step++) {
            world.tick();
            me.movement.moveTo(0.1 * step, 0.1 * step, 0);
        }
        world.runUntil("it is on the leaderboard", () -> show.leaders.size() > 0);
        assertThat(show.leaders).containsExactly(new Version1.Leader("old", 1));
        assertThat(me.coins.get()).isEqualTo(10);

        var receipt = me.shop.buy.ask(new Version1.Outfit(Version1.Hat.CAP));
        world.settle();
        assertThat(receipt).isCompletedWithValue(new Version1.Receipt(true));
        assertThat(me.outfit.get().hat()).isEqualTo(Version1.Hat.CAP);
        assertThat(old.onServer(Contestant.class).outfit.get()).isEqualTo(new Outfit(Hat.CAP, Colour.WHITE));
    }

    @Test
    void aNewHatLooksLikeNoHatAndIsNotInItsShop() {
        Contestant ada = world.join("ada").onServer(Contestant.class);
        ada.outfit.set(new Outfit(Hat.TOP_HAT, Colour.GOLD));
        world.settle();
        assertThat(seenByOld(ada).outfit.get().hat()).isEqualTo(Version1.Hat.TOP_HAT);

        ada.outfit.set(new Outfit(Hat.CROWN, Colour.GOLD));
        world.settle();
        assertThat(seenByOld(ada).outfit.get().hat()).isEqualTo(Version1.Hat.NONE);
        var prices = old.world().gameState(Version1.Show.class).prices;
        assertThat(prices.keys()).containsExactly(Version1.Hat.values());
        assertThat(prices.get(Version1.Hat.NONE)).contains(0);
    }

    @Test
    void aValueBeyondItsLimitsIsNotCurrentUntilItFitsAgain() {
        Contestant longNamed = world.join("more-than-twelve-bytes").onServer(Contestant.class);
        Version1.Contestant me = old.own(Version1.Contestant.class);
        old.onServer(Contestant.class).coins.set(1000);
        world.settle();
        assertThat(seenByOld(longNamed).name.isCurrent()).isFalse();
        assertThat(me.coins.isCurrent()).isFalse();
        assertThat(me.coins.get()).isZero();

        old.onServer(Contestant.class).coins.set(999);
        world.settle();
        assertThat(me.coins.isCurrent()).isTrue();
        assertThat(me.coins.get()).isEqualTo(999);
    }

    @Test
    void aLeaderboardThatIsTooLongForItIsNotCurrent() {
        Studio.win(world, old, world.join("ada"), world.join("bob"), world.join("cy"));
        world.run(Duration.ofSeconds(2));

        assertThat(old.world().gameState(Version1.Show.class).leaders.isCurrent())
                .isFalse();
        assertThat(old.own(Version1.Contestant.class).coins.get()).isEqualTo(10);
    }

    @Test
    void anOperatorCanRetireIt() {
        TestWorld strict = TestWorld.of(Quiz::new, Studio.SETTINGS.withGameSetting("retired-versions", "1"));
        ThrongClient refused = strict.connect("old", "", new Version1()).client();
        strict.runUntil("it is refused", () -> refused.disconnect().isPresent());

        assertThat(refused.disconnect().orElseThrow().reason()).isEqualTo(DisconnectReason.REFUSED);
        assertThat(refused.disconnect().orElseThrow().detail()).contains("Please update");
        assertThat(strict.join("ada").connection().clientVersion()).isEqualTo("2");
        strict.stop();
    }

    private Version1.Contestant seenByOld(Contestant contestant) {
        return (Version1.Contestant) old.world().find(contestant.id()).orElseThrow();
    }
}
