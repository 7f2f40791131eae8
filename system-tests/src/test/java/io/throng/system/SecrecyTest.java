package io.throng.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.throng.client.ThrongClient;
import io.throng.engine.internal.core.EngineSettings;
import io.throng.testkit.internal.network.Conditions;
import io.throng.testkit.internal.sim.SimClient;
import io.throng.testkit.internal.sim.Simulation;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Opens every datagram that reaches a client's socket, and looks for the hidden bytes at every bit offset. */
class SecrecyTest {
    private static final String IN_ARRAY = "array-secret";
    private static final String IN_PRIVATE_ACTOR = "gem-secret";
    private static final String AFTER_SALE = "after-the-sale";

    private final Yard game = new Yard();
    private final Simulation world = new Simulation(game, EngineSettings.of(Yard.SMALL), 1);

    @Test
    void hiddenValuesReachOnlyTheOwnersSocketThroughPinsJoinsSalesAndResynchronisations() {
        Yard.Shelf shelf = world.server().spawn(Yard.Shelf.class, spawned -> spawned.secrets.add(IN_ARRAY));
        Yard.Gem gem = world.server().spawn(Yard.Gem.class, spawned -> {
            spawned.engraving.set(IN_PRIVATE_ACTOR);
            spawned.setOwner(shelf);
        });
        var seller = new Spy();
        shelf.setOwner(seller.onServer());
        var bystander = new Spy();
        var buyer = new Spy();
        bystander.client.client().focus().pin(bystander.client.replicaOf(shelf));
        world.server()
                .focus(bystander.onServer().authoritativeClient().orElseThrow())
                .pin(gem);
        bystander.onServer().deliver.call(new Yard.Parcel("", Optional.of(gem), Optional.of(shelf)));
        world.gateway(0).breakLink();
        world.settle();

        shelf.setOwner(buyer.onServer());
        shelf.secrets.add(AFTER_SALE);
        gem.engraving.set(AFTER_SALE);
        world.settle();
        world.gateway(0).breakLink();
        world.settle();

        assertThat(seller.found()).containsExactly(IN_ARRAY, IN_PRIVATE_ACTOR);
        assertThat(buyer.found()).containsExactly(IN_ARRAY, AFTER_SALE);
        assertThat(bystander.found()).isEmpty();
        assertThat(new Spy().found()).isEmpty();
    }

    static String bitsOf(byte[] bytes) {
        return IntStream.range(0, 8 * bytes.length)
                .mapToObj(bit -> String.valueOf(bytes[bit / 8] >> bit % 8 & 1))
                .collect(Collectors.joining());
    }

    private final class Spy {
        final SimClient client;
        private final StringBuilder bits = new StringBuilder();

        Spy() {
            client = world.connect(
                    world.gateway(0),
                    world.token("spy-" + world.server().connections().size(), ""),
                    game,
                    Conditions.PERFECT);
            client.client()
                    .link()
                    .observePackets((packet, offset, length) -> bits.append(bitsOf(Arrays.copyOf(packet, length))));
            world.runUntil("it joins", () -> client.client().state() == ThrongClient.State.PLAYING);
        }

        Yard.Walker onServer() {
            return (Yard.Walker)
                    world.server().find(client.own(Yard.Walker.class).id()).orElseThrow();
        }

        List<String> found() {
            return Stream.of(IN_ARRAY, IN_PRIVATE_ACTOR, AFTER_SALE)
                    .filter(secret -> bits.indexOf(bitsOf(secret.getBytes(UTF_8))) >= 0)
                    .toList();
        }
    }
}
