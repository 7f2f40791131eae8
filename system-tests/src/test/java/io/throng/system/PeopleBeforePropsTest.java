package io.throng.system;

import static org.assertj.core.api.Assertions.assertThat;

import io.throng.model.ActorTypes;
import io.throng.model.GameMode;
import io.throng.model.Level;
import io.throng.model.MorpheusActor;
import io.throng.model.Movement;
import io.throng.model.MulticastRpc;
import io.throng.model.Property;
import io.throng.model.Vector3;
import io.throng.model.WorldSettings;
import io.throng.testkit.TestClient;
import io.throng.testkit.TestWorld;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Weights and highest levels in ranking, names below the foreground, and multicasts to a radius. */
class PeopleBeforePropsTest implements GameMode {
    final class Person extends MorpheusActor {
        final Movement movement = movement();
        final Property<String> name =
                stringProperty("name", 24).level(Level.BACKGROUND).onChange(old -> renames++);
        final Property<String> title = stringProperty("title", 24).level(Level.MIDGROUND);
        final MulticastRpc<String> say =
                multicastRpc("say", String.class, heard::add).within(100).fromAuthority();

        Person() {
            rankingWeight(4);
        }

        @Override
        protected void beginPlay() {
            if (!world().isServer()) {
                namesAtBegin.add(name.get());
                if (title.isCurrent()) {
                    titlesAtBegin.add(title.get());
                }
            }
        }

        @Override
        protected void endPlay() {
            lastName = name.get();
        }
    }

    static class Npc extends MorpheusActor {
        final Movement movement = movement();
    }

    static final class Barrel extends Npc {
        Barrel() {
            maximumLevel(Level.MIDGROUND);
        }
    }

    static final class Pebble extends Npc {
        Pebble() {
            maximumLevel(Level.BACKGROUND);
        }
    }

    static final class Herald extends Npc {
        final Property<String> title = stringProperty("title", 24).level(Level.MIDGROUND);
        final Property<String> speech = stringProperty("speech", 50_000);

        Herald() {
            minimumLevel(Level.MIDGROUND);
        }
    }

    private final List<String> heard = new ArrayList<>();
    private final List<String> namesAtBegin = new ArrayList<>();
    private final List<String> titlesAtBegin = new ArrayList<>();
    private String lastName = "";
    private int renames;
    private final TestWorld world =
            TestWorld.of(() -> this, WorldSettings.STANDARD.withPlaces(4, 8).withBudgetKbps(500));
    private final TestClient ada = world.join();

    @Override
    public void declare(ActorTypes types) {
        types.player(Person.class, Person::new)
                .add(Npc.class, Npc::new)
                .add(Barrel.class, Barrel::new)
                .add(Pebble.class, Pebble::new)
                .add(Herald.class, Herald::new);
    }

    private <T extends Npc> List<T> ring(Class<T> type, int count, double metres) {
        return IntStream.range(0, count)
                .mapToObj(i -> world.server()
                        .spawn(type, made -> made.movement.moveTo(metres * Math.cos(i), metres * Math.sin(i), 0)))
                .toList();
    }

    private Person personAt(double metres) {
        return world.server().spawn(Person.class, made -> {
            made.movement.moveTo(metres, 0, 0);
            made.name.set("at " + metres);
            made.title.set("Dr");
        });
    }

    @Test
    void aWeightDividesTheDistance() {
        ring(Npc.class, 60, 2);
        world.settle();
        Person near = personAt(6);
        Person far = personAt(10);
        world.run(Duration.ofMillis(100));
        assertThat(ada.replicaOf(near).level()).isEqualTo(Level.FOREGROUND);
        world.settle();
        world.settle();

        assertThat(ada.replicaOf(near).level()).isEqualTo(Level.FOREGROUND);
        assertThat(ada.replicaOf(far).level()).isEqualTo(Level.BACKGROUND);
    }

    @Test
    void aTypeStaysAtOrBelowItsHighestLevelUnlessItIsPinned() {
        List<Pebble> pebbles = ring(Pebble.class, 60, 1);
        List<Barrel> barrels = ring(Barrel.class, 5, 2);
        Npc far = ring(Npc.class, 1, 300).get(0);
        world.settle();
        assertThat(pebbles).allMatch(pebble -> ada.replicaOf(pebble).level() == Level.BACKGROUND);
        assertThat(barrels).allMatch(barrel -> ada.replicaOf(barrel).level() == Level.MIDGROUND);
        assertThat(ada.replicaOf(far).level()).isEqualTo(Level.FOREGROUND);

        ada.client().focus().pin(ada.replicaOf(pebbles.get(0)));
        world.settle();
        assertThat(ada.replicaOf(pebbles.get(0)).level()).isEqualTo(Level.FOREGROUND);
    }

