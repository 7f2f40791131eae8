package io.throng.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.throng.testkit.TestClient;
import io.throng.testkit.TestWorld;
import java.time.Duration;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class UnreliableCallTest {
    private final Yard server = new Yard();
    private final Yard hers = new Yard();
    private final TestWorld world = TestWorld.of(() -> server, Yard.SMALL);
    private final TestClient alice = hers.join(world);
    private final Yard.Walker her = alice.onServer(Yard.Walker.class);

    @Test
    void underLossSomeAreLostInEachDirectionAndNoneRunsTwice() {
        alice.link().loss(0.3).delay(Duration.ofMillis(30), Duration.ofMillis(30));
        for (int i = 0; i < 200; i++) {
            alice.own(Yard.Walker.class).shout.call("up " + i);
            her.toss.call(Yard.Parcel.of("down " + i));
            world.tick();
        }
        world.settle();

        assertThat(server.log).doesNotHaveDuplicates().hasSizeBetween(110, 170);
        assertThat(hers.log).doesNotHaveDuplicates().hasSizeBetween(110, 170);
    }

    @Test
    void oneDoesNotWaitForALostReliableCall() {
        world.settle();
        her.deliver.call(Yard.Parcel.of("reliable"));
        alice.link().dropNext(1);
        world.tick();
        her.toss.call(Yard.Parcel.of("unreliable"));
        world.settle();

        assertThat(hers.log).containsExactly("unreliable", "reliable");
    }

    @Test
    void oneThatOvertakesTheSpawnOfItsArgumentWaitsForIt() {
        world.settle();
        Yard.Shelf shelf = world.server().spawn(Yard.Shelf.class, spawned -> spawned.tag.set(5));
        Yard.Gem gem = Yard.gemFor(world, her, 6);
        alice.link().dropNext(1);
        world.tick();
        her.toss.call(new Yard.Parcel("late", Optional.of(gem), Optional.of(shelf)));
        world.settle();

        assertThat(hers.log).containsExactly("late gem 6 shelf 5");
    }

    @Test
    void aMulticastRunsOnAnActorThatIsDestroyedInTheSameTickEvenIfItIsNew() {
        Yard.Shelf old = Yard.shelfAt(world, 1);
        world.settle();
        Yard.Shelf gone = Yard.shelfAt(world, 3);
        world.server().destroy(gone);
        world.settle();
        Yard.Shelf brief = Yard.shelfAt(world, 2);

        old.rattle.call(Yard.Parcel.of("old"));
        brief.rattle.call(new Yard.Parcel("brief", Optional.empty(), Optional.of(gone)));
        world.server().destroy(old);
        world.server().destroy(brief);
        world.settle();

        assertThat(hers.log).containsExactly("old", "brief");
    }

    @Test
    void aFloodIsDroppedWithinTheBudgetAndEndsNothing() {
        // A client has a larger budget until every page has had its first refresh.
        world.run(Duration.ofSeconds(1));
        long before = alice.link().bytesToClient();
        for (int tick = 0; tick < 30; tick++) {
            IntStream.range(0, 2000).forEach(i -> her.toss.call(Yard.Parcel.of("x".repeat(900))));
            world.tick();
        }

        // A second's budget, a tenth of that saved up, and the debt of one last datagram and of the foreground.
        assertThat(alice.link().bytesToClient() - before).isLessThan(62_500 + 6_250 + 1_500);
        assertThat(hers.log).isNotEmpty();
        assertThat(alice.client().disconnect()).isEmpty();
    }

    @Test
    void anArgumentTooLargeForOnePacketIsRefusedAtTheCall() {
        assertThatThrownBy(() -> her.toss.call(Yard.Parcel.of("x".repeat(1000))))
                .hasMessageContaining("over the limit of 1000 for an unreliable call");
    }
}
