package io.throng.gateway.internal.packing;

import static org.assertj.core.api.Assertions.assertThat;

import io.throng.gateway.internal.plan.Demand;
import io.throng.gateway.internal.plan.SendPlan;
import io.throng.model.internal.settings.Profile;
import io.throng.protocol.internal.packet.Packets;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BudgetTest {
    private static final long TICK_NS = Profile.STANDARD.settings().tickNs();

    private static final SendPlan NARROW =
            SendPlan.NONE.revise(Profile.STANDARD.settings(), 6000, Packets.FULL_PACE, new Demand());

    private final Budget budget = new Budget(Profile.STANDARD.settings(), 0);

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 5})
    void aNarrowPathIsFilledHoweverLateThePassesAre(int ticksPerPass) {
        int sent = 0;
        for (int tick = ticksPerPass; tick <= 300; tick += ticksPerPass) {
            budget.refill(NARROW, tick * TICK_NS);
            sent += budget.available();
            budget.spend(budget.available());
        }

        assertThat(sent).isBetween(59_000, 60_500);
    }

    @Test
    void theBackgroundGetsItsShareOfANarrowPathThatIsAlwaysInDebt() {
        int sent = 0;
        for (int tick = 1; tick <= 300; tick++) {
            budget.refill(NARROW, tick * TICK_NS);
            budget.spend(400);
            assertThat(budget.isInDebt()).isTrue();
            sent += budget.dueToBackground();
            budget.onBackground(budget.dueToBackground());
        }

        assertThat(sent).isBetween(8900, 9100);
    }

    @Test
    void aQuietClientOnANarrowPathSavesUpLittle() {
        IntStream.rangeClosed(1, 30).forEach(tick -> budget.refill(NARROW, tick * TICK_NS));

        assertThat(budget.available()).isBetween(299, 300);
    }
}
