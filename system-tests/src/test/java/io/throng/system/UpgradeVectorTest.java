package io.throng.system;

import static io.throng.system.VectorReplay.HEX;
import static io.throng.system.VectorReplay.JSON;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.throng.client.ThrongClient;
import io.throng.engine.internal.core.EngineSettings;
import io.throng.engine.internal.takeover.TakeoverSettings;
import io.throng.model.ActorTypes;
import io.throng.model.ArrayProperty;
import io.throng.model.CallRefusal;
import io.throng.model.ClientRpc;
import io.throng.model.Disposable;
import io.throng.model.Fallback;
import io.throng.model.GameMode;
import io.throng.model.IntProperty;
import io.throng.model.Level;
import io.throng.model.MorpheusActor;
import io.throng.model.Movement;
import io.throng.model.Property;
import io.throng.model.ServerRequest;
import io.throng.model.ServerRpc;
import io.throng.model.ServerWorld;
import io.throng.model.WorldSettings;
import io.throng.testkit.internal.network.Conditions;
import io.throng.testkit.internal.sim.SimClient;
import io.throng.testkit.internal.sim.SimEngine;
import io.throng.testkit.internal.sim.SimGateway;
import io.throng.testkit.internal.sim.Simulation;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The vectors of a client that resumes with a new build of the server's game. The web client passes them too. */
@SuppressWarnings("SameNameButDifferent") // The two builds are matched by name.
class UpgradeVectorTest {
    private static final Path FILE = Path.of("../docs/vectors/upgrade.json");

    private interface Build extends GameMode {
        @Override
        default boolean canBeTakenOver() {
            return true;
        }
    }

    static final class One implements Build {
        enum Hat {
            @Fallback
            CAP,
            CROWN
        }

        enum Coin {
            GOLD,
            TIN
        }

        record Note(int number, Hat hat) {}

        static final class Hero extends MorpheusActor {
            @Disposable
            final List<Object> outcomes = new ArrayList<>();

            final Movement movement = movement();
            final Property<Hat> hat = enumProperty("hat", Hat.CAP);
            final IntProperty score = intProperty("score", 0, 1000);
            final IntProperty luck = intProperty("luck", 0, 9);
            final Property<String> name = stringProperty("name", 16);
            final ServerRpc<Integer> wave =
                    serverRpc("wave", Integer.class, number -> {}).onRefused((number, why) -> refused("wave", why));
            final ServerRpc<Coin> pay =
                    serverRpc("pay", Coin.class, coin -> {}).onRefused((coin, why) -> refused("pay", why));
            final ServerRpc<Note> say = serverRpc("say", Note.class, note -> {});
            final ServerRequest<Integer, Note> look =
                    serverRequest("look", Integer.class, Note.class, (Integer number) -> new Note(number, Hat.CAP));
            final ClientRpc<Integer> ping = clientRpc("ping", Integer.class, number -> {});
            final ClientRpc<Note> tell = clientRpc("tell", Note.class, note -> {});

            /** The client's messages 1 to 4. */
            void makeCalls() {
                wave.call(1);
                pay.call(Coin.TIN);
                say.call(new Note(3, Hat.CROWN));
                var unused = look.ask(4)
                        .thenAccept(note -> outcomes.add(
                                new TreeMap<>(Map.of("rpc", "look", "number", note.number, "hat", note.hat.name()))));
            }

            private void refused(String rpc, CallRefusal why) {
                String reason = why.name().toLowerCase(Locale.ROOT).replace('_', '-');
                outcomes.add(new TreeMap<>(Map.of("rpc", rpc, "refusal", reason)));
            }
        }

        static final class Bag extends MorpheusActor {
            final Property<Note> label = recordProperty("label", new Note(0, Hat.CAP));
            final ArrayProperty<Note> notes = arrayProperty("notes", Note.class, 8);
            final ArrayProperty<Integer> coins = arrayProperty("coins", Integer.class, 8);

            Bag() {
                ownerOnly();
            }
        }

        static final class Relic extends MorpheusActor {}

        static final class Charm extends MorpheusActor {
            Charm() {
                ownerOnly();
            }
        }

        @Override
        public void declare(ActorTypes types) {
            types.add(Relic.class, Relic::new)
                    .add(Charm.class, Charm::new)
                    .player(Hero.class, Hero::new)
                    .add(Bag.class, Bag::new);
        }
    }

    /** Everything has another index, and most things another shape. */
    static final class Two implements Build {
        enum Hat {
            HELMET,
            CROWN,
            @Fallback
            CAP
        }

        enum Coin {
            GOLD
        }

        record Note(Hat hat, Optional<Integer> extra, int number) {}

        static final class Hero extends MorpheusActor {
            final IntProperty mood = intProperty("mood", -5, 5).initial(3);
            final Property<String> name = stringProperty("name", 32);
            final IntProperty score = intProperty("score", -500, 500).level(Level.BACKGROUND);
            final Property<Hat> hat = enumProperty("hat", Hat.HELMET);
            final Movement movement = movement();
            final ClientRpc<Note> tell = clientRpc("tell", Note.class, note -> {});
            final ServerRequest<Integer, Note> look = serverRequest(
                    "look",
                    Integer.class,
                    Note.class,
                    (Integer number) -> new Note(Hat.CROWN, Optional.empty(), number));
            final ServerRpc<Note> say = serverRpc("say", Note.class, tell::call);
            final ServerRpc<Coin> pay = serverRpc("pay", Coin.class, coin -> {});
        }

