package io.throng.system;

import static org.assertj.core.api.Assertions.assertThat;

import io.throng.client.ThrongClient;
import io.throng.model.ActorTypes;
import io.throng.model.ArrayProperty;
import io.throng.model.ClientRpc;
import io.throng.model.Disposable;
import io.throng.model.GameMode;
import io.throng.model.IntProperty;
import io.throng.model.Level;
import io.throng.model.MorpheusActor;
import io.throng.model.Property;
import io.throng.testkit.TestClient;
import io.throng.testkit.TestWorld;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What a client's game reads and hears while the server's types change under it. */
class RetypingTest {
    enum Hat {
        CAP,
        CROWN
    }

    enum LaterHat {
        CROWN,
        HELMET,
        CAP
    }

    @Disposable
    static final class Hero extends MorpheusActor {
        final List<Object> heard = new ArrayList<>();
        final ArrayProperty<Integer> coins;
        final ClientRpc<Integer> ping;

        Hero(boolean isLater) {
            if (isLater) {
                var unused = clientRpc("added", Integer.class, number -> {});
            }
            coins = arrayProperty("coins", Integer.class, 10).onEdit(heard::add);
            ping = clientRpc("ping", Integer.class, number -> heard.add("ping")).unreliable();
            var unused = clientRpc("pong", Integer.class, number -> heard.add("pong"));
        }
    }

    /** Its properties are sent only while it is boosted. */
    static final class Statue extends MorpheusActor {
        final IntProperty height;
        final Property<?> hat;

        Statue(boolean isLater) {
            maximumLevel(Level.BACKGROUND);
            var unused = movement();
            height = intProperty("height", isLater ? 5 : 0, 100).initial(50);
            hat = isLater ? enumProperty("hat", LaterHat.CAP) : enumProperty("hat", Hat.CAP);
        }
    }

    record Game(boolean isLater) implements GameMode {
        @Override
        public void declare(ActorTypes types) {
            types.player(Hero.class, () -> new Hero(isLater)).add(Statue.class, () -> new Statue(isLater));
        }

        @Override
        public boolean canBeTakenOver() {
            return true;
        }
    }

    @Disposable
    static final class Shelf extends MorpheusActor {
        final List<ArrayProperty.Edits> heard = new ArrayList<>();
        final ArrayProperty<Integer> books;

        Shelf(int build) {
            books = arrayProperty("books", Integer.class, build == 1 ? 2 : 5).onEdit(heard::add);
            var unused = intProperty("onlyIn" + build, 0, 1);
        }
    }

    record Library(int build) implements GameMode {
        @Override
        public void declare(ActorTypes types) {
            types.player(Shelf.class, () -> new Shelf(build));
        }

        @Override
        public boolean canBeTakenOver() {
            return true;
        }
    }

    private final TestWorld world = TestWorld.of(() -> new Game(false));
    private final TestClient alice = world.join("alice");
    private final Hero own = alice.own(Hero.class);

    @Test
    void anArraysCallbackHearsOnlyOfRealEdits() {
        ArrayProperty<Integer> coins = alice.onServer(Hero.class).coins;
        coins.setAll(List.of(1, 2, 3));
        world.settle();
        coins.add(0, 4);
        coins.remove(2);
        world.settle();
        own.heard.clear();

        upgrade();
        assertThat(own.heard).isEmpty();

        alice.onServer(Hero.class).coins.add(5);
        world.settle();
        assertThat(own.heard).containsExactly(new ArrayProperty.Edits(List.of(3), List.of()));
    }

    @Test
    void anArrayThatIsTooLongForTheClientThroughAnUpgradeIsReportedOnceItFitsAgain() {
        TestWorld library = TestWorld.of(() -> new Library(1));
        TestClient reader = library.join("reader");
        library.handOver(() -> new Library(2));
        for (List<Integer> books : List.of(List.of(1, 2), List.<Integer>of(), List.of(3, 4, 5))) {
            reader.onServer(Shelf.class).books.setAll(books);
            library.settle();
        }
        library.handOver(() -> new Library(3));
        library.settle();
        reader.own(Shelf.class).heard.clear();

        reader.onServer(Shelf.class).books.remove(2);
        library.settle();

        assertThat(List.copyOf(reader.own(Shelf.class).books.asList())).containsExactly(3, 4);
        assertThat(reader.own(Shelf.class).heard).containsExactly(new ArrayProperty.Edits(List.of(0, 1), List.of()));
    }

    @Test
    void aNumberWhoseRangeChangesNeverGoesBackToItsInitialValue() {
        Statue statue = world.server().spawn(Statue.class, made -> made.height.set(70));
        statue.boost();
        world.settle();
        statue.unboost();
        world.settle();

        upgrade();

        assertThat(alice.replicaOf(statue).level()).isEqualTo(Level.BACKGROUND);
        assertThat(alice.replicaOf(statue).height.get()).isEqualTo(70);
    }

    @Test
    void valuesThatWereNeverSentStayInitialWhenTheServerReturnsToTheClientsBuild() {
        upgrade();
        Statue statue = world.server().spawn(Statue.class);
        world.settle();
        Statue seen = alice.replicaOf(statue);

        world.handOver(() -> new Game(false));
        world.settle();

        assertThat(seen.level()).isEqualTo(Level.BACKGROUND);
        assertThat(seen.height.get()).isEqualTo(50);
        assertThat(seen.hat.get()).isEqualTo(Hat.CAP);
    }

    @Test
    void anUnreliableCallThatOvertakesTheWelcomeIsNotReadWithTheOldTypes() {
        alice.link().loss(0.3).delay(Duration.ofMillis(60), Duration.ofMillis(60));

        for (int change = 0; change < 12; change++) {
            boolean isLater = change % 2 == 0;
            world.handOver(() -> new Game(isLater));
            for (int tick = 0; tick < 90; tick++) {
                alice.onServer(Hero.class).ping.call(tick);
                world.tick();
            }
        }

        assertThat(alice.client().state()).isEqualTo(ThrongClient.State.PLAYING);
        assertThat(own.heard).containsOnly("ping");
    }

    private void upgrade() {
        world.handOver(() -> new Game(true));
        world.settle();
    }
}
