package io.throng.client.internal.link;

import static org.assertj.core.api.Assertions.assertThat;

import io.throng.model.internal.counters.GameCounter;
import io.throng.model.internal.messages.Messages;
import io.throng.protocol.internal.events.Events;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Each of the engine's calls runs once, however a gateway repeats or reorders them. */
class IncomingMessagesTest {
    private final ScriptedLink link = new ScriptedLink().welcome();

    @Test
    void aNumberedCallRunsOnceAndInOrder() {
        IntStream.of(1, 1, 3, 2, 3).forEach(number -> message(Messages.CALL, number));

        assertThat(link.calls()).containsExactly("call 1", "call 2", "call 3");
        assertThat(link.counters.get(GameCounter.CALLS_OUT_OF_ORDER)).isEqualTo(2);
    }

    @Test
    void aLoggedMulticastRunsOnlyIfItsSerialIsNew() {
        IntStream.of(5, 9, 5, 9, 12).forEach(serial -> message(Messages.LOGGED_MULTICAST, serial));

        assertThat(link.calls()).containsExactly("call 5", "call 9", "call 12");
    }

    private void message(int kind, int number) {
        link.event(Events.MESSAGE, Messages.withSerial(kind, number, ScriptedLink.call(number)));
        link.endTickEvents();
    }
}
