package io.throng.engine.internal.calls;

import static io.throng.engine.internal.TinyWorld.pawnOf;
import static org.assertj.core.api.Assertions.assertThat;

import io.throng.base.internal.bits.BitReader;
import io.throng.base.internal.bits.BitWriter;
import io.throng.engine.internal.RecordingRoute;
import io.throng.engine.internal.TinyWorld;
import io.throng.engine.internal.TinyWorld.Crate;
import io.throng.engine.internal.TinyWorld.Pawn;
import io.throng.engine.internal.counters.EngineCounter;
import io.throng.engine.internal.players.ClientConnection;
import io.throng.model.CallRefusal;
import io.throng.model.MorpheusActor;
import io.throng.model.internal.counters.GameCounter;
import io.throng.model.internal.messages.Messages;
import io.throng.model.internal.types.ActorValues;
import io.throng.model.internal.values.Codecs;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Clients' calls and writes, as the bytes that a gateway forwards. */
class InputDispatcherTest {
    private final TinyWorld world = new TinyWorld();
    private final ClientConnection alice = world.connect("alice");
    private final ClientConnection bob = world.connect("bob");
    private final Pawn pawn = pawnOf(alice);

    @Test
    void numberedCallsRunOnceAndInOrder() {
        for (int number : new int[] {1, 1, 3, 2, 3}) {
            world.input(alice, call(number, pawn, "score", 10 * number, 0));
        }

        assertThat(pawn.scores).containsExactly(10, 20, 30);
        assertThat(world.count(GameCounter.CALLS_OUT_OF_ORDER)).isEqualTo(2);
    }

    @Test
    void aRefusedCallUsesUpItsNumberAndIsReportedBeforeTheAcknowledgement() {
        world.input(alice, call(1, pawn, "score", -1, 0));
        world.input(alice, call(2, pawn, "score", 5, 0));
        world.tick();

        assertThat(pawn.scores).containsExactly(5);
        assertThat(world.route.takeKinds(alice)).containsExactly(Messages.REFUSED, Messages.ACK);
    }

    @Test
    void refusalsAreCountedByRpcAndReason() {
        Crate crate = world.crate();
        byte[] late = call(3, crate, "open", 1, 0);
        world.server.destroy(crate);

        world.input(bob, call(1, pawn, "score", 1, 0));
        world.input(bob, call(2, pawn, "score", 1, 0));
        world.input(bob, late);

        assertThat(world.parts.callCounts.read().all())
                .filteredOn(count -> count.byClients() > 0)
                .containsExactly(
                        new CallCounts.Count("(unknown)", 1, 0, Map.of(CallRefusal.NO_ACTOR, 1L)),
                        new CallCounts.Count(
                                world.recordOf(pawn).values.type.name() + ".score",
                                2,
                                0,
                                Map.of(CallRefusal.NOT_ALLOWED, 2L)));
    }

    @Test
    void aCallMadeBeforeTheClientHeardThatItOwnsTheActorIsRefused() {
        Crate crate = world.crate();
        world.ticks(4);
        crate.setOwner(pawn);
        world.tick();

        world.input(alice, call(1, crate, "open", 7, 4));
        assertThat(crate.coins.get()).isZero();
        world.input(alice, call(2, crate, "open", 7, 5));
        assertThat(crate.coins.get()).isEqualTo(7);
    }

    @Test
    void inputThroughAnotherGatewayIsIgnored() {
        world.parts.inputs.onInput(
                new RecordingRoute(), alice.id(), new BitReader().wrap(call(1, pawn, "score", 1, 0)));

        assertThat(pawn.scores).isEmpty();
        assertThat(world.count(EngineCounter.INPUTS_STALE)).isEqualTo(1);
    }

    @Test
    void aNumberedMessageFromANewerClientIsSkippedButABrokenOneIsCounted() {
        world.input(alice, Messages.withSerial(Messages.FIRST_SKIPPED, 1, new byte[0]));
        world.input(alice, new byte[] {Messages.FIRST_SKIPPED - 1});
        world.input(alice, new byte[] {Messages.WRITE});
        world.input(alice, call(2, pawn, "score", 5, 0));

        assertThat(pawn.scores).containsExactly(5);
        assertThat(world.count(EngineCounter.INPUTS_MALFORMED)).isEqualTo(2);
    }

    @Test
    void theStatusRequestsOfOneTickGetOneAnswer() {
        for (int number = 1; number <= 3; number++) {
            world.input(alice, Messages.withSerial(Messages.STATUS, number, new byte[0]));
        }
        world.tick();
        assertThat(world.route.takeKinds(alice)).containsExactly(Messages.STATUS, Messages.ACK);

        world.server.focus(alice).allowPins(false);
        world.tick();
        assertThat(world.route.takeKinds(alice)).isEmpty();
    }

    @Test
    void aWriteThatWasOvertakenIsIgnored() {
        world.input(alice, write(2, 0, "speed", 8));
        world.input(alice, write(1, 0, "speed", 3));

        assertThat(pawn.speed.get()).isEqualTo(8);
    }

    @Test
    void aClientWritesOnlyTheClientAuthorityPropertiesOfItsOwnActors() {
        world.input(bob, write(1, 0, "speed", 5));
        world.input(alice, write(1, 0, "health", 5));

        assertThat(List.of(pawn.speed.get(), pawn.health.get())).containsOnly(0);
        assertThat(world.count(GameCounter.WRITES_WITHOUT_AUTHORITY)).isEqualTo(2);
    }

    @Test
    void afterAVetoWritesAreIgnoredUntilTheClientHasSeenTheCorrection() {
        world.input(alice, write(1, 0, "speed", 11));
        world.input(alice, write(2, 0, "speed", 4));
        world.tick();
        assertThat(pawn.speed.get()).isZero();
        assertThat(world.route.takeKinds(alice)).containsExactly(Messages.CORRECTION);

        world.input(alice, write(3, 1, "speed", 4));

        assertThat(pawn.speed.get()).isEqualTo(4);
    }

    private byte[] call(int number, MorpheusActor actor, String rpc, int argument, int heardTick) {
        int index = world.recordOf(actor).values.type.rpc(rpc);
        byte[] encoded = Codecs.of(Integer.class).encode(argument);
        return Messages.withSerial(
                Messages.CALL, number, Messages.callViewing(actor.id(), index, encoded, 0, heardTick));
    }

    private byte[] write(int number, int correctionsSeen, String name, int value) {
        ActorValues values = world.recordOf(pawn).values.copy();
        int property = values.type.property(name);
        values.fields[values.type.start(property)] = value;
        var out = new BitWriter();
        Messages.writeWrite(out, pawn.id(), number, correctionsSeen, values, each -> each == property);
        return out.toBytes();
    }
}
