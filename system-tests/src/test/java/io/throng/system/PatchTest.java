package io.throng.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.throng.client.Disconnect;
import io.throng.client.ThrongClient;
import io.throng.engine.internal.core.EngineSettings;
import io.throng.model.ActorTypes;
import io.throng.model.Admission;
import io.throng.model.ArrayProperty;
import io.throng.model.CallRefusal;
import io.throng.model.ClientRpc;
import io.throng.model.Condition;
import io.throng.model.DisconnectReason;
import io.throng.model.Drive;
import io.throng.model.Fallback;
import io.throng.model.GameMode;
import io.throng.model.IntProperty;
import io.throng.model.Level;
import io.throng.model.Limit;
import io.throng.model.MapProperty;
import io.throng.model.MorpheusActor;
import io.throng.model.Movement;
import io.throng.model.Property;
import io.throng.model.Replicated;
import io.throng.model.ServerRequest;
import io.throng.model.ServerRpc;
import io.throng.model.ServerWorld;
import io.throng.model.WorldSettings;
import io.throng.model.internal.settings.Profile;
import io.throng.testkit.TestClient;
import io.throng.testkit.TestWorld;
import io.throng.testkit.internal.network.Conditions;
import io.throng.testkit.internal.sim.SimClient;
import io.throng.testkit.internal.sim.SimGateway;
import io.throng.testkit.internal.sim.Simulation;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

/** Clients and servers that run different versions of one game. */
@SuppressWarnings("SameNameButDifferent") // The two versions are matched by name.
class PatchTest {
    /** The first release. */
    static final class One implements GameMode {
        enum Hat {
            @Fallback
            NONE,
            CAP
        }

        enum Mood {
            CALM,
            ANGRY
        }

        record Outfit(Hat hat, @Limit(10) String motto) {}

        record Rack(
                int shelf,
                @Limit(4) List<Outfit> row,
                @Limit(4) Map<Hat, Outfit> boxes,
                Optional<Outfit> shown) {
            static final Rack EMPTY = new Rack(0, List.of(), Map.of(), Optional.empty());
        }

        record Pedals(boolean isDown) {}

        final class Hero extends MorpheusActor {
            final Movement movement = movement();
            final Property<Hat> hat =
                    enumProperty("hat", Hat.CAP).level(Level.BACKGROUND).onChange(old -> log.add("hat was " + old));
            final Property<Mood> mood = enumProperty("mood", Mood.CALM);
            final IntProperty score =
                    intProperty("score", 0, 100).initial(7).onChange(old -> log.add("score was " + old));
            final IntProperty purse = intProperty("purse", 0, 100).only(Condition.OWNER_ONLY);
            final IntProperty pose = intProperty("pose", 0, 9).clientAuthority();
            final Property<Double> speed = fixedProperty("speed", 0, 10, 0.5).predicted();
            final Property<String> name = stringProperty("name", 4);
            final Property<Outfit> outfit =
                    recordProperty("outfit", new Outfit(Hat.NONE, "")).clientAuthority();
            final ArrayProperty<Hat> owned =
                    arrayProperty("owned", Hat.class, 2).onEdit(edits -> log.add("owned " + edits.changed()));
            final ArrayProperty<Hat> wishes =
                    arrayProperty("wishes", Hat.class, 3).clientAuthority();
            final MapProperty<Hat, Integer> prices = mapProperty("prices", Hat.class, Integer.class, 4);
            final MapProperty<Hat, Integer> bids =
                    mapProperty("bids", Hat.class, Integer.class, 2).clientAuthority();
            final Property<Hat> worn = enumProperty("worn", Hat.CAP).clientAuthority();
            final Property<Rack> rack = recordProperty("rack", Rack.EMPTY).clientAuthority();
            final ArrayProperty<Outfit> closet =
                    arrayProperty("closet", Outfit.class, 4).clientAuthority();
            final MapProperty<Integer, Outfit> looks =
                    mapProperty("looks", Integer.class, Outfit.class, 4).clientAuthority();
            final ServerRpc<Outfit> wear = serverRpc("wear", Outfit.class, value -> log.add("wear " + value));
            final ServerRpc<Mood> sulk = serverRpc("sulk", Mood.class, value -> log.add("sulk " + value));
            final ClientRpc<Mood> feel = clientRpc("feel", Mood.class, value -> log.add("feel " + value));
            final ServerRequest<Hat, Outfit> tryOn =
                    serverRequest("tryOn", Hat.class, Outfit.class, value -> new Outfit(value, "old"));
            final ServerRequest<Integer, Mood> guess =
                    serverRequest("guess", Integer.class, Mood.class, value -> Mood.CALM);
            final Drive<Pedals> drive = drive(new Pedals(false), (input, seconds) -> speed.set(input.isDown ? 4.0 : 0));
        }

