package io.throng.system;

import static org.assertj.core.api.Assertions.assertThat;

import io.throng.engine.internal.core.EngineSettings;
import io.throng.engine.internal.counters.EngineCounter;
import io.throng.model.ActorTypes;
import io.throng.model.GameMode;
import io.throng.model.Level;
import io.throng.model.MorpheusActor;
import io.throng.model.Movement;
import io.throng.model.MulticastRpc;
import io.throng.model.internal.settings.TransferSettings;
import io.throng.model.internal.settings.WorldLimits;
import io.throng.testkit.internal.sim.SimClient;
import io.throng.testkit.internal.sim.Simulation;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BoostTest implements GameMode {
    static final class Singer extends MorpheusActor {
        final Movement movement = movement();
        final List<String> heard = new ArrayList<>();
        final MulticastRpc<String> sing = multicastRpc("sing", String.class, heard::add);
        final MulticastRpc<String> flash =
                multicastRpc("flash", String.class, heard::add).unreliable().toMidground();
    }

    private final Simulation world = new Simulation(
            this,
            new EngineSettings(
                    TestGame.small(500), TransferSettings.DEFAULT, 8192, null, new WorldLimits("default", 10, 10, 2)),
            1);
    private final List<Singer> row = IntStream.rangeClosed(1, 20)
            .mapToObj(i -> world.server().spawn(Singer.class, singer -> singer.movement.moveTo(10 * i, 0, 0)))
            .toList();
    private final SimClient ada = world.join("ada");

    @Override
    public void declare(ActorTypes types) {
        types.add(Singer.class, Singer::new);
    }

    @Test
    void aPerformerIsInEveryonesForegroundWithoutTakingAPlace() {
        assertThat(row.get(19).boost()).isTrue();
        row.get(0).boost();
        row.get(19).sing.call("la");
        world.settle();
        SimClient late = world.join("late", world.addGateway());

        assertThat(foreground(ada)).containsExactly(0, 1, 2, 3, 19);
        assertThat(foreground(late)).containsExactly(0, 1, 2, 3, 19);
        assertThat(ada.replicaOf(row.get(19)).heard).containsExactly("la");

        row.get(19).unboost();
        row.get(0).unboost();
        world.settle();
        assertThat(foreground(ada)).containsExactly(0, 1, 2);
    }

    @Test
    void aBoostPastTheCapChangesNothingUntilThereIsRoom() {
        row.get(17).boost();
        row.get(18).boost();

        assertThat(row.get(19).boost()).isFalse();
        assertThat(row.get(19).isBoosted()).isFalse();
        assertThat(world.server().parts.counters.get(EngineCounter.BOOSTS_OVER_LIMIT))
                .isOne();

        world.gateway(0).breakLink();
        world.server().destroy(row.get(18));
        assertThat(row.get(19).boost()).isTrue();
        world.settle();
        assertThat(foreground(ada)).containsExactly(0, 1, 2, 17, 19);
    }

    @Test
    void aMidgroundMulticastRunsOnceAtEitherUpperLevelAndNotBelow() {
        world.settle();

        row.forEach(singer -> singer.flash.call("!"));
        world.settle();

        assertThat(row)
                .allSatisfy(
                        singer -> assertThat(ada.replicaOf(singer).heard).hasSize(row.indexOf(singer) < 13 ? 1 : 0));
    }

    private List<Integer> foreground(SimClient client) {
        return IntStream.range(0, row.size())
                .filter(i ->
                        row.get(i).isAlive() && client.replicaOf(row.get(i)).level() == Level.FOREGROUND)
                .boxed()
                .toList();
    }
}
