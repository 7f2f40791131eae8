package io.throng.system;

import static org.assertj.core.api.Assertions.assertThat;

import io.throng.model.Level;
import io.throng.testkit.TestClient;
import io.throng.testkit.TestWorld;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PrivateActorTest {
    private final Yard server = new Yard();
    private final Yard hers = new Yard();
    private final Yard his = new Yard();
    private final TestWorld world = TestWorld.of(() -> server, Yard.SMALL);
    private final TestClient alice = hers.join(world);
    private final TestClient bob = his.join(world);
    private final Yard.Walker her = alice.onServer(Yard.Walker.class);
    private final Yard.Walker him = bob.onServer(Yard.Walker.class);

    @Test
    void itExistsOnlyForItsOwnerAndMovesWithOwnership() {
        Yard.Gem gem = Yard.gemFor(world, her, 3);
        world.settle();
        gem.carats.set(4);
        gem.hum.call("hum");
        alice.replicaOf(gem).polish.call("polished");
        world.settle();
        assertThat(alice.replicaOf(gem).level()).isEqualTo(Level.FOREGROUND);
        assertThat(bob.world().find(gem.id())).isEmpty();

        gem.setOwner(him);
        gem.carats.set(5);
        world.settle();

        assertThat(hers.log).containsExactly("carats were 3", "hum", "gem gone");
        assertThat(his.log).isEmpty();
        assertThat(server.log).containsExactly("polished");
        assertThat(alice.world().find(gem.id())).isEmpty();
        assertThat(bob.replicaOf(gem).carats.get()).isEqualTo(5);
    }

    @Test
    void twoHundredThousandCostAnotherClientNotOneByte() {
        assertThat(bytesToBystander(200_000)).isEqualTo(bytesToBystander(0));
    }

    @Test
    void aWarehouseArrivesAtThePaceOfTheLinkAndACallJumpsTheQueueWithItsActors() {
        List<Yard.Gem> gems = IntStream.range(0, 30_000)
                .mapToObj(i -> Yard.gemFor(world, her, i))
                .toList();
        gems.get(29_999).glint.call("last");
        her.deliver.call(new Yard.Parcel("with", Optional.of(gems.get(29_998)), Optional.empty()));

        world.runUntil("both calls run", () -> hers.log.size() == 2);
        assertThat(hers.log).containsExactly("last 29999", "with gem 29998");
        assertThat(alice.world().actors(Yard.Gem.class)).hasSizeLessThan(10_000);

        world.runUntil(
                "all arrive", () -> alice.world().actorCount() == world.server().actorCount());
        assertThat(alice.client().disconnect()).isEmpty();
    }

    @Test
    void aCallMadeJustBeforeItIsLostRunsAndShowsNothingFromAfterwards() {
        Yard.Gem traded = Yard.gemFor(world, her, 1);
        traded.glint.call("traded");
        traded.setOwner(him);
        traded.carats.set(999);
        Yard.Gem broken = Yard.gemFor(world, her, 2);
        broken.glint.call("broken");
        world.server().destroy(broken);
        world.settle();

        assertThat(hers.log).containsExactly("traded 1", "broken 2", "gem gone", "gem gone");
    }

    @Test
    void itsAuthoritativeClientWritesItEvenWhileAnotherOwnsIt() {
        Yard.Gem gem = world.server().spawn(Yard.Gem.class, alice.connection(), spawned -> spawned.setOwner(him));
        world.settle();

        alice.own(Yard.Gem.class).engraving.set("for bob");
        world.settle();

        assertThat(bob.replicaOf(gem).engraving.get()).isEqualTo("for bob");
        assertThat(bob.replicaOf(gem).isOwned()).isTrue();
        assertThat(alice.replicaOf(gem).isOwned()).isFalse();
    }

    @Test
    void aMulticastsArgumentIsThereForItsOwnerAndEmptyForOthers() {
        Yard.shelfAt(world, 1)
                .creak
                .call(new Yard.Parcel("look", Optional.of(Yard.gemFor(world, her, 7)), Optional.empty()));
        world.settle();

        assertThat(hers.log).containsExactly("look gem 7");
        assertThat(his.log).containsExactly("look");
    }

    private static long bytesToBystander(int gems) {
        var world = TestWorld.of(Yard::new);
        Yard.Walker hoarder = world.join().onServer(Yard.Walker.class);
        List<Yard.Gem> hoard = IntStream.range(0, gems)
                .mapToObj(i -> Yard.gemFor(world, hoarder, 1))
                .toList();
        Yard.Shelf shelf = Yard.shelfAt(world, 1);
        TestClient bystander = world.join();
        for (int tick = 0; tick < 30; tick++) {
            int carats = tick;
            hoard.stream().limit(1000).forEach(gem -> gem.carats.set(carats));
            shelf.movement.moveTo(tick, 0, 0);
            world.tick();
        }
        return bystander.link().bytesToClient();
    }
}