        final List<String> log = new ArrayList<>();

        @Override
        public void declare(ActorTypes types) {
            types.player(Hero.class, Hero::new);
        }

        @Override
        public String clientVersion() {
            return "1.0";
        }
    }

    /** A patch that adds and reorders constants and components, and widens every limit. */
    static final class Two implements GameMode {
        enum Hat {
            CROWN,
            CAP,
            @Fallback
            NONE
        }

        enum Mood {
            CALM,
            SAD,
            ANGRY
        }

        record Outfit(int colour, @Limit(10) String motto, Hat hat, Optional<@Limit(5) String> badge) {
            @Fallback
            static final Outfit PLAIN = new Outfit(5, "", Hat.NONE, Optional.empty());
        }

        record Rack(
                Optional<Outfit> shown,
                @Limit(4) Map<Hat, Outfit> boxes,
                @Limit(4) List<Outfit> row,
                int shelf) {
            static final Rack EMPTY = new Rack(Optional.empty(), Map.of(), List.of(), 0);
        }

        record Pedals(Optional<Integer> gear, boolean isDown) {}

        final class Hero extends MorpheusActor {
            final Movement movement = movement();
            final Property<Hat> hat = enumProperty("hat", Hat.CAP).level(Level.BACKGROUND);
            final Property<Mood> mood = enumProperty("mood", Mood.CALM);
            final IntProperty score = intProperty("score", -50, 5000).initial(7);
            final IntProperty purse = intProperty("purse", -1, 70_000).only(Condition.OWNER_ONLY);
            final IntProperty pose = intProperty("pose", -3, 99).clientAuthority();
            final Property<Double> speed = fixedProperty("speed", -20, 20, 0.5).predicted();
            final Property<String> name = stringProperty("name", 40);
            final Property<Outfit> outfit =
                    recordProperty("outfit", Outfit.PLAIN).clientAuthority();
            final ArrayProperty<Hat> owned = arrayProperty("owned", Hat.class, 20);
            final ArrayProperty<Hat> wishes =
                    arrayProperty("wishes", Hat.class, 20).clientAuthority();
            final MapProperty<Hat, Integer> prices = mapProperty("prices", Hat.class, Integer.class, 40);
            final MapProperty<Hat, Integer> bids =
                    mapProperty("bids", Hat.class, Integer.class, 2).clientAuthority();
            final Property<Hat> worn = enumProperty("worn", Hat.CAP).clientAuthority();
            final Property<Rack> rack = recordProperty("rack", Rack.EMPTY).clientAuthority();
            final ArrayProperty<Outfit> closet =
                    arrayProperty("closet", Outfit.class, 4).clientAuthority();
            final MapProperty<Integer, Outfit> looks =
                    mapProperty("looks", Integer.class, Outfit.class, 4).clientAuthority();
            final ServerRpc<Outfit> wear = serverRpc("wear", Outfit.class, value -> log.add("wear " + value));
            final ServerRpc<Mood> sulk =
                    serverRpc("sulk", Mood.class, value -> {}).onRefused((value, why) -> log.add(value + " " + why));
            final ClientRpc<Mood> feel = clientRpc("feel", Mood.class, value -> {});
            final ServerRequest<Hat, Outfit> tryOn = serverRequest(
                    "tryOn",
                    Hat.class,
                    Outfit.class,
                    value -> new Outfit(1, "new " + value, Hat.CROWN, Optional.of("x")));
            final ServerRequest<Integer, Mood> guess =
                    serverRequest("guess", Integer.class, Mood.class, value -> Mood.SAD);
            final Drive<Pedals> drive =
                    drive(new Pedals(Optional.empty(), false), (input, seconds) -> speed.set(input.isDown ? 4.0 : 0));
        }

