package io.throng.engine.internal.calls;

import static org.assertj.core.api.Assertions.assertThat;

import io.throng.model.internal.messages.Mailbox;
import org.junit.jupiter.api.Test;

class CallLimitsTest {
    private static final long SECOND_NS = 1_000_000_000L;

    private final CallLimits limits = new CallLimits(0);

    @Test
    void aDeclaredLimitAllowsABurstOfTwoSecondsAndThenItsRate() {
        assertThat(callsAllowed(10, 0)).isEqualTo(20);
        assertThat(callsAllowed(10, SECOND_NS)).isEqualTo(10);
        assertThat(callsAllowed(10, 60 * SECOND_NS)).isEqualTo(20);
    }

    @Test
    void aVeryLowLimitStillAllowsOneCall() {
        assertThat(callsAllowed(0.1, 0)).isEqualTo(1);
        assertThat(callsAllowed(0.1, 9 * SECOND_NS)).isZero();
        assertThat(callsAllowed(0.1, 10 * SECOND_NS)).isEqualTo(1);
    }

    @Test
    void theDefaultLimitAllowsAWholeOutboxAtOnce() {
        assertThat(callsAllowed(0, 0)).isEqualTo(Mailbox.MAX_MESSAGES);
        assertThat(callsAllowed(0, SECOND_NS)).isEqualTo(500);
    }

    @Test
    void eachRpcOfEachTypeHasItsOwnLimit() {
        callsAllowed(10, 0);

        assertThat(limits.takeCall(0, 1, 10, 0)).isTrue();
        assertThat(limits.takeCall(1, 0, 10, 0)).isTrue();
    }

    @Test
    void anOutageAddsTheCallsThatItHeldUpOnlyOnce() {
        limits.onOutage(5 * SECOND_NS, 100 * SECOND_NS);

        assertThat(callsAllowed(10, 100 * SECOND_NS)).isEqualTo(50 + 20);
        assertThat(callsAllowed(10, 101 * SECOND_NS)).isEqualTo(10);
    }

    @Test
    void anOutagesCreditLapsesAfterFifteenSeconds() {
        limits.onOutage(5 * SECOND_NS, 100 * SECOND_NS);

        assertThat(callsAllowed(10, 115 * SECOND_NS)).isEqualTo(20);
    }

    @Test
    void anOutageCountsForNoMoreThanTheServersTimeout() {
        limits.onOutage(1000 * SECOND_NS, 2000 * SECOND_NS);

        assertThat(callsAllowed(10, 2000 * SECOND_NS)).isEqualTo(45 * 10 + 20);
    }

    private int callsAllowed(double perSecond, long nowNs) {
        int calls = 0;
        while (calls < 100_000 && limits.takeCall(0, 0, perSecond, nowNs)) {
            calls++;
        }
        return calls;
    }
}
