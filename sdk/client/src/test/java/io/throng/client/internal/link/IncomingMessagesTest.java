package io.throng.client.internal.link;

import static org.assertj.core.api.Assertions.assertThat;

import io.throng.base.internal.bits.BitReader;
import io.throng.base.internal.bits.BitWriter;
import io.throng.model.internal.counters.GameCounter;
import io.throng.model.internal.messages.Messages;
import io.throng.protocol.internal.events.Events;
import io.throng.protocol.internal.state.StateBunches;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Each of the engine's calls runs once, however a gateway repeats or reorders them. */
class IncomingMessagesTest {
    private final Wired wired = new Wired().welcome();

    @Test
    void aNumberedCallRunsOnlyInItsTurn() {
        IntStream.of(1, 1, 3, 2, 3).forEach(number -> message(Messages.CALL, number));

        assertThat(wired.calls()).containsExactly("call 1", "call 2", "call 3");
        assertThat(wired.counters.get(GameCounter.CALLS_OUT_OF_ORDER)).isEqualTo(2);
    }

    @Test
    void aLoggedMulticastRunsOnlyIfItsSerialIsNew() {
        IntStream.of(5, 9, 5, 9, 12).forEach(serial -> message(Messages.LOGGED_MULTICAST, serial));

        assertThat(wired.calls()).containsExactly("call 5", "call 9", "call 12");
    }

    @Test
    void anUnreliableCallThatOvertakesItsActorWaitsForTheTickThatSpawnsIt() {
        wired.holdsActors = false;
        var bunch = new BitWriter();
        bunch.writeInt(2, 16);
        byte[] call = Messages.unnumbered(Messages.UNNUMBERED_CALL, Wired.call(7));
        bunch.writeBytes(call, 0, call.length);

        wired.session.onUnreliable(StateBunches.CALL, 2, new BitReader().wrap(bunch.toBytes()));
        assertThat(wired.calls()).isEmpty();

        wired.endTickEvents();
        assertThat(wired.calls()).containsExactly("call 7");
    }

    private void message(int kind, int number) {
        wired.event(Events.MESSAGE, Messages.withSerial(kind, number, Wired.call(number)));
        wired.endTickEvents();
    }
}
