package io.throng.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import io.throng.client.Crowd;
import io.throng.model.ActorTypes;
import io.throng.model.GameMode;
import io.throng.model.MorpheusActor;
import io.throng.model.Move;
import io.throng.model.Movement;
import io.throng.model.Timer;
import io.throng.testkit.TestClient;
import io.throng.testkit.TestWorld;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** How an actor that a client moves looks to another client. */
class ClientMovementTest implements GameMode {
    private static final double SPEED = 5;

    final class Hero extends MorpheusActor {
        final Movement movement = movement().clientAuthority().rewindable().vetMove(move -> rule.test(move));
    }

    private Predicate<Move> rule = move -> true;
    private final TestWorld world = TestWorld.of(() -> this);
    private final TestClient walker = world.join();
    private final TestClient viewer = world.join();
    private final Hero own = walker.own(Hero.class);
    private final Hero onServer = walker.onServer(Hero.class);
    private final Hero copy = viewer.replicaOf(own);
    private final Crowd crowd = viewer.client().crowd();

    /** The simulated time for which the walker has walked. */
    private double seconds;

    @Override
    public void declare(ActorTypes types) {
        types.player(Hero.class, Hero::new);
    }

    /** Frames of 52 ms are 19 a second, and frames of 4 ms are 250. */
    @ParameterizedTest
    @CsvSource({"52,0", "52,10", "40,10", "36,10", "32,0", "32,10", "24,10", "16,0", "16,10", "8,10", "4,0", "4,10"})
    void aSteadyWalkIsDrawnSteadyAtAnyFrameRate(int frameMs, int jitterMs) {
        walker.link().delay(Duration.ofMillis(40), Duration.ofMillis(jitterMs));
        walk(6, frameMs);

        Walk drawn = walk(16, frameMs);

        assertThat(drawn.unevenShare()).isLessThanOrEqualTo(0.01);
        assertThat(drawn.errorP99()).isLessThanOrEqualTo(0.03);
    }

    @Test
    void theDelayHoldsSteadyWhileFramesDriftSlowlyAgainstTheTicks() {
        List<Double> lags = new ArrayList<>();
        // Six frames take 100 ms, as three ticks do. Every few seconds one frame is a step longer.
        for (int ms = 0, frame = 0, nextMs = 0; ms < 60_000; ms += 4) {
            if (ms == nextMs) {
                own.movement.moveTo(SPEED * ms / 1000, 0, 0);
                nextMs += (++frame % 6 == 0 ? 20 : 16) + (frame % 360 == 0 ? 4 : 0);
            }
            world.run(Duration.ofMillis(4));
            lags.add(crowd.shownTime(copy, viewer.world().time()) - x() / SPEED);
        }

        List<Double> settled = lags.subList(2000, lags.size());
        assertThat(SPEED * (Collections.max(settled) - Collections.min(settled)))
                .isLessThan(0.04);
    }

    @Test
    void anActorThatIsShownAppearsWhereItIsAndNotWhereItJustWas() {
        walker.link().delay(Duration.ofMillis(40), Duration.ofMillis(30));
        world.server().hide(onServer);
        for (int frame = 0; frame < 200; frame++) {
            own.movement.moveTo(SPEED * 0.016 * frame, 0, 0);
            world.run(Duration.ofMillis(16));
        }

        double shownAt = onServer.movement.x();
        world.server().show(onServer);
        world.runUntil("it is back", () -> viewer.world().find(own.id()).isPresent());

        assertThat(viewer.replicaOf(own).movement.x()).isGreaterThan(shownAt - 0.01);
    }

    @Test
    void aLossyLinkCostsDelayAndNotSmoothness() {
        walker.link().delay(Duration.ofMillis(40), Duration.ofMillis(10)).loss(0.1);
        walk(6, 16);

        assertThat(walk(16, 16).unevenShare()).isLessThan(0.03);
    }

    @ParameterizedTest
    @ValueSource(ints = {4, 8, 16})
    void aGameWithShortFramesSendsTheMoveThatLandsJustBeforeTheTick(int frameMs) {
        walk(6, frameMs);
        List<Double> agesMs = new ArrayList<>();
        Timer sampling = world.server()
                .every(
                        Duration.ofMillis(1),
                        () -> agesMs.add(1000 * (own.movement.x() - onServer.movement.x()) / SPEED));

        walk(4, frameMs);
        sampling.cancel();

        // The way to the engine takes two of the simulation's 4 ms steps. Without a deadline a move could be a whole
        // tick older.
        assertThat(Collections.max(agesMs)).isLessThan(frameMs + 13);
    }

    @Test
    void theDelayThatAStallCausedIsGivenUpAgain() {
        walk(6, 16);
        double before = walk(2, 16).lagSeconds();
        walker.link().delay(Duration.ofMillis(80), Duration.ZERO);
        walk(2, 16);
        walker.link().delay(Duration.ZERO, Duration.ZERO);
        walk(8, 16);

        assertThat(walk(2, 16).lagSeconds()).isCloseTo(before, within(0.012));
    }

