package io.throng.client.internal.link;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.throng.model.internal.messages.Messages;
import io.throng.protocol.internal.events.Events;
import io.throng.protocol.internal.packet.Packets;
import org.junit.jupiter.api.Test;

class TickEventsReaderTest {
    private final Wired wired = new Wired();

    @Test
    void nothingOfATickIsAppliedBeforeItsEnd() {
        wired.welcome().event(Events.SPAWNS, new byte[1]);
        wired.event(Events.MESSAGE, Messages.unnumbered(Messages.UNNUMBERED_CALL, Wired.call(4)));
        assertThat(wired.heard).isEmpty();

        wired.endTickEvents();

        assertThat(wired.heard).containsExactly("onEvent", "onValuesInPlace", "call 4", "onTickEnd");
    }

    @Test
    void anEventFromALaterReleaseIsSkipped() {
        wired.welcome().event(Events.FIRST_SKIPPED, new byte[9]);
        wired.endTickEvents();

        assertThat(wired.heard).containsExactly("onValuesInPlace", "onTickEnd");
    }

    @Test
    void theWelcomeMustComeFirst() {
        assertThatThrownBy(() -> wired.event(Events.SPAWNS, new byte[1])).hasMessageContaining("must come first");
    }

    @Test
    void aTickThatNeverEndsIsNotHeldForever() {
        wired.welcome();

        assertThatThrownBy(() -> {
                    for (int bytes = 0; bytes < 200 << 20; bytes += Packets.MAX_BUNCH_BYTES) {
                        wired.event(Events.HOLDERS, new byte[Packets.MAX_BUNCH_BYTES]);
                    }
                })
                .hasMessageContaining("the size of a tick's events");
    }
}
