package io.throng.fuzz;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class OracleTest {
    private static final List<byte[]> KEPT = new ArrayList<>();

    /** Trusts the length that its input's first byte states, in KiB. */
    private static final class Gullible implements Target {
        @Override
        public List<byte[]> seeds() {
            return List.of();
        }

        @Override
        public Consumer<byte[]> prepare() {
            KEPT.clear();
            KEPT.add(new byte[1 << 20]);
            return input -> KEPT.add(new byte[input[0] * 1024]);
        }
    }

    private final Oracle oracle = new Oracle(new Gullible(), 8192, 100);

    @Test
    void aShortInputMayNotAllocateMuch() {
        assertThatThrownBy(() -> oracle.verify(new byte[] {100})).hasMessageContaining("over the limit of 8292");
    }

    @Test
    void aLongInputMayAndItsSetUpIsFree() {
        oracle.verify(Arrays.copyOf(new byte[] {100}, 1000));
    }

    @Test
    void anUndeclaredExceptionIsAFinding() {
        assertThatThrownBy(() -> oracle.verify(new byte[] {-1})).isInstanceOf(NegativeArraySizeException.class);
    }

    @ParameterizedTest
    @EnumSource
    void anInputFindsItsWayBackToItsTarget(Targets target) {
        assertThat(Targets.of(target.mark(new byte[0]))).contains(target);
    }
}
