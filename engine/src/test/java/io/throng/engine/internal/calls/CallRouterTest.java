package io.throng.engine.internal.calls;

import static io.throng.engine.internal.TinyWorld.pawnOf;
import static org.assertj.core.api.Assertions.assertThat;

import io.throng.engine.internal.TinyWorld;
import io.throng.engine.internal.TinyWorld.Crate;
import io.throng.engine.internal.players.ClientConnection;
import io.throng.model.internal.messages.Mailbox;
import io.throng.model.internal.messages.Messages;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CallRouterTest {
    private final TinyWorld world = new TinyWorld();

    @Test
    void aMulticastGoesToTheForegroundUnlessItsActorIsBoosted() {
        Crate crate = world.crate();
        world.tick();

        crate.creak.call(0);
        crate.explode.call(0);
        crate.boost();
        crate.creak.call(0);

        assertThat(world.tick().lines)
                .containsExactly("call 1 to FOREGROUND", "call 2 to EVERYONE", "call 3 to EVERYONE");
    }

    @Test
    void aClientRpcGoesToTheAuthorityRatherThanTheOwner() {
        ClientConnection alice = world.connect("alice");
        ClientConnection bob = world.connect("bob");
        Crate crate = world.server.spawn(Crate.class, alice, spawned -> spawned.setOwner(pawnOf(bob)));

        crate.whisper.call(0);
        world.tick();

        assertThat(world.route.takeKinds(alice)).containsExactly(Messages.CALL);
        assertThat(world.route.takeKinds(bob)).isEmpty();
    }

    @Test
    void tryCallStopsWhenTheOutboxIsHalfFull() {
        Crate crate = world.server.spawn(Crate.class, world.connect("alice"), unused -> {});

        long made = IntStream.range(0, Mailbox.MAX_MESSAGES)
                .filter(crate.whisper::tryCall)
                .count();

        assertThat(made).isEqualTo(Mailbox.MAX_MESSAGES / 2);
    }
}
