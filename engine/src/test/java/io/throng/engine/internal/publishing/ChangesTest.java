package io.throng.engine.internal.publishing;

import static io.throng.engine.internal.TinyWorld.pawnOf;
import static org.assertj.core.api.Assertions.assertThat;

import io.throng.engine.internal.Published;
import io.throng.engine.internal.TinyWorld;
import io.throng.engine.internal.TinyWorld.Crate;
import io.throng.engine.internal.TinyWorld.Wallet;
import io.throng.engine.internal.players.ClientConnection;
import io.throng.link.internal.batch.DownlinkWriter;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The crate is in slot 0, and positions are published in centimetres. */
class ChangesTest {
    private final TinyWorld world = new TinyWorld();
    private final Crate crate = world.crate();

    @BeforeEach
    void publishTheSpawn() {
        world.tick();
    }

    @Test
    void onlyTheLastValueOfATickIsPublishedAndOnlyOnce() {
        crate.movement.moveTo(9, 9, 9);
        crate.movement.moveTo(1, 2, -2.56);
        crate.coins.set(4);
        crate.coins.set(5);

        assertThat(world.tick().lines).containsExactly("move 0 by [100, 200, -256]", "update 0 to [5]");
        assertThat(world.tick().lines).isEmpty();
    }

    @Test
    void aValueThatIsPutBackWithinTheTickIsNotPublished() {
        crate.movement.moveTo(1, 0, 0);
        crate.coins.set(4);
        crate.label.set("fragile");

        crate.movement.moveTo(0, 0, 0);
        crate.coins.set(0);
        crate.label.set("");

        assertThat(world.tick().lines).isEmpty();
    }

    @Test
    void aTickHasSpawnsThenValuesThenCallsThenDestructions() {
        crate.creak.call(0);
        crate.label.set("fragile");
        crate.movement.teleport(1, 0, 0);
        world.server.destroy(crate);
        world.crate();

        assertThat(world.tick().lines)
                .containsExactly(
                        "spawn 1",
                        "blob 1",
                        "move 0 by [100, 0, 0]",
                        "update 0 to [1]",
                        "blob 0",
                        "call 1 to FOREGROUND",
                        // This is the log's mark, which follows every other call.
                        "call " + Integer.MAX_VALUE + " to EVERYONE",
                        "destroy 0");
    }

    @Test
    void anActorThatReusesARowInheritsNothingFromIt() {
        crate.coins.set(5);
        world.server.destroy(crate);
        world.tick();
        Crate next = world.crate();
        world.tick();

        next.coins.set(5);

        assertThat(world.tick().lines).containsExactly("update 0 to [5]");
    }

    @Test
    void gatewaysAreToldNothingOfAPrivateActor() {
        Wallet wallet = world.server.spawn(Wallet.class);
        assertThat(world.tick().lines).isEmpty();

        wallet.coins.set(5);
        world.server.destroy(wallet);
        assertThat(world.tick().lines).isEmpty();
    }

    @Test
    void aChangeOfOwningConnectionIsPublished() {
        ClientConnection alice = world.connect("alice");
        world.tick();

        crate.setOwner(pawnOf(alice));

        assertThat(world.tick().lines).containsExactly("owner of 0 is " + alice.id());
    }

    @Test
    void aSnapshotHasADestroyedActorOnlyIfItIsHeldAndTheGatewayMissedItsEnd() {
        world.recordOf(crate).hold();
        world.server.destroy(crate);
        world.server.destroy(world.crate());
        world.tick();

        assertThat(departedSince(1)).containsExactly("spawn 0", "blob 0", "destroy 0");
        assertThat(departedSince(2)).isEmpty();
    }

    @Test
    void aMoveThatIsTooLongForAStepIsAnUpdate() {
        crate.movement.moveTo(2.56, 0, 0);

        assertThat(world.tick().lines).containsExactly("update 0 to [256]");
    }

    private List<String> departedSince(int tick) {
        var out = new DownlinkWriter();
        world.parts.snapshots.writeDeparted(out, tick);
        return new Published(out).lines;
    }
}