    @Test
    void aWalkerThatStopsIsNeverDrawnPastWhereItStopped() {
        walker.link().delay(Duration.ofMillis(40), Duration.ofMillis(10));
        walk(4, 16);

        assertThat(path(1)).isSorted().last().satisfies(x -> assertThat(x).isCloseTo(own.movement.x(), within(0.006)));
    }

    @Test
    void aRewoundPoseIsWhereTheViewerDrewIt() {
        walker.link().delay(Duration.ofMillis(40), Duration.ofMillis(10));
        walk(4, 16);

        double shown = crowd.shownTime(copy, viewer.world().time());

        assertThat(onServer.movement.poseAt(shown).position().x()).isCloseTo(x(), within(0.001));
        assertThat(onServer.movement.x()).as("the game reads the newest move").isGreaterThan(x() + 0.1);
    }

    @Test
    void aClientsOwnTeleportIsAJumpUnderLoss() {
        walker.link().loss(0.3);
        viewer.link().loss(0.3);

        for (int jump = 1; jump <= 40; jump++) {
            double to = 2 * jump;
            own.movement.teleport(to, 0, 0);
            assertThat(path(1.5)).isSubsetOf(to - 2, to).endsWith(to);
        }
    }

    @Test
    void theGameIsToldWhichMovesAreTeleportsAndCanRefuseThem() {
        List<Move> moves = new ArrayList<>();
        rule = move -> moves.add(move) && move.metres() <= (move.isTeleport() ? 10 : 1);

        own.movement.teleport(8, 0, 0);
        world.settle();
        own.movement.teleport(30, 0, 0);
        world.settle();
        assertThat(own.movement.x()).isEqualTo(8);
        own.movement.moveTo(12, 0, 0);
        world.settle();
        own.movement.moveTo(8.5, 0, 0);
        world.settle();

        assertThat(moves.stream().distinct())
                .extracting(Move::isTeleport, Move::metres)
                .containsExactly(tuple(true, 8.0), tuple(true, 22.0), tuple(false, 4.0), tuple(false, 0.5));
        assertThat(x()).isEqualTo(8.5);
        assertThat(List.of(own.movement.teleports(), copy.movement.teleports())).containsExactly(1, 1);
    }

    @Test
    void anActorThatIsDestroyedMidWalkIsLastSeenAtItsLastMove() {
        walker.link().delay(Duration.ofMillis(40), Duration.ofMillis(10));
        walk(2, 16);

        double last = onServer.movement.x();
        world.server().destroy(onServer);
        world.settle();

        assertThat(copy.movement.x()).isCloseTo(last, within(0.001));
    }

    /** Where the viewer drew the walker, every 16 ms, and the times that it showed. */
    private record Walk(List<Double> drawn, List<Double> behindMetres) {
        /** The share of frames drawn at under half, or over one and a half times, the true speed. */
        double unevenShare() {
            return IntStream.range(1, drawn.size())
                            .filter(i -> Math.abs((drawn.get(i) - drawn.get(i - 1)) / 0.016 - SPEED) > SPEED / 2)
                            .count()
                    / (drawn.size() - 1.0);
        }

        /** How long before the shown time the walker was where it was drawn. This is the time that its moves take to reach a tick. */
        double lagSeconds() {
            return behindMetres.stream().sorted().toList().get(behindMetres.size() / 2) / SPEED;
        }

        double errorP99() {
            double usual = lagSeconds() * SPEED;
            return behindMetres.stream()
                    .map(metres -> Math.abs(metres - usual))
                    .sorted()
                    .toList()
                    .get(behindMetres.size() * 99 / 100);
        }
    }

    private Walk walk(int forSeconds, int frameMs) {
        var walk = new Walk(new ArrayList<>(), new ArrayList<>());
        for (int ms = 0; ms < 1000 * forSeconds || ms % frameMs != 0; ms += 4) {
            if (ms % frameMs == 0) {
                own.movement.moveTo(SPEED * seconds, 0, 0);
            }
            world.run(Duration.ofMillis(4));
            seconds += 0.004;
            if (ms % 16 == 0) {
                walk.drawn.add(x());
                walk.behindMetres.add(
                        SPEED * crowd.shownTime(copy, viewer.world().time()) - x());
            }
        }
        return walk;
    }

    private List<Double> path(double forSeconds) {
        List<Double> path = new ArrayList<>();
        for (int frame = 0; frame < forSeconds * 125; frame++) {
            world.run(Duration.ofMillis(8));
            path.add(Math.rint(x() * 1000) / 1000);
        }
        return path;
    }

    private double x() {
        return crowd.pose(copy, viewer.world().time()).position().x();
    }
}
