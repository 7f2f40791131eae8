package io.throng.system;

import static org.assertj.core.api.Assertions.assertThat;

import io.throng.engine.internal.core.EngineSettings;
import io.throng.engine.internal.takeover.RoleStatus;
import io.throng.engine.internal.takeover.TakeoverSettings;
import io.throng.gateway.internal.counters.GatewayCounter;
import io.throng.model.ActorTypes;
import io.throng.model.Disposable;
import io.throng.model.GameMode;
import io.throng.model.Group;
import io.throng.model.MorpheusActor;
import io.throng.model.Movement;
import io.throng.model.MulticastRpc;
import io.throng.testkit.internal.network.Conditions;
import io.throng.testkit.internal.sim.SimClient;
import io.throng.testkit.internal.sim.SimEngine;
import io.throng.testkit.internal.sim.SimGateway;
import io.throng.testkit.internal.sim.Simulation;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Who gets clients' multicasts, and those to a foreground or a radius, after a break or on a slow link. */
class MulticastAudienceTest {
    enum Break {
        MOVE,
        RESYNC,
        TAKEOVER,
        HANDOVER
    }

    /** What one side has heard. */
    static final class Game implements GameMode {
        @Disposable
        final List<String> heard = new ArrayList<>();

        @Disposable
        int spawns;

        @Override
        public void declare(ActorTypes types) {
            types.player(Speaker.class, () -> new Speaker(this));
        }

        @Override
        public boolean canBeTakenOver() {
            return true;
        }
    }

    static final class Speaker extends MorpheusActor {
        final Movement movement = movement();
        final MulticastRpc<String> wave =
                multicastRpc("wave", String.class, this::hear).fromAuthority();
        final MulticastRpc<String> shout =
                multicastRpc("shout", String.class, this::hear).within(60).fromAuthority();
        final MulticastRpc<String> chat =
                multicastRpc("chat", String.class, this::hear).toGroup().fromAuthority();
        final MulticastRpc<String> announce =
                multicastRpc("announce", String.class, this::hear).toEveryone().fromAuthority();

        @Disposable
        private final Game game;

        Speaker(Game game) {
            this.game = game;
        }

        private void hear(String text) {
            game.heard.add(text);
        }

        @Override
        protected void beginPlay() {
            game.spawns++;
        }
    }

    private final Simulation world = new Simulation(new Game(), new EngineSettings(TestGame.small(500)), 1);
    private final List<SimGateway> gateways = List.of(world.gateway(0), world.addGateway());
    private final SimGateway bobsGateway = world.addGateway();
    private final Game adas = new Game();
    private final SimClient ada = world.connect(gateways, world.token("ada", "", 2), adas, Conditions.PERFECT);
    private final SimClient bob = world.connect(bobsGateway, world.token("bob", ""), new Game(), Conditions.PERFECT);

    // Ada and Bob stand at the origin. Her foreground has three places: for Bob, and for the speakers at 10 m and 20 m.
    private final Speaker near = speakerAt(10);
    private final Speaker edge = speakerAt(20);
    private final Speaker beyond = speakerAt(50);
    private final Speaker far = speakerAt(500);

    @ParameterizedTest
    @EnumSource
    void aClientThatStaysWhereItIsGetsEachOfItsCallsOnceAndInOrder(Break kind) {
        world.settle();
        Group team = world.server().newGroup("team");
        world.server().connections().forEach(team::add);
        onServer(bob).chat.addressTo(team);

        during(kind, () -> {
            Speaker bobs = bob.own(Speaker.class);
            bobs.chat.call("chat");
            bobs.wave.call("his wave");
            bobs.shout.call("his shout");
            bobs.announce.call("his news");
            world.run(Duration.ofMillis(200));
            near.wave.call("near wave");
            beyond.wave.call("a wave from the midground");
            beyond.shout.call("shout");
            far.shout.call("a shout from afar");
            far.announce.call("news");
            edge.wave.call("last wave");
        });

        assertThat(adas.heard)
                .containsExactly(
                        "before",
                        "chat",
                        "his wave",
                        "his shout",
                        "his news",
                        "near wave",
                        "shout",
                        "news",
                        "last wave");
        assertThat(ada.client().multicastGaps()).isZero();
    }

    @ParameterizedTest
    @EnumSource
    void anActorThatCameAndWentInTheBreakIsHeardOnlyFromNearby(Break kind) {
        world.settle();

        during(kind, () -> {
            for (int metres : new int[] {5, 40, 400}) {
                Speaker rocket = speakerAt(metres);
                rocket.wave.call(metres + " m: flash");
                rocket.shout.call(metres + " m: bang");
                world.server().destroy(rocket);
            }
        });

        assertThat(adas.heard).containsExactly("before", "5 m: flash", "5 m: bang", "40 m: bang");
    }

    @ParameterizedTest
    @EnumSource(names = {"MOVE", "RESYNC"})
    void aBreakDoesNotBringWhatWasSaidBeforeTheClientCameNear(Break kind) {
        world.settle();
        far.wave.call("old wave");
        far.shout.call("old shout");
        // Bob acknowledges nothing, so the log keeps the calls.
        bob.setBusy(true);
        world.run(Duration.ofMillis(1200));
        far.movement.moveTo(1, 0, 0);
        world.run(Duration.ofMillis(300));

        cut(kind);
        far.wave.call("new wave");
        world.run(Duration.ofMillis(100));
        bob.setBusy(false);
        mend(kind);

        assertThat(adas.heard).containsExactly("new wave");
    }

