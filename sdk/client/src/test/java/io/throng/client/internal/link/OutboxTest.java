package io.throng.client.internal.link;

import static org.assertj.core.api.Assertions.assertThat;

import io.throng.base.internal.counters.Counters;
import io.throng.model.CallRefusal;
import io.throng.model.internal.counters.GameCounter;
import io.throng.model.internal.focus.FocusValue;
import io.throng.model.internal.messages.Mailbox;
import io.throng.model.internal.messages.Messages;
import io.throng.protocol.internal.packet.PacketLink;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class OutboxTest {
    private final Counters counters = new Counters();
    private final Outbox outbox = new Outbox(() -> 0, counters);
    private final List<String> refused = new ArrayList<>();

    @Test
    void aRefusalReachesOnlyTheCallThatItNames() {
        Stream.of("first", "second", "third").forEach(this::call);

        outbox.onRefused(2, CallRefusal.VETOED);
        outbox.onRefused(2, CallRefusal.VETOED);
        outbox.onAck(3);
        outbox.onRefused(3, CallRefusal.VETOED);

        assertThat(refused).containsExactly("second VETOED");
    }

    @Test
    void aFullOutboxTakesCallsAgainOnceTheEngineHasAcknowledgedSome() {
        IntStream.range(0, Mailbox.MAX_MESSAGES).forEach(i -> call("filler"));
        assertThat(outbox.call(1, 0, new byte[0], 0)).isFalse();
        assertThat(outbox.isUnderHalf()).isFalse();

        outbox.onAck(1);

        assertThat(outbox.call(1, 0, new byte[0], 0)).isTrue();
    }

    @Test
    void unreliableCallsBeyondAFewPacketsAreDroppedAndCounted() {
        IntStream.range(0, 20).forEach(i -> outbox.callUnreliably(1, 0, new byte[1000], 0));

        assertThat(counters.get(GameCounter.UNRELIABLE_CALLS_DROPPED)).isEqualTo(10);
    }

    @Test
    void aDisconnectRefusesOnlyTheCallsThatAreStillUnanswered() {
        Stream.of("first", "second", "third").forEach(this::call);
        outbox.onAck(1);

        outbox.refuseUnanswered();
        outbox.refuseUnanswered();

        assertThat(refused).containsExactly("second DISCONNECTED", "third DISCONNECTED");
    }

    @Test
    void aFocusWaitsUntilTheOneBeforeIsAcknowledged() {
        outbox.sendFocus(() -> FocusValue.DEFAULT);
        flush();
        outbox.sendFocus(() -> FocusValue.DEFAULT);
        outbox.sendFocus(() -> FocusValue.DEFAULT);
        flush();
        assertThat(outbox.mailbox.lastAdded()).isOne();

        outbox.onAck(1);
        flush();
        outbox.onAck(2);
        flush();

        assertThat(outbox.mailbox.lastAdded()).isEqualTo(2);
    }

    @Test
    void aTransfersControlMessageWaitsForRoomAndIsNotLost() {
        IntStream.range(0, Mailbox.MAX_MESSAGES).forEach(i -> call("filler"));
        outbox.control(new byte[1]);
        flush();
        assertThat(outbox.mailbox.lastAdded()).isEqualTo(Mailbox.MAX_MESSAGES);

        outbox.onAck(5);
        flush();

        assertThat(outbox.mailbox.lastAdded()).isEqualTo(Mailbox.MAX_MESSAGES + 1);
    }

    private void flush() {
        PacketLink packets = new ScriptedLink().session.packets;
        outbox.flush(packets.begin(0, 0), packets.reliable());
    }

    private void call(String name) {
        assertThat(outbox.call(1, 0, new byte[0], 0)).isTrue();
        outbox.watchLastCall(new Outbox.PendingCall() {
            @Override
            public Messages.Call encodeAgain() {
                throw new AssertionError("the types have not changed");
            }

            @Override
            public void onAnswer(byte[] answer) {
                throw new AssertionError(name + " awaits no answer");
            }

            @Override
            public void onRefused(CallRefusal reason) {
                refused.add(name + " " + reason);
            }
        });
    }
}
