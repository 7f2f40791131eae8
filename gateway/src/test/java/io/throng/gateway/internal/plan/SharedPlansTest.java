package io.throng.gateway.internal.plan;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class SharedPlansTest {
    private final SharedPlans plans = new SharedPlans();

    @Test
    void equalPlansAreOneObjectUntilManyOthersHaveComeBetween() {
        SendPlan first = plans.share(at(0));
        assertThat(plans.share(at(0))).isSameAs(first);

        for (int rate = 1; rate < 1000; rate++) {
            assertThat(plans.share(at(rate))).isEqualTo(at(rate));
        }

        assertThat(plans.share(at(0))).isEqualTo(first).isNotSameAs(first);
    }

    private static SendPlan at(int bytesPerSecond) {
        return new SendPlan(Fidelity.FULL, bytesPerSecond, 0, 0, 0, false, false);
    }
}
