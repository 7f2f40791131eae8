package io.throng.arena;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.throng.model.Vector3;
import io.throng.model.WorldSettings;
import io.throng.replay.Bloodstain;
import io.throng.replay.Ghost;
import io.throng.testkit.TestClient;
import io.throng.testkit.TestWorld;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ArenaTest {
    @TempDir
    static Path recordings;

    private final List<Arena> games = new ArrayList<>();
    private final TestWorld world = TestWorld.of(() -> {
        games.add(new Arena(0, recordings.resolve("side-" + games.size())));
        return games.get(games.size() - 1);
    });
    private final TestClient alice = world.join("alice");
    private final TestClient bob = world.join("bob");
    private final Player her = alice.own(Player.class);
    private final Player him = bob.own(Player.class);

    @Test
    void fourHitsKnockAnOpponentOutAndScore() {
        her.movement.moveTo(50, 0, 0);
        walk(him, 52, 0);

        IntStream.range(0, 4).forEach(count -> hitBob());

        Scoreboard board = bob.world().gameState(Scoreboard.class);
        assertThat(board.blue.get()).isOne();
        assertThat(board.knockouts).containsExactly(new Scoreboard.Knockout("alice", "bob"));
        assertThat(him.movement.x()).isZero();
    }

    @Test
    void theScoreOutlastsARestart() {
        Scoreboard before = world.server().gameState(Scoreboard.class);
        before.red.set(2);
        before.blue.set(3);

        Scoreboard after = world.restarted().join().world().gameState(Scoreboard.class);

        assertThat(List.of(after.red.get(), after.blue.get())).containsExactly(2, 3);
    }

    @Test
    void aCheckpointFromBeforeTeamsWereKeptOpens() {
        Path file = Path.of("src/test/resources/without-teams.checkpoint");
        var upgraded = TestWorld.of(() -> new Arena(0, recordings), WorldSettings.STANDARD.withCheckpoint(file));

        Scoreboard board = upgraded.join().world().gameState(Scoreboard.class);

        assertThat(List.of(board.red.get(), board.blue.get())).containsExactly(0, 1);
    }

    @Test
    void aDefeatedPlayerLeavesABloodstainOfTheirLastTenSeconds() {
        her.movement.moveTo(50, 0, 0);
        walk(him, 52, 0);
        world.run(Duration.ofSeconds(12));
        IntStream.range(0, 4).forEach(count -> hitBob());
        Bloodstain stain = alice.world().actors(Bloodstain.class).get(0);
        assertThat(stain.movement.x()).isEqualTo(52);

        var fromAfar = him.replays.touch(bob.replicaOf(stain));
        var fromNearby = her.replays.touch(stain);
        world.settle();

        assertThat(fromAfar).isCompletedExceptionally();
        assertThat(fromNearby.join().lengthSeconds()).isEqualTo(10);
        Ghost ghost = games.get(1).replays().playbacks().get(0).ghosts().get(0);
        assertThat(ghost.pose().position().x()).isEqualTo(52);
        assertThat(ghost.value("health")).contains(100L);
        world.runUntil("it nears its end", () -> fromNearby.join().seconds() > 9.8);
        assertThat(ghost.value("health")).contains(25L);
    }

    @Test
    void aGhostHoldsNothingOfThePreviousLife() {
        her.movement.moveTo(-50, 0, 0);
        walk(him, -52, 0);
        IntStream.range(0, 4).forEach(count -> hitBob());
        her.movement.moveTo(50, 0, 0);
        walk(him, 52, 0);
        IntStream.range(0, 4).forEach(count -> hitBob());

        var replay = her.replays.touch(alice.world().actors(Bloodstain.class).get(1));
        world.runUntil(
                "it is fetched", () -> !games.get(1).replays().playbacks().isEmpty());

        Ghost ghost = games.get(1).replays().playbacks().get(0).ghosts().get(0);
        List<Double> easts = new ArrayList<>();
        while (replay.join().isAlive()) {
            if (ghost.isVisible()) {
                easts.add(ghost.pose().position().x());
            }
            world.tick();
        }
        assertThat(easts).startsWith(0.0).endsWith(52.0).allMatch(x -> x >= 0);
    }

    @Test
    void playersCannotHurtEachOtherWhileEitherIsInTheRingAtTheStart() {
        for (double side : List.of(1.0, -1.0)) {
            her.movement.moveTo(Player.SAFE_METRES + side, 0, 0);
            walk(him, Player.SAFE_METRES - side, 0);
            hitAndShootBob(side > 0 ? 180 : 0);
            assertThat(him.health.get()).isEqualTo(Figure.FULL_HEALTH);
        }

        her.movement.moveTo(Player.SAFE_METRES + 0.1, 0, 0);
        world.settle();
        hitAndShootBob(0);
        assertThat(him.health.get()).isEqualTo(65);
    }

    @Test
    void theRingProtectsNeitherARiderNorAnyoneInAWorldThatKeepsNoScore() {
        Vehicle buggy = takeBuggy(bob);
        world.server()
                .startupActor("buggy", Vehicle.class)
                .orElseThrow()
                .movement
                .teleport(4, 0, 0);
        walk(her, 6, 0);
        hitBob();
        assertThat(him.health.get()).isEqualTo(75);

        buggy.leave.call(new Vehicle.Signal());
        world.settle();
        hitBob();
        assertThat(him.health.get()).isEqualTo(75);

        world.server().gameState(Scoreboard.class).keepScore(false);
        hitBob();
        assertThat(him.health.get()).isEqualTo(50);
    }

    @Test
    void aPlayerKeepsTheirTeamOverARejoinAHandoverAndARestart() {
        int team = him.team.get();
        for (int visit = 0; visit < 2; visit++) {
            assertThat(world.join("bob").own(Player.class).team.get()).isEqualTo(team);
        }
        world.handOver();
        assertThat(world.join("bob").own(Player.class).team.get()).isEqualTo(team);
        assertThat(world.join("carol").own(Player.class).team.get()).isNotEqualTo(team);

        TestWorld next = world.restarted();

        assertThat(Stream.of("carol", "alice", "bob")
                        .map(name -> next.join(name).own(Player.class).team.get()))
                .containsExactly(1 - team, 1 - team, team);
    }

    @Test
    void theTeamsForgetOnlyThePlayerWhoJoinedLongestAgo() {
        Teams teams = world.server().gameState(Scoreboard.class).teams;
        teams.assign("alice");
        IntStream.range(1, Teams.PLAYERS_REMEMBERED).forEach(number -> teams.assign("guest-" + number));
        // A newcomer would now be put in the team that alice is not in, and the one after that in hers.
        assertThat(teams.assign("alice")).isEqualTo(her.team.get());
        teams.assign("newcomer");

        assertThat(teams.assign("bob")).isEqualTo(her.team.get());
        assertThat(world.restarted().join("alice").own(Player.class).team.get()).isEqualTo(her.team.get());
    }

    @Test
    void aBuggyThatRanDryRefuelsOnceItsDriverGetsOut() {
        Vehicle buggy = takeBuggy(alice);
        buggy.drive.set(new Vehicle.Controls(1, 1));
        world.run(Duration.ofSeconds(125));
        assertThat(buggy.fuel.get()).isZero();
        buggy.leave.call(new Vehicle.Signal());
        world.run(Duration.ofSeconds(11));

        assertThat(takeBuggy(bob).fuel.get()).isOne();
    }

    @ParameterizedTest
    @ValueSource(strings = {"gets out", "is knocked out", "disconnects"})
    void aBuggyGoesHomeHalfAMinuteAfterItsDriver(String ending) {
        Vehicle his = takeBuggy(bob);
        Vehicle buggy = alice.replicaOf(his);
        his.drive.set(new Vehicle.Controls(1, 0.1f));
        world.run(Duration.ofSeconds(3));
        his.drive.set(new Vehicle.Controls(0, 0));
        world.run(Duration.ofSeconds(1));
        walk(her, buggy.movement.x(), buggy.movement.y());

        switch (ending) {
            case "gets out" -> his.leave.call(new Vehicle.Signal());
            case "disconnects" -> bob.client().close();
            default -> IntStream.range(0, 4).forEach(count -> hitBob());
        }
        world.run(Duration.ofSeconds(25));
        assertThat(buggy.movement.y()).isLessThan(-50);
        world.run(Duration.ofSeconds(6));

        assertThat(buggy.movement.position()).isEqualTo(new Vector3(0, -12, 0));
        assertThat(buggy.movement.yaw()).isEqualTo(-90);
        assertThat(takeBuggy(alice).isOwned()).isTrue();
    }

    @Test
    void aBuggyThatIsTakenAgainStaysWhereItIs() {
        Vehicle buggy = takeBuggy(alice);
        buggy.drive.set(new Vehicle.Controls(1, 0));
        world.run(Duration.ofSeconds(3));
        buggy.leave.call(new Vehicle.Signal());
        world.settle();

        takeBuggy(bob);
        world.run(Duration.ofSeconds(35));

        assertThat(buggy.movement.y()).isLessThan(-50);
    }

    @Test
    void aHitFromOutOfReachDoesNothing() {
        her.movement.moveTo(50, 0, 0);
        walk(him, 54, 0);

        hitBob();

        assertThat(him.health.get()).isEqualTo(Figure.FULL_HEALTH);
    }

    @Test
    void aMedkitIsPickedUpSeenOnlyByItsOwnerAndUsedUp() {
        her.movement.moveTo(20, 0, 0);
        walk(him, 22, 0);
        hitBob();
        walk(him, 12, 0);
        assertThat(alice.world()
                        .startupActor("east-medkit", Pickup.class)
                        .orElseThrow()
                        .stocked
                        .get())
                .isFalse();
        assertThat(alice.world().actors(Item.class)).isEmpty();
        assertThat(him.health.get()).isEqualTo(75);

        him.inventory.use.call(new Inventory.Use(him.inventory.items.get(0)));
        world.settle();

        assertThat(him.health.get()).isEqualTo(Figure.FULL_HEALTH);
        assertThat(him.inventory.items).isEmpty();
        assertThat(bob.world().actors(Item.class)).isEmpty();
    }

    @Test
    void aClubDoublesOneHit() {
        him.movement.moveTo(2, 12, 0);
        walk(her, 0, 12);

        her.inventory.use.call(new Inventory.Use(her.inventory.items.get(0)));
        hitBob();
        hitBob();

        assertThat(him.health.get()).isEqualTo(25);
    }

    @Test
    void aPlayerWhoLeavesLeavesNoItemsBehind() {
        walk(him, 12, 0);
        assertThat(world.server().actors(Item.class)).hasSize(1);

        bob.client().close();
        world.settle();

        assertThat(world.server().actors(Item.class)).isEmpty();
    }

    @Test
    void oneDriverAtATimeSteersAndGetsOutWhereTheBuggyIs() {
        Vehicle buggy = alice.world().startupActor("buggy", Vehicle.class).orElseThrow();
        him.movement.moveTo(1, -12, 0);
        walk(her, 0, -11);
        buggy.enter.call(new Vehicle.Signal());
        world.settle();
        bob.replicaOf(buggy).enter.call(new Vehicle.Signal());

        buggy.drive.set(new Vehicle.Controls(1, 0));
        world.run(Duration.ofSeconds(4));
        assertThat(bob.replicaOf(buggy).driver.get()).contains(bob.replicaOf(her));
        assertThat(buggy.fuel.get()).isCloseTo(0.967f, within(0.002f));
        buggy.leave.call(new Vehicle.Signal());
        world.settle();

        assertThat(her.movement.y()).isCloseTo(-72, within(1.0)).isCloseTo(buggy.movement.y(), within(0.01));
        assertThat(buggy.isOwned()).isFalse();
    }

    @Test
    void aPassengerRidesBehindTheDriverAndEachGetsOutAlone() {
        Vehicle buggy = alice.world().startupActor("buggy", Vehicle.class).orElseThrow();
        TestClient carol = world.join("carol");
        carol.own(Player.class).movement.moveTo(-1, -12, 0);
        him.movement.moveTo(1, -12, 0);
        walk(her, 0, -11);
        for (TestClient client : List.of(alice, bob, carol)) {
            client.replicaOf(buggy).enter.call(new Vehicle.Signal());
            world.settle();
        }
        carol.replicaOf(buggy).leave.call(new Vehicle.Signal());
        bob.replicaOf(buggy).drive.set(new Vehicle.Controls(-1, 0));

        buggy.drive.set(new Vehicle.Controls(1, 0));
        world.run(Duration.ofSeconds(2));
        buggy.leave.call(new Vehicle.Signal());
        world.settle();

        assertThat(carol.own(Player.class).movement.isAttached()).isFalse();
        assertThat(buggy.passenger.get()).contains(alice.replicaOf(him));
        assertThat(him.movement.y()).isLessThan(-38).isCloseTo(buggy.movement.y() + 1.1, within(0.01));
        bob.replicaOf(buggy).leave.call(new Vehicle.Signal());
        world.settle();
        assertThat(him.movement.isAttached()).isFalse();
        assertThat(buggy.passenger.get()).isEmpty();
    }

    @Test
    void aPlayerWalksOntoTheFerryIsCarriedAndWalksOffTheOtherSide() {
        Ferry ferry = alice.world().startupActor("ferry", Ferry.class).orElseThrow();
        Runnable carry = () -> ferry.carry(
                her, alice.client().crowd().pose(ferry, alice.world().time()));
        her.movement.moveTo(-20, 0, 0);
        carry.run();

        // That is half a lap, after which the ferry's right side faces west.
        world.run(Duration.ofSeconds(20));
        assertThat(bob.replicaOf(her).movement.x()).isCloseTo(-22 - 120 / Math.PI - 2, within(0.1));
        her.movement.moveTo(her.movement.x() - 1.5, her.movement.y(), 0);
        carry.run();
        Vector3 ashore = her.movement.position();
        world.run(Duration.ofSeconds(2));

        assertThat(bob.replicaOf(her).movement.position().distanceTo(ashore)).isLessThan(0.01);
    }

    @Test
    void theSupplyDropComesAndGoes() {
        world.run(Duration.ofSeconds(61));
        assertThat(alice.world()
                        .startupActor("big-medkit", Pickup.class)
                        .orElseThrow()
                        .scale
                        .get())
                .isEqualTo(new Vector3(2, 2, 2));

        world.run(Duration.ofSeconds(20));

        assertThat(alice.world().sublevels()).isEmpty();
    }

    @Test
    void thoseNearbySeeAnEmote() {
        List<Player.Emote> seen = new ArrayList<>();
        bob.replicaOf(her).watch(new Player.Watcher() {
            @Override
            public void onEmote(Player.Emote emote) {
                seen.add(emote);
            }
        });

        her.emote.call(Player.Emote.BOW);
        world.settle();

        assertThat(seen).containsExactly(Player.Emote.BOW);
    }

    @Test
    void aNameTooLongIsShortenedAndAWanderersIsRefused() {
        assertThat(world.join("😀".repeat(20)).own(Player.class).name.get()).isEqualTo("😀".repeat(8));
        assertThatThrownBy(() -> world.join("npc-1")).hasMessageContaining("REFUSED");
    }

    private void walk(Player player, double x, double y) {
        player.movement.moveTo(x, y, 0);
        world.settle();
    }

    /** Walks a client's player to the buggy and gets in. Returns that client's replica of it. */
    private Vehicle takeBuggy(TestClient client) {
        Vehicle buggy = client.world().startupActor("buggy", Vehicle.class).orElseThrow();
        walk(client.own(Player.class), buggy.movement.x(), buggy.movement.y());
        buggy.enter.call(new Vehicle.Signal());
        world.settle();
        return buggy;
    }

    private void hitAndShootBob(float yaw) {
        world.run(Duration.ofSeconds(1));
        her.blaster.fire.call(new Blaster.Shot(yaw, Optional.of(alice.replicaOf(him))));
        hitBob();
    }

    private void hitBob() {
        her.hit.call(new Player.Hit(Optional.of(alice.replicaOf(him))));
        world.settle();
    }
}