    @Test
    void anActorThatTheClientSawGoDoesNotComeBackForACallThatWasNotForIt() {
        world.settle();
        beyond.wave.call("a wave from the midground");
        world.server().destroy(beyond);
        world.server().destroy(edge);
        world.run(Duration.ofMillis(200));
        int spawns = adas.spawns;

        cut(Break.MOVE);
        mend(Break.MOVE);

        assertThat(adas.heard).isEmpty();
        assertThat(adas.spawns).isEqualTo(spawns);
    }

    @Test
    void aClientThatWasAwayForMinutesGetsItsChatButNoOldEffectsAndIsTold() {
        world.settle();
        ada.setBusy(true);
        bob.own(Speaker.class).announce.call("old chat");
        world.run(Duration.ofSeconds(1));
        bob.client().close();
        world.run(Duration.ofSeconds(2));
        IntStream.range(0, 60).forEach(unused -> near.wave.call("a".repeat(50_000)));
        world.runUntil("she is suspended", () -> gateway().counters().get(GatewayCounter.SESSIONS_SUSPENDED) == 1);
        world.run(Duration.ofSeconds(62));
        near.wave.call("recent wave");

        ada.setBusy(false);
        world.runUntil("she has caught up", () -> adas.heard.contains("recent wave"));

        assertThat(adas.heard).containsExactly("old chat", "recent wave");
        assertThat(ada.client().multicastGaps()).isOne();
    }

    @Test
    void aFloodDuringABreakCostsTheClientOnlySomeOfTheFlood() {
        SimClient pest = world.connect(bobsGateway, world.token("pest", ""), new Game(), Conditions.PERFECT);
        world.settle();
        gateways.forEach(gateway -> gateway.setPaused(true));

        List<String> lines = chatBesideAFlood(pest, 30);
        gateways.forEach(SimGateway::breakLink);
        gateways.forEach(gateway -> gateway.setPaused(false));
        world.run(Duration.ofSeconds(8));

        assertThat(adas.heard).filteredOn(text -> text.startsWith("line")).isEqualTo(lines);
        assertThat(ada.client().disconnect()).isEmpty();
        assertThat(ada.client().multicastGaps()).isPositive();
    }

    @Test
    void aFloodCostsAClientOnANarrowLinkOnlySomeOfTheFlood() {
        SimClient pest = world.connect(bobsGateway, world.token("pest", ""), new Game(), Conditions.PERFECT);
        world.settle();
        ada.setLinkKbps(48);

        List<String> lines = chatBesideAFlood(pest, 20);
        world.run(Duration.ofSeconds(10));

        assertThat(adas.heard).filteredOn(text -> text.startsWith("line")).isEqualTo(lines);
        assertThat(gateway().counters().get(GatewayCounter.MULTICASTS_SHED)).isPositive();
        assertThat(ada.client().multicastGaps()).isPositive();
        assertThat(bob.client().multicastGaps()).isZero();
    }

    /** Bob says five lines a second, while the pest sends almost as much as the engine will relay. Returns Bob's lines. */
    private List<String> chatBesideAFlood(SimClient pest, int seconds) {
        List<String> lines = new ArrayList<>();
        for (int i = 0; i < 5 * seconds; i++) {
            pest.own(Speaker.class).announce.call("x".repeat(1500));
            lines.add("line " + i);
            bob.own(Speaker.class).announce.call("line " + i);
            world.run(Duration.ofMillis(200));
        }
        return lines;
    }

    /** Makes one call that Ada runs but has yet to acknowledge, and then makes the others while nothing reaches her. */
    private void during(Break kind, Runnable calls) {
        if (kind == Break.TAKEOVER) {
            awaitRole(world.addEngine(new Game(), TakeoverSettings.Start.STANDBY), RoleStatus.Role.STANDBY);
        }
        near.wave.call("before");
        world.runUntil("she has run it", () -> !adas.heard.isEmpty());
        cut(kind);
        calls.run();
        world.run(Duration.ofMillis(200));
        assertThat(adas.heard).containsExactly("before");
        mend(kind);
    }

    private void cut(Break kind) {
        if (kind == Break.MOVE) {
            gateway().kill();
        } else {
            gateway().setDownlinkBlocked(true);
        }
    }

    private void mend(Break kind) {
        SimGateway cutOff = gateway();
        if (kind == Break.TAKEOVER) {
            SimEngine standby = world.engines().get(1);
            world.killEngine();
            awaitRole(standby, RoleStatus.Role.PRIMARY);
        } else if (kind == Break.HANDOVER) {
            awaitRole(world.addEngine(new Game(), TakeoverSettings.Start.HANDOVER), RoleStatus.Role.PRIMARY);
        }
        if (kind != Break.MOVE) {
            cutOff.breakLink();
        }
        world.run(Duration.ofSeconds(3));
        world.settle();
        assertThat(ada.client().disconnect()).isEmpty();
    }

    private void awaitRole(SimEngine engine, RoleStatus.Role role) {
        world.runUntil("it is the " + role, () -> engine.status().role() == role);
    }

    private SimGateway gateway() {
        return gateways.get(ada.client().link().gateway());
    }

    private Speaker onServer(SimClient client) {
        return (Speaker) world.server().find(client.own(Speaker.class).id()).orElseThrow();
    }

    private Speaker speakerAt(double x) {
        return world.server().spawn(Speaker.class, speaker -> speaker.movement.moveTo(x, 0, 0));
    }
}
