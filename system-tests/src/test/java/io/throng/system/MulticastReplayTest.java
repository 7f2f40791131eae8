package io.throng.system;

import static org.assertj.core.api.Assertions.assertThat;

import io.throng.engine.internal.core.EngineSettings;
import io.throng.engine.internal.counters.EngineCounter;
import io.throng.model.ActorTypes;
import io.throng.model.Connection;
import io.throng.model.GameMode;
import io.throng.model.Group;
import io.throng.model.MorpheusActor;
import io.throng.model.MulticastRpc;
import io.throng.testkit.internal.network.Conditions;
import io.throng.testkit.internal.sim.SimClient;
import io.throng.testkit.internal.sim.SimGateway;
import io.throng.testkit.internal.sim.Simulation;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The server's reliable multicasts to everyone and to groups run once and in order, whatever becomes of a gateway. */
class MulticastReplayTest implements GameMode {
    final class Herald extends MorpheusActor {
        final MulticastRpc<String> toAll =
                multicastRpc("toAll", String.class, heard::add).toEveryone();
        final MulticastRpc<String> toTeam =
                multicastRpc("toTeam", String.class, heard::add).toGroup();

        @Override
        protected void beginPlay() {
            clientBegins += world().isServer() ? 0 : 1;
        }
    }

    private int clientBegins;
    private final List<String> heard = new ArrayList<>();
    private final Simulation world = new Simulation(this, new EngineSettings(TestGame.small(500)), 1);
    private final SimClient ada = world.connect(
            List.of(world.gateway(0), world.addGateway()), world.token("ada", "", 2), this, Conditions.PERFECT);
    private final Herald herald = world.server().spawn(Herald.class);

    @Override
    public void declare(ActorTypes types) {
        types.add(Herald.class, Herald::new);
    }

    @ParameterizedTest(name = "by a move: {0}")
    @ValueSource(booleans = {false, true})
    void thoseMadeDuringABreakArriveAfterIt(boolean moves) {
        world.settle();
        Connection player = world.server().connections().get(0);
        Group team = world.server().newGroup("team");
        SimGateway gateway = world.gateway(ada.client().link().gateway());
        herald.toAll.call("before");
        world.run(Duration.ofMillis(100));
        if (moves) {
            gateway.kill();
        } else {
            gateway.setDownlinkBlocked(true);
        }

        herald.toTeam.callTo(team, "not yet a member");
        team.add(player);
        herald.toTeam.callTo(team, "as a member");
        world.run(Duration.ofMillis(100));
        team.remove(player);
        herald.toTeam.callTo(team, "no longer a member");
        Herald passing = world.server().spawn(Herald.class);
        passing.toAll.call("from an actor that came and went");
        world.server().destroy(passing);
        world.run(Duration.ofMillis(100));
        if (!moves) {
            gateway.breakLink();
        }
        world.run(Duration.ofSeconds(3));
        herald.toAll.call("after");
        world.settle();

        assertThat(heard).containsExactly("before", "as a member", "from an actor that came and went", "after");
        assertThat(ada.client().link().moves()).isEqualTo(moves ? 1 : 0);
    }

    @Test
    void aMoveDoesNotBringTheCallsThatAGroupHadEarlierInThatTick() {
        world.settle();
        Connection player = world.server().connections().get(0);
        Group team = world.server().newGroup("team");
        world.gateway(ada.client().link().gateway()).kill();

        world.runUntil("she has moved", () -> {
            team.remove(player);
            herald.toTeam.callTo(team, "behind her back");
            team.add(player);
            return ada.client().link().moves() == 1 && !ada.client().link().isReconnecting();
        });

        assertThat(heard).isEmpty();
    }

    @Test
    void anActorThatIsKeptForAnothersCallsDoesNotComeBackForAClientThatMoves() {
        world.settle();
        SimGateway first = world.gateway(ada.client().link().gateway());
        SimGateway second = world.gateway(1 - ada.client().link().gateway());
        world.join("bob", second);
        second.setDownlinkBlocked(true);
        herald.toAll.call("farewell");
        world.server().destroy(herald);
        world.run(Duration.ofMillis(200));
        clientBegins = 0;

        first.drain();
        world.runUntil("she has moved", () -> world.server().parts.counters.get(EngineCounter.PLAYERS_RESUMED) == 1);
        world.run(Duration.ofMillis(100));
        second.breakLink();
        world.settle();

        assertThat(heard).containsExactly("farewell", "farewell");
        assertThat(clientBegins).isZero();
        assertThat(ada.client().link().isReconnecting()).isFalse();
    }

    @Test
    void thoseThatTheClientHasAcknowledgedAreNotSentAgain() {
        world.settle();
        herald.toAll.call("once");
        world.run(Duration.ofSeconds(3));

        world.gateway(ada.client().link().gateway()).breakLink();
        world.settle();

        assertThat(world.server().parts.counters.get(EngineCounter.MULTICASTS_REPLAYED))
                .isZero();
        assertThat(heard).containsExactly("once");
    }

    @Test
    void aClientThatHasMissedTooManyIsEndedWithThatReason() {
        world.settle();
        world.gateway(ada.client().link().gateway()).kill();

        for (int i = 0; i < 20; i++) {
            herald.toAll.call("a".repeat(60_000));
        }
        world.runUntil("she is told", () -> ada.client().disconnect().isPresent());

        assertThat(ada.client().disconnect().orElseThrow().detail()).contains("missed more multicasts");
    }
}
