package io.throng.model.internal.messages;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.throng.base.internal.bits.MalformedException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ExchangeTest {
    private final Exchange exchange = new Exchange();

    @Test
    void onlyTheNextNumberIsAccepted() {
        assertThat(IntStream.of(1, 1, 3, 2, 3).mapToObj(exchange::accept))
                .containsExactly(true, false, false, true, true);
    }

    @Test
    void aReplaySendsWhatIsUnacknowledgedInOrder() {
        IntStream.range(0, 3).forEach(i -> exchange.add(Messages.CALL, new byte[0]));
        drainNumbers();
        exchange.add(Messages.CALL, new byte[0]);
        exchange.onAck(1);

        exchange.replay();

        assertThat(drainNumbers()).containsExactly(2, 3, 4);
    }

    @Test
    void aFullOutboxRefusesUntilSomethingIsAcknowledged() {
        byte[] body = new byte[Exchange.MAX_BYTES / 3];
        assertThat(IntStream.range(0, 3).mapToObj(i -> exchange.add(Messages.CALL, body)))
                .containsExactly(true, true, false);

        exchange.onAck(1);

        assertThat(exchange.add(Messages.CALL, body)).isTrue();
    }

    @Test
    void acknowledgingWhatWasNeverSentIsMalformed() {
        assertThatThrownBy(() -> exchange.onAck(1)).isInstanceOf(MalformedException.class);
    }

    private List<Integer> drainNumbers() {
        List<Integer> numbers = new ArrayList<>();
        for (byte[] message = exchange.poll(); message != null; message = exchange.poll()) {
            numbers.add((int) message[1]);
        }
        return numbers;
    }
}
