package io.throng.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.throng.model.ArrayProperty;
import io.throng.model.WorldSettings;
import io.throng.testkit.TestClient;
import io.throng.testkit.TestWorld;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;

class ArrayTest {
    private final Yard server = new Yard();
    private final TestWorld world = TestWorld.of(() -> server, Yard.SMALL);
    private final Yard.Shelf shelf = Yard.shelfAt(world, 1);
    private final TestClient alice = new Yard().join(world);
    private final Yard.Shelf copy = alice.replicaOf(shelf);

    @Test
    void anEditToALargeArrayCostsBytesAndReportsItsIndices() {
        shelf.numbers.setAll(IntStream.range(0, 20_000).boxed().toList());
        world.settle();
        world.settle();
        copy.edits.clear();
        long before = alice.link().bytesToClient();

        shelf.numbers.remove(0);
        shelf.numbers.set(9_000, -1);
        shelf.numbers.add(15_000, -2);
        shelf.numbers.remove(19_999);
        shelf.numbers.set(3, shelf.numbers.get(3));
        world.run(Duration.ofMillis(200));

        assertThat(copy.numbers.asList()).isEqualTo(shelf.numbers.asList());
        assertThat(copy.edits).containsExactly(new ArrayProperty.Edits(List.of(9_000, 15_000), List.of(0, 19_999)));
        assertThat(alice.link().bytesToClient() - before).isLessThan(200);
    }

    @Test
    void appendingOnEveryTickWhileSomeoneJoinsLosesAndRepeatsNothing() {
        TestClient bob = world.connect("bob", "", new Yard());
        for (int tick = 0; tick < 30; tick++) {
            shelf.numbers.add(tick);
            world.tick();
        }
        world.settle();

        assertThat(bob.replicaOf(shelf).numbers.asList())
                .isEqualTo(IntStream.range(0, 30).boxed().toList());
    }

    @net.jqwik.api.Property(seed = "1", tries = 25, shrinking = ShrinkingMode.OFF)
    void randomEditsUnderLossOnlyEverShowAListThatTheServerHad(@ForAll long seed) {
        var random = new SplittableRandom(seed);
        var lossy = TestWorld.of(Yard::new, Yard.SMALL.withBudgetKbps(random.nextBoolean() ? 500 : 64), seed);
        Yard.Shelf edited = Yard.shelfAt(lossy, 1);
        TestClient client = lossy.join();
        Yard.Gem gem = Yard.gemFor(lossy, client.onServer(Yard.Walker.class), 1);
        client.link().loss(0.25).delay(Duration.ofMillis(60), Duration.ofMillis(50));
        Yard.Shelf shown = client.replicaOf(edited);
        List<Integer> plain = new ArrayList<>();
        List<List<Integer>> history = new ArrayList<>(List.of(List.of()));
        List<Integer> followed = new ArrayList<>();

        for (int tick = 0; tick < 200; tick++) {
            for (int edits = random.nextInt(6); edits > 0; edits--) {
                long editSeed = random.nextLong();
                Stream.of(plain, edited.numbers.asList(), gem.facets.asList())
                        .forEach(list -> edit(list, new SplittableRandom(editSeed)));
            }
            history.add(List.copyOf(plain));
            lossy.tick();
            int seen = history.indexOf(shown.numbers.asList());
            assertThat(seen).isNotNegative();
            history.subList(0, seen).clear();
            follow(shown, followed);
        }
        lossy.run(Duration.ofSeconds(10));

        assertThat(shown.numbers.asList()).isEqualTo(plain);
        assertThat(client.replicaOf(gem).facets.asList()).isEqualTo(plain);
    }

    @Test
    void anActorThatComesBackToTheForegroundReportsWhatChangedMeanwhile() {
        Yard.row(world, 5);
        shelf.numbers.setAll(List.of(1, 2, 3, 4));
        world.settle();
        shelf.movement.moveTo(900, 0, 0);
        world.settle();
        copy.edits.clear();

        shelf.numbers.remove(1);
        world.settle();
        assertThat(copy.numbers.isCurrent()).isFalse();
        assertThat(copy.numbers).containsExactly(1, 2, 3, 4);
        shelf.movement.moveTo(1, 0, 0);
        world.settle();

        assertThat(copy.edits).containsExactly(new ArrayProperty.Edits(List.of(), List.of(1)));
    }

    @Test
    void anOwnerOnlyArrayFollowsItsOwner() {
        shelf.secrets.add("hidden");
        world.settle();
        assertThat(copy.secrets).isEmpty();

        shelf.setOwner(alice.onServer(Yard.Walker.class));
        world.settle();
        assertThat(copy.secrets).containsExactly("hidden");

        shelf.clearOwner();
        world.settle();
        assertThat(copy.secrets).isEmpty();
    }

