package io.throng.arena;

import static org.assertj.core.api.Assertions.assertThat;

import io.throng.client.Crowd;
import io.throng.model.Level;
import io.throng.model.Vector3;
import io.throng.testkit.TestClient;
import io.throng.testkit.TestWorld;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The arena's concert and battle. */
class EventTest {
    @TempDir
    Path recordings;

    private TestWorld world;

    @BeforeEach
    void start() {
        world = TestWorld.of(() -> new Arena(0, recordings));
    }

    @Test
    void aShotAtWhereARunnerWasShownHitsAndAClaimFromLongAgoDoesNot() {
        TestClient ada = world.join();
        ada.link().loss(0.05).delay(Duration.ofMillis(75), Duration.ZERO);
        Player me = ada.own(Player.class);
        Wanderer runner = world.server().spawn(Wanderer.class, each -> Arena.enrol(each, "npc-0", 1 - me.team.get()));
        world.server()
                .disposableEvery(
                        Duration.ofMillis(1),
                        () -> runner.movement.moveTo(10, 5 * world.server().time() - 20, 0));
        Crowd crowd = ada.client().crowd();
        world.run(Duration.ofSeconds(2));
        Figure shown = ada.replicaOf(runner);

        for (int i = 0; i < 8; i++) {
            Vector3 aim = crowd.pose(shown, ada.world().time()).position();
            assertThat(aim.distanceTo(runner.movement.position()))
                    .as("it has left the line of fire")
                    .isGreaterThan(0.5);
            me.blaster.fire.call(shotAt(shown, aim));
            world.run(Duration.ofMillis(400));
        }
        assertThat(runner.health.get()).isEqualTo(Figure.FULL_HEALTH - 8 * Blaster.DAMAGE);

        Vector3 old = crowd.pose(shown, ada.world().time()).position();
        double then = crowd.shownTime(shown, ada.world().time());
        world.run(Duration.ofMillis(600));
        me.blaster.fire.call(shotAt(shown, old), then);
        me.blaster.fire.call(shotAt(shown, old));
        world.run(Duration.ofSeconds(2));
        assertThat(runner.health.get()).isEqualTo(Figure.FULL_HEALTH - 8 * Blaster.DAMAGE);
    }

    @Test
    void chatReachesOnlyTheTeamOrTheParty() {
        List<TestClient> players =
                Stream.of("ada", "bob", "cy").map(world::join).toList();
        players.subList(0, 2)
                .forEach(player -> player.own(Player.class).chat.joinParty.call("owls"));
        world.settle();
        Player ada = players.get(0).own(Player.class);
        List<List<String>> heard = new ArrayList<>();
        for (TestClient player : players) {
            List<String> lines = new ArrayList<>();
            heard.add(lines);
            player.replicaOf(ada).watch(new Player.Watcher() {
                @Override
                public void onChat(Chat.Line line) {
                    lines.add(line.channel() + " " + line.playerId() + " " + line.text());
                }
            });
        }

        ada.chat.team.call("left flank");
        ada.chat.party.call("hoot");
        world.settle();

        assertThat(heard)
                .containsExactly(
                        List.of("TEAM ada left flank", "PARTY ada hoot"),
                        List.of("PARTY ada hoot"),
                        List.of("TEAM ada left flank"));
        assertThat(players.stream()
                        .map(player -> player.replicaOf(ada).chat.partyName.get()))
                .containsExactly("owls", "owls", "");
    }

    @Test
    void onlyStaffCanExpel() {
        TestClient staff = world.connect("mod", Player.STAFF, new Arena(0, recordings));
        TestClient pest = world.join("pest");
        world.settle();

        pest.own(Player.class)
                .expel
                .call(new Player.Expulsion(Optional.of(pest.replicaOf(staff.own(Player.class))), true, "ha"));
        world.settle();
        staff.own(Player.class)
                .expel
                .call(new Player.Expulsion(Optional.of(staff.replicaOf(pest.own(Player.class))), true, "spam"));
        world.settle();

        assertThat(world.server().bans()).isEqualTo(Map.of("pest", "spam"));
        assertThat(staff.client().disconnect()).isEmpty();
    }

    @Test
    void everyoneHoldsThePerformersAndSeesTheWave() {
        var show = TestWorld.of(() -> new Arena(800, recordings));
        TestClient ada = show.join();

        show.run(Duration.ofSeconds(6));

        List<Wanderer> crowd = ada.world().actors(Wanderer.class);
        assertThat(crowd).allMatch(each -> each.gesture.get() == Show.gesture(1));
        assertThat(crowd.stream().filter(each -> each.level() == Level.FOREGROUND && each.isPerformer.get()))
                .hasSize(Show.PERFORMERS);
        assertThat(crowd.stream().flatMap(each -> each.lastCue().stream())).containsExactly(Show.gesture(1));
    }

    @Test
    void aDistantPlayerHasANameAndADistantWandererHasNone() {
        var field = TestWorld.of(() -> new Arena(800, recordings));
        Player far = field.join("far").own(Player.class);
        far.movement.moveTo(500, 0, 0);
        field.run(Duration.ofSeconds(1));
        TestClient ada = field.join();

        assertThat(ada.replicaOf(far).level()).isEqualTo(Level.BACKGROUND);
        assertThat(ada.replicaOf(far).name.get()).isEqualTo("far");
        assertThat(ada.world().actors(Wanderer.class))
                .allMatch(each -> each.name.isCurrent() == (each.level() == Level.FOREGROUND));
    }

    private static Blaster.Shot shotAt(Figure target, Vector3 aim) {
        return new Blaster.Shot((float) Math.toDegrees(Math.atan2(aim.y(), aim.x())), Optional.of(target));
    }
}
