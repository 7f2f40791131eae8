package io.throng.client.internal.link;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.throng.model.internal.messages.Messages;
import io.throng.protocol.internal.events.Events;
import io.throng.protocol.internal.packet.Packets;
import org.junit.jupiter.api.Test;

class TickEventsReaderTest {
    private final ScriptedLink link = new ScriptedLink();

    @Test
    void nothingOfATickIsAppliedBeforeItsEnd() {
        link.welcome().event(Events.SPAWNS, new byte[1]);
        link.event(Events.MESSAGE, Messages.unnumbered(Messages.UNNUMBERED_CALL, ScriptedLink.call(4)));
        assertThat(link.heard).isEmpty();

        link.endTickEvents();

        assertThat(link.heard).containsExactly("onEvent", "onValuesInPlace", "call 4", "onTickEnd");
    }

    @Test
    void anEventFromALaterReleaseIsSkipped() {
        link.welcome().event(Events.FIRST_SKIPPED, new byte[9]);
        link.endTickEvents();

        assertThat(link.heard).containsExactly("onValuesInPlace", "onTickEnd");
    }

    @Test
    void theWelcomeMustComeFirst() {
        assertThatThrownBy(() -> link.event(Events.SPAWNS, new byte[1])).hasMessageContaining("must come first");
    }

    @Test
    void aTickThatNeverEndsIsNotHeldForever() {
        link.welcome();

        assertThatThrownBy(() -> {
                    for (int bytes = 0; bytes < 200 << 20; bytes += Packets.MAX_BUNCH_BYTES) {
                        link.event(Events.HOLDERS, new byte[Packets.MAX_BUNCH_BYTES]);
                    }
                })
                .hasMessageContaining("the size of a tick's events");
    }
}