    @Test
    void aShortStringReachesItsLevelFromTheStartAndWhenItChanges() {
        List<Person> people =
                IntStream.rangeClosed(1, 20).mapToObj(i -> personAt(10 * i)).toList();
        world.settle();
        TestClient late = world.join();
        assertThat(namesAtBegin).filteredOn("at 200.0"::equals).hasSize(2);
        people.forEach(person -> {
            person.name.set("renamed");
            person.title.set("Prof");
        });
        world.settle();

        for (TestClient client : List.of(ada, late)) {
            Person middle = client.replicaOf(people.get(7));
            Person far = client.replicaOf(people.get(19));
            assertThat(List.<Object>of(middle.level(), middle.name.get(), middle.title.get()))
                    .isEqualTo(List.<Object>of(Level.MIDGROUND, "renamed", "Prof"));
            assertThat(List.<Object>of(far.level(), far.name.get(), far.title.get()))
                    .isEqualTo(List.<Object>of(Level.BACKGROUND, "renamed", ""));
            assertThat(far.name.isCurrent()).isTrue();
        }
        people.get(19).name.set("last");
        world.server().destroy(people.get(19));
        lastName = "";
        world.settle();
        assertThat(lastName).isEqualTo("last");
    }

    @Test
    void aFormerOwnerGetsTheStringThatChangedWhileTheActorWasHidden() {
        ring(Npc.class, 20, 1);
        Herald herald = ring(Herald.class, 1, 300).get(0);
        herald.setOwner(ada.onServer(Person.class));
        world.server().hide(herald);
        world.settle();

        // The speech backs up her stream, so the foreground has not sent the title when she loses that channel.
        herald.speech.set("x".repeat(50_000));
        world.run(Duration.ofMillis(100));
        herald.title.set("Sir");
        world.run(Duration.ofMillis(100));
        herald.clearOwner();
        world.server().show(herald);
        world.settle();

        assertThat(ada.replicaOf(herald).level()).isEqualTo(Level.MIDGROUND);
        assertThat(ada.replicaOf(herald).title.get()).isEqualTo("Sir");
    }

    @Test
    void aChannelThatOpensAndClosesInAClientsLastTickStillBringsItsStrings() {
        ring(Npc.class, 20, 50);
        world.settle();
        titlesAtBegin.clear();

        // The first few get channels as they spawn. The rest force a ranking, which gives those places to nearer ones.
        IntStream.range(0, 30).forEach(i -> personAt(40 - i));
        world.server().kick(ada.connection(), "over");
        world.runUntil("it is over", () -> ada.client().disconnect().isPresent());

        assertThat(titlesAtBegin).hasSizeGreaterThan(12).containsOnly("Dr");
    }

    @Test
    void aCrowdThatRenamesItselfOnEveryTickTakesASmallShareOfTheBudget() {
        List<Person> people =
                IntStream.range(0, 500).mapToObj(i -> personAt(50 + i)).toList();
        ring(Npc.class, 20, 1);
        world.settle();
        world.settle();
        long before = ada.link().bytesToClient();
        for (int tick = 0; tick < 150; tick++) {
            String name = "twenty bytes of " + (1000 + tick);
            people.forEach(person -> person.name.set(name));
            world.tick();
        }
        long kbps = (ada.link().bytesToClient() - before) * 8 / 5 / 1000;
        world.run(Duration.ofSeconds(10));

        assertThat(renames).isPositive();
        assertThat(kbps).isBetween(1L, 500L / 12);
        assertThat(people).allMatch(person -> ada.replicaOf(person).name.get().endsWith("1149"));
    }

    @Test
    void aMulticastReachesThoseWithinItsRadiusAtAnyLevel() {
        ring(Npc.class, 60, 1);
        Person inside = personAt(99);
        Person outside = personAt(101);
        world.settle();
        assertThat(ada.replicaOf(inside).level()).isEqualTo(Level.BACKGROUND);

        inside.say.call("inside");
        outside.say.call("outside");
        inside.movement.teleport(500, 0, 0);
        inside.say.call("after leaving");
        world.settle();
        ada.own(Person.class).say.call("her own");
        world.settle();
        ada.client().focus().viewFrom(new Vector3(450, 0, 0));
        world.settle();
        inside.say.call("near her camera");
        world.settle();

        assertThat(heard).containsExactly("inside", "her own", "near her camera");
    }
}