        final List<String> log = new ArrayList<>();
        final List<String> versions = new ArrayList<>();

        @Override
        public void declare(ActorTypes types) {
            types.player(Hero.class, Hero::new);
        }

        @Override
        public void admit(ServerWorld world, Admission request) {
            versions.add(request.clientVersion());
            if (request.clientVersion().startsWith("0.")) {
                request.refuse("please update");
            } else {
                request.accept();
            }
        }
    }

    private final One one = new One();
    private final Two two = new Two();

    private static TestClient join(TestWorld world, String name, GameMode game) {
        TestClient client = world.connect(name, "", game);
        world.settle();
        return client;
    }

    @Nested
    class AnOldClient {
        private final TestWorld world = TestWorld.of(() -> two);
        private final TestClient ada = join(world, "ada", one);
        private final One.Hero mine = ada.own(One.Hero.class);
        private final Two.Hero truth = ada.onServer(Two.Hero.class);

        @Test
        void readsWhatItCanHoldByName() {
            truth.mood.set(Two.Mood.ANGRY);
            truth.score.set(100);
            truth.purse.set(31);
            truth.name.set("Ada");
            truth.owned.add(Two.Hat.CAP);
            world.settle();

            assertThat(List.<Object>of(
                            mine.hat.get(), mine.mood.get(), mine.score.get(), mine.purse.get(), mine.name.get()))
                    .isEqualTo(List.<Object>of(One.Hat.CAP, One.Mood.ANGRY, 100, 31, "Ada"));
            assertThat(mine.owned).containsExactly(One.Hat.CAP);
            assertThat(List.of(mine.hat, mine.mood, mine.score, mine.purse, mine.name, mine.owned))
                    .allMatch(Replicated::isCurrent);
            assertThat(one.log).containsExactlyInAnyOrder("score was 7", "owned [0]");
        }

        @Test
        void seesAnUnknownConstantAsItsFallbackAndLeavesOutUnknownKeys() {
            truth.hat.set(Two.Hat.CROWN);
            truth.owned.setAll(List.of(Two.Hat.CROWN, Two.Hat.CAP));
            truth.prices.put(Two.Hat.NONE, 0);
            truth.prices.put(Two.Hat.CROWN, 900);
            truth.prices.put(Two.Hat.CAP, 5);
            world.settle();

            assertThat(mine.hat.get()).isEqualTo(One.Hat.NONE);
            assertThat(mine.hat.isCurrent()).isTrue();
            assertThat(mine.owned).containsExactly(One.Hat.NONE, One.Hat.CAP);
            assertThat(mine.prices.toMap()).isEqualTo(Map.of(One.Hat.NONE, 0, One.Hat.CAP, 5));
        }

        @Test
        void aValueThatItCannotHoldIsNotCurrentUntilOneComesThatItCan() {
            List<Replicated<?, ?>> all = List.of(mine.mood, mine.score, mine.name, mine.owned);
            truth.score.set(90);
            truth.owned.add(Two.Hat.CAP);
            world.settle();
            one.log.clear();

            truth.mood.set(Two.Mood.SAD);
            truth.score.set(101);
            truth.name.set("Augusta");
            truth.owned.setAll(List.of(Two.Hat.NONE, Two.Hat.NONE, Two.Hat.CAP));
            world.settle();
            assertThat(all).noneMatch(Replicated::isCurrent);
            assertThat(List.<Object>of(mine.mood.get(), mine.score.get(), mine.name.get()))
                    .isEqualTo(List.<Object>of(One.Mood.CALM, 90, ""));
            assertThat(mine.owned).containsExactly(One.Hat.CAP);
            assertThat(one.log).isEmpty();

            truth.mood.set(Two.Mood.ANGRY);
            truth.score.set(0);
            truth.name.set("Ada");
            truth.owned.remove(0);
            world.settle();
            assertThat(all).allMatch(Replicated::isCurrent);
            assertThat(mine.owned).containsExactly(One.Hat.NONE, One.Hat.CAP);
            assertThat(one.log).containsExactlyInAnyOrder("score was 90", "owned [0]");
        }

