package io.throng.model.internal.messages;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.throng.base.internal.bits.MalformedException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class MailboxTest {
    private final Mailbox mailbox = new Mailbox();

    @Test
    void onlyTheNextNumberIsAccepted() {
        assertThat(IntStream.of(1, 1, 3, 2, 3).mapToObj(mailbox::accept))
                .containsExactly(true, false, false, true, true);
    }

    @Test
    void aReplaySendsWhatIsUnacknowledgedInOrder() {
        IntStream.range(0, 3).forEach(i -> mailbox.add(Messages.CALL, new byte[0]));
        drainNumbers();
        mailbox.add(Messages.CALL, new byte[0]);
        mailbox.onAck(1);

        mailbox.replay();

        assertThat(drainNumbers()).containsExactly(2, 3, 4);
    }

    @Test
    void aFullOutboxRefusesUntilSomethingIsAcknowledged() {
        byte[] body = new byte[Mailbox.MAX_BYTES / 3];
        assertThat(IntStream.range(0, 3).mapToObj(i -> mailbox.add(Messages.CALL, body)))
                .containsExactly(true, true, false);

        mailbox.onAck(1);

        assertThat(mailbox.add(Messages.CALL, body)).isTrue();
    }

    @Test
    void acknowledgingWhatWasNeverSentIsMalformed() {
        assertThatThrownBy(() -> mailbox.onAck(1)).isInstanceOf(MalformedException.class);
    }

    private List<Integer> drainNumbers() {
        List<Integer> numbers = new ArrayList<>();
        for (byte[] message = mailbox.poll(); message != null; message = mailbox.poll()) {
            numbers.add((int) message[1]);
        }
        return numbers;
    }
}
