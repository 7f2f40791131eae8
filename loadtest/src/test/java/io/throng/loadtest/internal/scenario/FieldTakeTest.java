package io.throng.loadtest.internal.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import io.throng.replay.Recording;
import org.junit.jupiter.api.Test;

class FieldTakeTest {
    @Test
    void theFieldTakesUnderAByteForEachActorAndFrame() {
        Recording recording = FieldTake.of(Scenario.FIELD.crowd(10_000, 1), 500).encode();

        assertThat(recording.header()).isEqualTo(new Recording.Header(30, 301, 500, 0.01, 8));
        assertThat(recording.id().size()).isLessThan(500 * 301);
    }
}
