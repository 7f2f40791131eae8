package io.throng.arena;

import static org.assertj.core.api.Assertions.assertThat;

import io.throng.engine.internal.core.EngineSettings;
import io.throng.model.internal.settings.Profile;
import io.throng.testkit.internal.sim.SimClient;
import io.throng.testkit.internal.sim.Simulation;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ArenaTest {
    private final Simulation world = new Simulation(new Arena(), new EngineSettings(Profile.STANDARD.settings()), 1);
    private final SimClient alice = world.join("alice");
    private final SimClient bob = world.join("bob");

    @Test
    void fourHitsKnockAnOpponentOutAndScore() {
        alice.own(Player.class).movement.moveTo(50, 0, 0);
        bob.own(Player.class).movement.moveTo(52, 0, 0);
        world.settle();

        IntStream.range(0, 4)
                .forEach(hit ->
                        alice.own(Player.class).hit.call(bob.own(Player.class).id()));
        world.settle();

        assertThat(bob.client().world().actors(Scoreboard.class).get(0).blue.get())
                .isOne();
        assertThat(bob.own(Player.class).movement.x()).isZero();
    }

    @Test
    void aHitFromOutOfReachDoesNothing() {
        bob.own(Player.class).movement.moveTo(4, 0, 0);
        world.settle();

        alice.own(Player.class).hit.call(bob.own(Player.class).id());
        world.settle();

        assertThat(bob.own(Player.class).health.get()).isEqualTo(Figure.FULL_HEALTH);
    }

    @Test
    void thoseNearbySeeAnEmote() {
        List<Player.Emote> seen = new ArrayList<>();
        bob.replicaOf(alice.own(Player.class)).watch(new Player.Watcher() {
            @Override
            public void onEmote(Player.Emote emote) {
                seen.add(emote);
            }
        });

        alice.own(Player.class).emote.call(Player.Emote.BOW);
        world.settle();

        assertThat(seen).containsExactly(Player.Emote.BOW);
    }

    @Test
    void aNameTooLongIsShortened() {
        assertThat(world.join("😀".repeat(20)).own(Player.class).name.get()).isEqualTo("😀".repeat(8));
    }
}
