package io.throng.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.throng.model.DisconnectReason;
import io.throng.model.internal.counters.GameCounter;
import io.throng.model.internal.messages.Mailbox;
import io.throng.system.TestGame.Avatar;
import io.throng.system.TestGame.Crate;
import io.throng.system.TestGame.Letter;
import io.throng.testkit.internal.sim.SimClient;
import io.throng.testkit.internal.sim.Simulation;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CallTest {
    private final TestGame game = new TestGame();
    private final Simulation world = game.simulate();
    private final SimClient alice = world.join("alice");
    private final Avatar avatar = alice.own(Avatar.class);

    @Test
    void aMulticastReachesOnlyThoseWhoHoldTheActorInTheForeground() {
        List<Crate> crates = TestGame.row(world, 5);
        world.settle();

        crates.get(1).ring.call("first");
        crates.get(1).ring.call("second");
        crates.get(4).ring.call("too far");
        world.settle();

        assertThat(alice.replicaOf(crates.get(1)).log).containsExactly("begin 0", "first", "second");
        assertThat(alice.replicaOf(crates.get(4)).log).containsExactly("begin 0");
    }

    @Test
    void aCallMadeJustBeforeADestroyRunsFirst() {
        Crate crate = TestGame.row(world, 1).get(0);
        world.settle();
        Crate copy = alice.replicaOf(crate);

        crate.ring.call("last words");
        world.server().destroy(crate);
        world.settle();

        assertThat(copy.log).containsExactly("begin 0", "last words", "end");
    }

    @Test
    void anActorThatLivesForOneTickStillDeliversItsCall() {
        Letter letter =
                world.server().spawn(Letter.class, world.server().connections().get(0), spawned -> {});
        letter.read.call("hello");
        world.server().destroy(letter);
        world.settle();

        assertThat(game.lettersRead).containsExactly("hello");
    }

    @Test
    void anOpenRpcLearnsItsCallerAndRunsAtOnceOnTheServer() {
        Crate crate = TestGame.row(world, 1).get(0);
        crate.knock.call("tap");
        world.settle();

        alice.replicaOf(crate).knock.call("bang");
        world.settle();

        assertThat(crate.log).containsExactly("begin 0", "tap from the server", "bang from alice");
    }

    @Test
    void aLargeArgumentArrivesWhole() {
        Crate crate = TestGame.row(world, 1).get(0);
        world.settle();

        alice.replicaOf(crate).knock.call("y".repeat(60_000));
        world.settle();

        assertThat(crate.log).last().isEqualTo("y".repeat(60_000) + " from alice");
    }

    @Test
    void anExceptionInAHandlerIsCountedAndLaterCallsRun() {
        avatar.explode.call(1f);
        avatar.ask.call(1);
        world.settle();

        assertThat(world.server().parts.counters.get(GameCounter.GAME_EXCEPTIONS))
                .isOne();
        assertThat(avatar.answered).containsExactly(1);
    }

    @Test
    void aFullOutboxPushesBackOnTheClientAndLosesNothing() {
        IntStream.range(0, Mailbox.MAX_MESSAGES).forEach(avatar.ask::call);

        assertThatThrownBy(() -> avatar.ask.call(-1)).hasMessageContaining("too many calls");
        world.runUntil("all are answered", () -> avatar.answered.size() == Mailbox.MAX_MESSAGES);
        assertThat(avatar.answered).isSorted().doesNotHaveDuplicates();
    }

    @Test
    void aClientThatTheServerOutrunsIsEndedWithThatReason() {
        IntStream.rangeClosed(0, Mailbox.MAX_MESSAGES).forEach(TestGame.onServer(world, alice).answer::call);
        world.settle();

        assertThat(alice.client().disconnect().orElseThrow().reason()).isEqualTo(DisconnectReason.OVERFLOW);
    }
}