        @Test
        void whatItWritesAndCallsIsFilledInFromTheServersFallback() {
            var outfit = new One.Outfit(One.Hat.CAP, "hi");
            mine.outfit.set(outfit);
            mine.pose.set(9);
            mine.wishes.add(One.Hat.NONE);
            mine.wear.call(outfit);
            world.settle();

            var filled = new Two.Outfit(5, "hi", Two.Hat.CAP, Optional.empty());
            assertThat(truth.outfit.get()).isEqualTo(filled);
            assertThat(mine.outfit.get()).isEqualTo(outfit);
            assertThat(truth.pose.get()).isEqualTo(9);
            assertThat(truth.wishes).containsExactly(Two.Hat.NONE);
            assertThat(two.log).containsExactly("wear " + filled);
        }

        @Test
        void itsWritesToAMapLeaveTheEntriesThatItCannotSee() {
            Two.Hero second = spawnForAda(hero -> hero.bids.put(Two.Hat.CROWN, 1));
            MapProperty<One.Hat, Integer> bids = ownCopyOf(second).bids;

            bids.put(One.Hat.NONE, 2);
            bids.setAll(Map.of(One.Hat.CAP, 3));
            world.settle();

            assertThat(second.bids.toMap()).isEqualTo(Map.of(Two.Hat.CROWN, 1, Two.Hat.CAP, 3));
            assertThat(bids.toMap()).isEqualTo(Map.of(One.Hat.CAP, 3));
        }

        @Test
        void itsWriteOfARecordKeepsTheComponentsAndTheConstantThatItCannotKnow() {
            Two.Hero second = spawnForAda(hero -> {
                hero.outfit.set(crowned(1, "old"));
                hero.worn.set(Two.Hat.CROWN);
            });
            One.Hero own = ownCopyOf(second);

            own.outfit.set(new One.Outfit(own.outfit.get().hat(), "new"));
            own.worn.set(own.worn.get());
            world.settle();
            assertThat(second.outfit.get()).isEqualTo(crowned(1, "new"));
            assertThat(second.worn.get()).isEqualTo(Two.Hat.CROWN);

            own.outfit.set(new One.Outfit(One.Hat.CAP, "new"));
            own.worn.set(One.Hat.CAP);
            own.worn.set(One.Hat.NONE);
            world.settle();
            assertThat(second.outfit.get()).isEqualTo(new Two.Outfit(1, "new", Two.Hat.CAP, Optional.of("b1")));
            assertThat(second.worn.get()).isEqualTo(Two.Hat.NONE);
        }

        @Test
        void itsWritesToAnArrayKeepWhatItCannotKnowOfEachElement() {
            Two.Hero second =
                    spawnForAda(hero -> hero.closet.setAll(List.of(crowned(1, "a"), crowned(2, "b"), crowned(3, "c"))));
            ArrayProperty<One.Outfit> closet = ownCopyOf(second).closet;

            closet.set(1, bare("B"));
            closet.setAll(List.of(bare("c"), bare("B"), bare("a")));
            closet.setAll(List.of(bare("c"), bare("B"), bare("A")));
            world.settle();
            assertThat(second.closet).containsExactly(crowned(3, "c"), crowned(2, "B"), crowned(1, "A"));

            closet.setAll(List.of(bare("B"), bare("A"), bare("d")));
            closet.add(0, bare("A"));
            world.settle();
            assertThat(second.closet).containsExactly(plain("A"), crowned(2, "B"), crowned(1, "A"), plain("d"));
        }

        @Test
        void itsWritesToAMapKeepWhatItCannotKnowOfEachValue() {
            Two.Hero second = spawnForAda(hero -> hero.looks.setAll(Map.of(1, crowned(1, "a"), 2, crowned(2, "b"))));
            MapProperty<Integer, One.Outfit> looks = ownCopyOf(second).looks;

            looks.put(1, bare("A"));
            looks.setAll(Map.of(1, bare("A"), 2, bare("B"), 3, bare("c")));
            world.settle();

            assertThat(second.looks.toMap()).isEqualTo(Map.of(1, crowned(1, "A"), 2, crowned(2, "B"), 3, plain("c")));
        }

