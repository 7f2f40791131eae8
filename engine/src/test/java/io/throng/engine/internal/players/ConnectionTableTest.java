package io.throng.engine.internal.players;

import static io.throng.engine.internal.TinyWorld.pawnOf;
import static org.assertj.core.api.Assertions.assertThat;

import io.throng.engine.internal.TinyWorld;
import io.throng.engine.internal.TinyWorld.Crate;
import io.throng.engine.internal.TinyWorld.Pawn;
import io.throng.engine.internal.TinyWorld.Wallet;
import io.throng.model.DisconnectReason;
import io.throng.model.Group;
import io.throng.model.internal.messages.Mailbox;
import io.throng.model.internal.messages.Messages;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ConnectionTableTest {
    private final TinyWorld world = new TinyWorld();
    private final ClientConnection alice = world.connect("alice");
    private final Crate crate = world.server.spawn(Crate.class, spawned -> spawned.setOwner(pawnOf(alice)));

    @Test
    void aKickedPlayerIsClosedAtOnceAndLeavesATickAfterItsLastMessages() {
        Pawn pawn = pawnOf(alice);
        crate.whisper.call(1);
        world.server.kick(alice, "rude");
        assertThat(world.server.connections()).isEmpty();

        world.tick();
        assertThat(world.route.takeKinds(alice)).containsExactly(Messages.CALL);
        assertThat(world.route.endings).containsEntry(alice, DisconnectReason.KICKED);
        assertThat(pawn.isAlive()).isTrue();

        world.tick();
        assertThat(world.hooks).containsExactly("join alice", "leave alice");
        assertThat(pawn.isAlive()).isFalse();
    }

    @Test
    void aTickSendsPrivateValuesThenCallsThenPrivateDepartures() {
        Wallet old = world.server.spawn(Wallet.class, alice, unused -> {});
        world.tick();
        world.route.takeKinds(alice);

        world.server.destroy(old);
        crate.whisper.call(1);
        world.server.spawn(Wallet.class, alice, unused -> {});
        world.tick();

        assertThat(world.route.takeKinds(alice)).containsExactly(Messages.PRIVATE, Messages.CALL, Messages.PRIVATE);
    }

    @Test
    void onlyUnacknowledgedCallsAreSentAgain() {
        IntStream.range(0, 3).forEach(crate.whisper::call);
        world.tick();
        world.route.takeKinds(alice);

        alice.outbound.onAck(2);
        world.parts.connections.resend(alice);

        assertThat(world.route.takeKinds(alice)).containsExactly(Messages.CALL);
    }

    @Test
    void aCallHoldsItsActorUntilTheClientAcknowledgesOrIsDropped() {
        crate.whisper.call(1);
        world.tick();
        assertThat(world.recordOf(crate).isHeld()).isTrue();
        alice.outbound.onAck(1);
        assertThat(world.recordOf(crate).isHeld()).isFalse();

        crate.whisper.call(2);
        world.tick();
        world.parts.connections.drop(alice, DisconnectReason.CLOSED, "");
        assertThat(world.recordOf(crate).isHeld()).isFalse();
    }

    @Test
    void oneCallMoreThanTheOutboxHoldsEndsTheConnection() {
        IntStream.range(0, Mailbox.MAX_MESSAGES).forEach(crate.whisper::call);
        world.tick();
        assertThat(alice.isOpen()).isTrue();

        crate.whisper.call(0);
        world.tick();

        assertThat(world.route.endings).containsEntry(alice, DisconnectReason.OVERFLOW);
    }

    @Test
    void aPlayerThatLeavesIsTakenOutOfItsGroups() {
        Group team = world.server.newGroup("team");
        team.add(alice);

        world.parts.connections.drop(alice, DisconnectReason.CLOSED, "");
        world.tick();

        assertThat(team.members()).isEmpty();
    }
}