    @Test
    void anElementThatRefersToADestroyedActorIsReportedAsChanged() {
        Yard.Shelf other = Yard.shelfAt(world, 2);
        shelf.neighbours.setAll(List.of(Optional.of(shelf), Optional.of(other)));
        world.settle();
        copy.edits.clear();

        world.server().destroy(other);
        world.settle();

        assertThat(copy.neighbours.asList()).isEqualTo(List.of(Optional.of(copy), Optional.empty()));
        assertThat(copy.edits).containsExactly(new ArrayProperty.Edits(List.of(1), List.of()));
    }

    @Test
    void aClientWritesASmallArrayAndIsCorrectedWhenTheServerRefuses() {
        ArrayProperty<Integer> hotbar = alice.own(Yard.Walker.class).hotbar;
        hotbar.add(7);
        world.settle();
        hotbar.add(13);
        assertThat(hotbar).containsExactly(7, 13);
        world.settle();

        assertThat(hotbar).containsExactly(7);
        assertThat(alice.onServer(Yard.Walker.class).hotbar).containsExactly(7);
        assertThat(server.log).containsExactly("hotbar was []");
    }

    @Test
    void mistakesThrowAndChangeNothing() {
        var plank = new Yard.Plank(Yard.Wood.OAK, 1);
        shelf.planks.setAll(List.of(plank, plank));

        assertThatThrownBy(() -> shelf.planks.add(plank)).hasMessageContaining("planks: it would have 3 elements");
        assertThatThrownBy(() -> shelf.planks.set(0, new Yard.Plank(Yard.Wood.OAK, Float.NaN)))
                .hasMessageContaining("NaN");
        assertThatThrownBy(() -> shelf.planks.remove(2)).isInstanceOf(IndexOutOfBoundsException.class);
        assertThatThrownBy(() -> shelf.secrets.setAll(Collections.nCopies(5, "x".repeat(59_000))))
                .hasMessageContaining("over the limit of 262144");
        assertThatThrownBy(() -> copy.numbers.add(1)).hasMessageContaining("no authority");
        assertThat(shelf.planks).containsExactly(plank, plank);
    }

    @Test
    void aForegroundOfHugeValuesArrivesBitByBitInsteadOfOverflowing() {
        var wide = TestWorld.of(Yard::new, WorldSettings.STANDARD.withBudgetKbps(20_000));
        TestClient client = wide.join();
        List<Yard.Shelf> shelves = Yard.row(wide, 50);
        for (String letter : List.of("a", "b")) {
            shelves.forEach(each -> each.label.set(letter.repeat(60_000)));
            wide.tick();
            wide.runUntil(
                    "all arrive",
                    () -> client.world().actors(Yard.Shelf.class).stream()
                                    .filter(each -> each.label.get().startsWith(letter))
                                    .count()
                            == 50);
        }

        assertThat(client.client().disconnect()).isEmpty();
    }

    private static void edit(List<Integer> list, SplittableRandom random) {
        int index = random.nextInt(list.size() + 1);
        switch (index == list.size() ? 0 : random.nextInt(40) % 38 / 6) {
            case 0, 1 -> list.add(index, random.nextInt(5));
            case 2, 3 -> list.set(index, random.nextInt());
            case 4, 5 -> list.remove(index);
            default -> {
                list.subList(index, Math.min(list.size(), index + random.nextInt(300)))
                        .clear();
                list.addAll(
                        random.nextInt(list.size() + 1),
                        random.ints(random.nextInt(400)).boxed().toList());
            }
        }
    }

    /** With one report since the last look, the elements that it does not name must be the old ones, in order. */
    private static void follow(Yard.Shelf shown, List<Integer> before) {
        List<Integer> now = List.copyOf(shown.numbers.asList());
        if (shown.edits.size() == 1) {
            ArrayProperty.Edits edits = shown.edits.get(0);
            Iterator<Integer> survivors = IntStream.range(0, before.size())
                    .filter(i -> !edits.removed().contains(i))
                    .mapToObj(before::get)
                    .iterator();
            IntStream.range(0, now.size())
                    .filter(i -> !edits.changed().contains(i))
                    .forEach(i -> {
                        while (!survivors.next().equals(now.get(i))) {
                            // One that was set to something else.
                        }
                    });
        } else if (shown.edits.isEmpty()) {
            assertThat(now).isEqualTo(before);
        }
        shown.edits.clear();
        before.clear();
        before.addAll(now);
    }
}