        @Test
        void itsWriteOfARecordKeepsWhatItCannotKnowInsideListsMapsAndOptionals() {
            Two.Hero second = spawnForAda(hero -> hero.rack.set(new Two.Rack(
                    Optional.of(crowned(1, "a")),
                    Map.of(Two.Hat.CROWN, crowned(2, "b"), Two.Hat.CAP, crowned(3, "c")),
                    List.of(crowned(4, "d"), crowned(5, "e")),
                    0)));

            ownCopyOf(second)
                    .rack
                    .set(new One.Rack(
                            7,
                            List.of(bare("e")),
                            Map.of(One.Hat.CAP, bare("C"), One.Hat.NONE, bare("f")),
                            Optional.of(bare("A"))));
            world.settle();

            assertThat(second.rack.get())
                    .isEqualTo(new Two.Rack(
                            Optional.of(crowned(1, "A")),
                            Map.of(
                                    Two.Hat.CROWN,
                                    crowned(2, "b"),
                                    Two.Hat.CAP,
                                    crowned(3, "C"),
                                    Two.Hat.NONE,
                                    plain("f")),
                            List.of(crowned(5, "e")),
                            7));
        }

        private Two.Hero spawnForAda(Consumer<Two.Hero> prepare) {
            Two.Hero hero = world.server().spawn(Two.Hero.class, ada.connection(), prepare);
            world.settle();
            return hero;
        }

        private One.Hero ownCopyOf(Two.Hero hero) {
            return (One.Hero) ada.world().find(hero.id()).orElseThrow();
        }

        /** An outfit of which an old client knows only the motto. */
        private static Two.Outfit crowned(int colour, String motto) {
            return new Two.Outfit(colour, motto, Two.Hat.CROWN, Optional.of("b" + colour));
        }

        private static One.Outfit bare(String motto) {
            return new One.Outfit(One.Hat.NONE, motto);
        }

        private static Two.Outfit plain(String motto) {
            return new Two.Outfit(5, motto, Two.Hat.NONE, Optional.empty());
        }

        @Test
        void skipsACallThatItCannotHoldAndConvertsAnswers() {
            truth.feel.call(Two.Mood.SAD);
            truth.feel.call(Two.Mood.ANGRY);
            CompletableFuture<One.Outfit> tried = mine.tryOn.ask(One.Hat.CAP);
            CompletableFuture<One.Mood> guessed = mine.guess.ask(1);
            world.settle();

            assertThat(one.log).containsExactly("feel ANGRY");
            assertThat(tried).isCompletedWithValue(new One.Outfit(One.Hat.NONE, "new CAP"));
            assertThat(AnswerTest.refusalOf(guessed)).isEqualTo(CallRefusal.INVALID_ANSWER);
        }

        @Test
        void drivesAndPredicts() {
            mine.drive.set(new One.Pedals(true));
            world.run(Duration.ofSeconds(1));

            assertThat(truth.speed.get()).isEqualTo(4);
            assertThat(mine.speed.get()).isEqualTo(4);
            assertThat(mine.drive.isPredicting()).isTrue();
        }

        @Test
        void showsItsInitialValuesBelowTheirLevelAndNotTheBottomOfTheServersRange() {
            var narrow = TestWorld.of(() -> two, WorldSettings.STANDARD.withPlaces(1, 0));
            narrow.server().spawn(Two.Hero.class);
            Two.Hero far = narrow.server().spawn(Two.Hero.class, hero -> hero.movement.moveTo(900, 0, 0));
            One.Hero copy = (One.Hero)
                    join(narrow, "bob", new One()).world().find(far.id()).orElseThrow();

            assertThat(copy.level()).isEqualTo(Level.BACKGROUND);
            assertThat(List.<Object>of(copy.score.get(), copy.speed.get(), copy.hat.get()))
                    .isEqualTo(List.<Object>of(7, 0.0, One.Hat.CAP));
        }

        @Test
        void losesAnOwnerOnlyValueWithItsActorEvenInTheBackground() {
            var narrow = TestWorld.of(() -> two, WorldSettings.STANDARD.withPlaces(1, 0));
            TestClient bob = join(narrow, "bob", new One());
            narrow.server().spawn(Two.Hero.class);
            Two.Hero far = narrow.server().spawn(Two.Hero.class, hero -> {
                hero.movement.moveTo(900, 0, 0);
                hero.setOwner(bob.onServer(Two.Hero.class));
                hero.purse.set(31);
            });
            narrow.settle();
            One.Hero copy = (One.Hero) bob.world().find(far.id()).orElseThrow();
            assertThat(copy.purse.get()).isEqualTo(31);

            far.clearOwner();
            narrow.settle();

            assertThat(copy.level()).isEqualTo(Level.BACKGROUND);
            assertThat(copy.purse.get()).isZero();
        }