        static final class Bag extends MorpheusActor {
            final IntProperty size = intProperty("size", 1, 9).initial(4);
            final ArrayProperty<Integer> coins = arrayProperty("coins", Integer.class, 8);
            final ArrayProperty<Note> notes = arrayProperty("notes", Note.class, 8);
            final Property<Note> label = recordProperty("label", new Note(Hat.CAP, Optional.empty(), 0));

            Bag() {
                ownerOnly();
            }
        }

        @Override
        public void declare(ActorTypes types) {
            types.add(Bag.class, Bag::new).player(Hero.class, Hero::new);
        }
    }

    @BeforeAll
    static void writeIfAsked() throws IOException {
        if (Boolean.getBoolean("vectors.write")) {
            List<String> packets = new ArrayList<>();
            int resumesAfter = record(packets);
            Map<String, Object> all = new LinkedHashMap<>(Map.of("packets", packets));
            all.put("resumesAfter", resumesAfter);
            all.putAll(replay(packets, resumesAfter));
            VectorReplay.write(FILE, all);
        }
    }

    @Test
    void theJavaClientResumesWithTheNewTypes() throws IOException {
        JsonNode vectors = JSON.readTree(FILE.toFile());

        Map<String, Object> seen = replay(
                vectors.get("packets").valueStream().map(JsonNode::textValue).toList(),
                vectors.get("resumesAfter").intValue());

        seen.forEach((key, value) ->
                assertThat(vectors.get(key)).as(key).isNotEmpty().isEqualTo(JSON.valueToTree(value)));
    }

    /** Returns how many of the packets are the first session's. */
    private static int record(List<String> packets) {
        var world = new Simulation(new One(), EngineSettings.of(WorldSettings.STANDARD), 7);
        List<SimGateway> gateways = List.of(world.gateway(0), world.addGateway());
        SimClient client = world.connect(gateways, world.token("ada", "", 2), new One(), Conditions.PERFECT);
        client.client()
                .link()
                .observePackets((packet, offset, length) -> packets.add(HEX.formatHex(packet, 0, length)));
        world.runUntil("it joins", () -> client.client().state() == ThrongClient.State.PLAYING);
        ServerWorld server = world.server();
        One.Hero hero = server.actors(One.Hero.class).get(0);
        hero.hat.set(One.Hat.CROWN);
        hero.score.set(70);
        hero.name.set("Ada");
        hero.movement.moveTo(3, 4, 0);
        One.Relic relic = server.spawn(One.Relic.class);
        One.Charm charm = server.spawn(One.Charm.class, made -> made.setOwner(hero));
        One.Bag bag = server.spawn(One.Bag.class, made -> made.setOwner(hero));
        bag.label.set(new One.Note(9, One.Hat.CROWN));
        bag.notes.add(new One.Note(1, One.Hat.CROWN));
        bag.coins.setAll(List.of(1, 2));
        world.settle();

        // Neither end gets these until the client has resumed.
        client.setConditions(new Conditions(1, 0, 0, 0));
        world.run(Duration.ofMillis(100));
        int resumesAfter = packets.size();
        client.own(One.Hero.class).makeCalls();
        hero.ping.call(5);
        hero.tell.call(new One.Note(6, One.Hat.CAP));
        bag.notes.add(new One.Note(2, One.Hat.CAP));
        bag.coins.add(3);
        server.destroy(relic);
        server.destroy(charm);
        world.run(Duration.ofMillis(100));

        SimEngine next = world.addEngine(new Two(), TakeoverSettings.Start.HANDOVER);
        world.runUntil("the new engine has taken over", () -> next.equals(world.primary()));
        world.run(Duration.ofMillis(200));
        gateways.get(client.client().link().gateway()).kill();
        client.setConditions(Conditions.PERFECT);
        world.runUntil("it has moved", () -> client.client().link().moves() == 1);
        world.settle();
        return resumesAfter;
    }

    private static Map<String, Object> replay(List<String> packets, int resumesAfter) {
        List<String> resent = new ArrayList<>();
        var replay = new VectorReplay(new One(), UnaryOperator.identity());
        packets.subList(0, resumesAfter).forEach(packet -> replay.give(HEX.parseHex(packet)));
        Map<String, Object> before = replay.checkpoint(resumesAfter);
        One.Hero hero = replay.world.actors(One.Hero.class).get(0);
        hero.makeCalls();

        replay.resume();
        for (String packet : packets.subList(resumesAfter, packets.size())) {
            replay.give(HEX.parseHex(packet));
            if (resent.isEmpty()
                    && replay.world.replica().description().types().stream()
                            .noneMatch(type -> type.name().equals("Relic"))) {
                resent.addAll(replay.outboxWithoutTimes());
            }
        }

        assertThat(replay.link.disconnect()).isNull();
        assertThat(replay.world.actors(One.Hero.class)).containsExactly(hero);
        assertThat(replay.world.actors(One.Bag.class).get(0).coins).containsExactly(1, 2, 3);
        assertThat(replay.calls)
                .as("the missed call of tell, and the one that say made")
                .hasSize(2);
        assertThat(resent).hasSize(4);
        assertThat(hero.outcomes)
                .containsExactly(
                        Map.of("rpc", "wave", "refusal", "no-receiver"),
                        Map.of("rpc", "pay", "refusal", "invalid"),
                        Map.of("rpc", "look", "number", 4, "hat", "CROWN"));
        return new TreeMap<>(Map.of(
                "checkpoints",
                List.of(before, replay.checkpoint(packets.size())),
                "calls",
                replay.calls,
                "resent",
                resent,
                "outcomes",
                hero.outcomes));
    }
}
