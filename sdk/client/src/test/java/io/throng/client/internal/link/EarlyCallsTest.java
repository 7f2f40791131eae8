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

/** The welcome counts as the first tick's events, so a call sent after 1 has overtaken nothing. */
class EarlyCallsTest {
    private final ScriptedLink link = new ScriptedLink().welcome();

    @Test
    void aCallWhoseActorsAreHeldDoesNotWaitForTheEventsThatItOvertook() {
        receive(1, 5);

        assertThat(link.calls()).containsExactly("call 1");
    }

    @Test
    void aCallThatOvertookNothingDoesNotWaitForAMissingActor() {
        link.holdsActors = false;
        receive(1, 1);

        assertThat(link.calls()).containsExactly("call 1");
    }

    @Test
    void waitingCallsRunInOrderOnceTheirActorsHaveBegunPlay() {
        link.holdsActors = false;
        receive(1, 9);
        receive(2, 9);
        link.endTickEvents();
        assertThat(link.calls()).isEmpty();

        link.holdsActors = true;
        link.endTickEvents();

        assertThat(link.calls()).containsExactly("call 1", "call 2");
    }

    @Test
    void aCallGivesUpWaitingBeforeTheDestroysOfTheTickThatItOvertook() {
        link.holdsActors = false;
        receive(1, 2);

        link.event(Events.DESTROYS, new byte[1]);
        link.endTickEvents();

        assertThat(link.heard).containsExactly("onValuesInPlace", "call 1", "onEvent", "onTickEnd");
    }

    @Test
    void theCountOfTicksWrapsAtSixteenBits() {
        link.holdsActors = false;
        IntStream.range(1, 65_535).forEach(i -> link.session.early.onTickApplied());
        receive(1, 65_537);

        link.endTickEvents();
        assertThat(link.calls()).isEmpty();

        link.endTickEvents();
        assertThat(link.calls()).containsExactly("call 1");
    }

    @Test
    void callsBeyond256WaitingAreDroppedAndCounted() {
        link.holdsActors = false;
        IntStream.range(0, 260).forEach(i -> receive(1, 2));

        link.endTickEvents();

        assertThat(link.calls()).hasSize(256);
        assertThat(link.counters.get(GameCounter.UNRELIABLE_CALLS_DROPPED)).isEqualTo(4);
    }

    private void receive(int rpc, int ticksSent) {
        var bunch = new BitWriter();
        bunch.writeInt(ticksSent & 0xFFFF, 16);
        byte[] call = Messages.unnumbered(Messages.UNNUMBERED_CALL, ScriptedLink.call(rpc));
        bunch.writeBytes(call, 0, call.length);
        link.session.onUnreliable(StateBunches.CALL, ticksSent, new BitReader().wrap(bunch.toBytes()));
    }
}