        @Test
        void readsItsOwnWritesWhileItChangesGateways() {
            var cluster = new Simulation(two, new EngineSettings(Profile.STANDARD.settings()), 1);
            List<SimGateway> gateways = List.of(cluster.gateway(0), cluster.addGateway());
            // These make the new gateway's foreground too large to come in the packet that has its welcome.
            IntStream.range(0, 50)
                    .forEach(i -> cluster.server().spawn(Two.Hero.class, hero -> hero.name.set("x".repeat(40))));
            SimClient bob = cluster.connect(gateways, cluster.token("bob", "", 2), new One(), Conditions.PERFECT);
            cluster.runUntil("he joins", () -> bob.client().state() == ThrongClient.State.PLAYING);
            One.Hero own = bob.own(One.Hero.class);
            bob.setLinkKbps(200);

            gateways.get(bob.client().link().gateway()).kill();
            cluster.runUntil("he is between gateways", () -> own.level() == Level.BACKGROUND);
            own.pose.set(4);

            assertThat(own.pose.get()).isEqualTo(4);
        }

        @Test
        void namesItsVersionToTheGameWhichMayRefuseIt() {
            TestClient ancient = join(world, "bob", new GameMode() {
                @Override
                public void declare(ActorTypes types) {}

                @Override
                public String clientVersion() {
                    return "0.9";
                }
            });

            assertThat(two.versions).containsExactly("1.0", "0.9");
            assertThat(ada.connection().clientVersion()).isEqualTo("1.0");
            assertThat(ancient.client().disconnect())
                    .contains(new Disconnect(DisconnectReason.REFUSED, "please update"));
        }

        @Test
        void aTrueMismatchIsRefusedBeforeAdmitAndReplacesNoLogin() {
            record Outfit(String hat) {}
            final class Hero extends MorpheusActor {
                Hero() {
                    serverRpc("wear", Outfit.class, value -> {});
                }
            }
            TestClient odd = join(world, "ada", types -> types.add(Hero.class, Hero::new));

            Disconnect why = odd.client().disconnect().orElseThrow();
            assertThat(why.reason()).isEqualTo(DisconnectReason.INCOMPATIBLE);
            assertThat(why.detail()).contains("Hero.wear", "hat: string", "enum");
            assertThat(two.versions).containsExactly("1.0");
            assertThat(ada.client().disconnect()).isEmpty();
        }
    }

    @Nested
    class ANewClient {
        private final TestWorld world = TestWorld.of(() -> one);
        private final TestClient ada = join(world, "ada", two);
        private final Two.Hero mine = ada.own(Two.Hero.class);
        private final One.Hero truth = ada.onServer(One.Hero.class);

        @Test
        void fillsInWhatTheServerLacksFromItsOwnFallback() {
            CompletableFuture<Two.Outfit> tried = mine.tryOn.ask(Two.Hat.CROWN);
            world.settle();

            assertThat(tried).isCompletedWithValue(new Two.Outfit(5, "old", Two.Hat.NONE, Optional.empty()));
            assertThat(mine.score.get()).isEqualTo(7);
        }

        @Test
        void cannotWriteOrCallWithWhatTheServerCannotHold() {
            mine.pose.set(3);
            assertThatThrownBy(() -> mine.pose.set(10))
                    .hasMessageContainingAll("pose", "server's version", "10 is outside int 0..9");
            assertThatThrownBy(() -> mine.wishes.setAll(Collections.nCopies(4, Two.Hat.CAP)))
                    .hasMessageContaining("server's limit of 3");
            assertThatThrownBy(() -> mine.bids.put(Two.Hat.CROWN, 1)).hasMessageContainingAll("lacks the key", "CROWN");
            mine.sulk.call(Two.Mood.SAD);
            mine.sulk.call(Two.Mood.ANGRY);
            world.settle();

            assertThat(truth.pose.get()).isEqualTo(3);
            assertThat(two.log).containsExactly("SAD INVALID");
            assertThat(one.log).containsExactly("sulk ANGRY");
        }
    }
}
