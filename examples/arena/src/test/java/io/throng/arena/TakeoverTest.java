package io.throng.arena;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.throng.model.Connection;
import io.throng.model.Focus;
import io.throng.replay.Bloodstain;
import io.throng.testkit.TestClient;
import io.throng.testkit.TestWorld;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** An arena whose engine is replaced in the middle of play. */
class TakeoverTest {
    @TempDir
    Path recordings;

    private TestWorld world;
    private TestClient alice;
    private TestClient bob;
    private Player her;
    private Player him;

    static Stream<Arguments> swaps() {
        return IntStream.of(0, 1, 2, 3, 4, 5, 6, 7, 9, 12, 20)
                .boxed()
                .flatMap(ticks -> Stream.of(arguments(true, ticks), arguments(false, ticks)));
    }

    @BeforeEach
    void start() {
        world = TestWorld.of(() -> new Arena(40, recordings));
        alice = world.join("alice");
        bob = world.join("bob");
        her = alice.own(Player.class);
        him = bob.own(Player.class);
        world.addStandby();
    }

    @ParameterizedTest(name = "crash: {0}, after {1} ticks")
    @MethodSource("swaps")
    void aFightEndsInOnePointAndOneBloodstain(boolean isCrash, int ticks) {
        List<Optional<Bloodstain>> left = new ArrayList<>();
        him.watch(new Player.Watcher() {
            @Override
            public void onBloodstain(Optional<Bloodstain> stain) {
                left.add(stain);
            }
        });
        her.movement.moveTo(0, 12, 0);
        him.movement.moveTo(2, 12, 0);
        world.settle();
        her.inventory.use.call(new Inventory.Use(her.inventory.items.get(0)));
        swapAfter(ticks, isCrash);
        world.addStandby();

        // The club makes three hits enough.
        IntStream.range(0, 3).forEach(count -> her.hit.call(new Player.Hit(Optional.of(alice.replicaOf(him)))));
        swapAfter(ticks, isCrash);
        world.run(Duration.ofSeconds(2));

        Scoreboard board = bob.world().gameState(Scoreboard.class);
        assertThat(board.knockouts).containsExactly(new Scoreboard.Knockout("alice", "bob"));
        assertThat(him.health.get()).isEqualTo(Figure.FULL_HEALTH);
        assertThat(left)
                .containsExactly(
                        Optional.of(bob.world().actors(Bloodstain.class).get(0)));
        assertThat(world.server().actors(Bloodstain.class)).hasSize(1);
        assertThat(bob.onServer(Player.class).mayLeaveBloodstain.get()).isFalse();
        Focus focus = world.server().focus(bob.connection());
        assertThat(focus.pinned()).containsExactly(alice.onServer(Player.class));
        world.run(Duration.ofSeconds(4));
        assertThat(focus.pinned()).isEmpty();
    }

    @ParameterizedTest(name = "crash: {0}, after {1} ticks")
    @MethodSource("swaps")
    void emotesCountOnceAndANewcomerJoinsTheSameGroups(boolean isCrash, int ticks) {
        List<String> heard = new ArrayList<>();
        Player.Watcher listener = new Player.Watcher() {
            @Override
            public void onChat(Chat.Line line) {
                heard.add(line.text());
            }

            @Override
            public void onPong(Player.Pong pong) {
                heard.add(pong.emotes() + " emotes");
            }
        };
        her.chat.joinParty.call("owls");
        him.chat.joinParty.call("owls");
        her.emote.call(Player.Emote.BOW);
        world.settle();
        bob.replicaOf(her).watch(listener);

        her.emote.call(Player.Emote.WAVE);
        swapAfter(ticks, isCrash);
        Player carol = world.join("carol").own(Player.class);
        carol.chat.joinParty.call("owls");
        world.settle();
        bob.replicaOf(carol).watch(listener);
        carol.chat.party.call("hello");
        world.settle();
        her.watch(listener);
        her.ping.call(1);
        world.settle();

        assertThat(heard).containsExactly("hello", "2 emotes");
        assertThat(world.server().group("team " + her.team.get()).members())
                .extracting(Connection::playerId)
                .containsExactly("alice", "carol");
    }

    @ParameterizedTest(name = "crash: {0}, after {1} ticks")
    @MethodSource("swaps")
    void theCrowdAndTheFerryMoveOnFromWhereTheyWere(boolean isCrash, int ticks) {
        world.run(Duration.ofSeconds(10));
        List<Wanderer> crowd = world.server().actors(Wanderer.class);

        swapAfter(ticks, isCrash);
        world.tick();
        assertThat(crowd).allSatisfy(old -> assertThat(metresSince(old)).isLessThan(0.7));
        world.runUntil("the ferry has sailed half a lap", () -> world.server().time() >= 20);

        assertThat(crowd.stream().filter(old -> metresSince(old) > 1)).hasSizeGreaterThan(30);
        assertThat(world.server()
                        .startupActor("ferry", Ferry.class)
                        .orElseThrow()
                        .movement
                        .x())
                .isCloseTo(-22 - 120 / Math.PI, within(0.05));
    }

    @Test
    void everyTimerKeepsItsTimeThroughASwapEveryFewSeconds() {
        him.movement.moveTo(12, 0, 0);
        List<Integer> drops = new ArrayList<>();
        for (int swap = 0; world.server().time() < 85; swap++) {
            for (int tick = 0; tick < 71; tick++) {
                world.tick();
                int now = world.server().tick();
                if (world.server().sublevels().contains("supply-drop")) {
                    drops.add(now);
                }
                assertThat(bob.onServer(Player.class).gesture.get()).isEqualTo(Show.gesture(now / 150));
            }
            swapAfter(0, swap % 2 == 0);
        }

        // A swap takes a few ticks, which the loop does not look at.
        assertThat(drops.get(0)).isBetween(60 * 30, 60 * 30 + 10);
        assertThat(drops.get(drops.size() - 1)).isBetween(80 * 30 - 10, 80 * 30);
        assertThat(him.inventory.items).as("one medkit for every ten seconds").hasSize(Inventory.SLOTS);
        assertThat(alice.world().actors(Wanderer.class).stream().flatMap(each -> each.lastCue().stream()))
                .hasSize(Show.PERFORMERS);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aDriverDrivesOn(boolean isCrash) {
        Vehicle buggy = alice.world().startupActor("buggy", Vehicle.class).orElseThrow();
        her.movement.moveTo(0, -11, 0);
        world.settle();
        buggy.enter.call(new Vehicle.Signal());
        world.settle();
        buggy.drive.set(new Vehicle.Controls(1, 0));

        swapAfter(30, isCrash);
        world.run(Duration.ofSeconds(3));
        buggy.leave.call(new Vehicle.Signal());
        world.settle();

        // The buggy was at -27 at the swap. After a crash it waits until game time has caught up with its driver's
        // clock.
        assertThat(her.movement.y()).isLessThan(isCrash ? -55 : -65).isCloseTo(buggy.movement.y(), within(0.01));
    }

    private double metresSince(Wanderer old) {
        return world.current(old).movement.position().distanceTo(old.movement.position());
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
