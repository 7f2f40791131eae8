package io.throng.system;

import static org.assertj.core.api.Assertions.assertThat;

import io.throng.model.Level;
import io.throng.model.WorldSettings;
import io.throng.testkit.TestClient;
import io.throng.testkit.TestWorld;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What a connection meets only after hours. */
class LongevityTest {
    private final Yard server = new Yard();
    private final Yard hers = new Yard();
    private final TestWorld world = TestWorld.of(() -> server, WorldSettings.HIGH_FIDELITY.withPlaces(3, 10));

    @Test
    void anActorThatChangesAfterAHundredThousandIdleTicksIsSeenAtEveryLevel() {
        List<Yard.Shelf> row = Yard.row(world, 20);
        List<Yard.Shelf> shelves = List.of(row.get(0), row.get(6), row.get(19));
        TestClient alice = hers.join(world);
        // Two different versions, so that a prediction from them would be far out by then.
        world.settle();
        shelves.forEach(shelf -> shelf.movement.moveTo(shelf.movement.x(), 0.64, 0));
        world.settle();

        for (int tick = 0; tick < 100_000; tick++) {
            world.tick();
        }
        shelves.forEach(shelf -> shelf.movement.moveTo(shelf.movement.x(), 1.28, 0));
        shelves.get(0).label.set("awake");
        world.run(Duration.ofSeconds(1));

        List<Yard.Shelf> copies = shelves.stream().map(alice::replicaOf).toList();
        assertThat(copies)
                .extracting(Yard.Shelf::level)
                .containsExactly(Level.FOREGROUND, Level.MIDGROUND, Level.BACKGROUND);
        assertThat(copies).extracting(copy -> copy.movement.y()).containsOnly(1.28);
        assertThat(copies.get(0).label.get()).isEqualTo("awake");
    }

    /** Each tick has one batch of events and a packet each way, all numbered in 16 bits, and 260 bytes of a 24-bit stream. */
    @Test
    void callsCarryOnAfterPacketSequencesStreamOffsetsAndTickEventCountsHaveWrapped() {
        TestClient alice = hers.join(world);
        Yard.Gem gem = Yard.gemFor(world, alice.onServer(Yard.Walker.class), 1);
        world.settle();
        Yard.Gem herGem = alice.replicaOf(gem);
        Yard.Walker walker = alice.onServer(Yard.Walker.class);
        List<String> sent =
                IntStream.range(0, 67_000).mapToObj(i -> i + ".".repeat(260)).toList();

        for (int i = 0; i < sent.size(); i++) {
            // The streams wrap at about the 60,000th call, and the rest soon after.
            alice.link().loss(i > 55_000 ? 0.01 : 0);
            herGem.polish.call(sent.get(i));
            walker.deliver.call(Yard.Parcel.of(sent.get(i)));
            world.tick();
        }
        world.settle();

        assertThat(server.log.equals(sent))
                .as("the server ran each call once, in order")
                .isTrue();
        assertThat(hers.log.equals(sent))
                .as("the client ran each call once, in order")
                .isTrue();
        assertUnreliableCallsStillWaitForTheirActors(alice, walker);
    }

    private void assertUnreliableCallsStillWaitForTheirActors(TestClient alice, Yard.Walker walker) {
        hers.log.clear();
        alice.link().loss(0.3);
        for (int i = 0; i < 100; i++) {
            Yard.Shelf shelf = Yard.shelfAt(world, 1);
            world.tick();
            walker.toss.call(new Yard.Parcel("catch", Optional.empty(), Optional.of(shelf)));
            world.tick();
        }
        world.settle();

        assertThat(hers.log).isNotEmpty().containsOnly("catch shelf 0");
    }
}
