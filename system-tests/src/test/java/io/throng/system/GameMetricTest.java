package io.throng.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.throng.model.CounterMetric;
import io.throng.model.GaugeMetric;
import io.throng.model.ServerWorld;
import io.throng.testkit.TestWorld;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class GameMetricTest {
    private final TestWorld world = TestWorld.of(() -> types -> {});
    private final ServerWorld server = world.server();
    private final CounterMetric answers = server.counter("answers", "Answers given.", "zone");

    @Test
    void eachSeriesKeepsItsOwnValueWhicheverThreadWritesIt() {
        IntStream.range(0, 10_000).parallel().forEach(i -> answers.increment(i % 4 == 0 ? "a" : "b"));
        server.counter("answers_total", "The same.", "zone").add(0.5, "a");
        GaugeMetric seats = server.gauge("seats", "Seats taken.", "table");
        seats.set(4, "1");
        seats.add(-1, "1");
        seats.set(2, "2");
        seats.remove("2");

        assertThat(world.metric("answers", "a")).isEqualTo(2500.5);
        assertThat(world.metric("answers", "b")).isEqualTo(7500);
        assertThat(world.metric("seats", "1")).isEqualTo(3);
        assertThat(world.metric("seats", "2")).isZero();
    }

    @Test
    void labelValuesBeyondTheBoundShareOneSeries() {
        IntStream.range(0, 1500).forEach(i -> answers.increment("zone " + i));
        answers.increment("zone 0");

        assertThat(world.metric("answers", "zone 0")).isEqualTo(2);
        assertThat(world.metric("answers", "zone 1000")).isZero();
        assertThat(world.metric("answers", "(other)")).isEqualTo(500);
    }

    @Test
    void aMistakeNamesTheWayOut() {
        assertThatThrownBy(answers::increment).hasMessageContaining("has the labels [zone], but was given []");
        assertThatThrownBy(() -> answers.add(-1, "a")).hasMessageContaining("use a gauge");
        assertThatThrownBy(() -> answers.add(Double.NaN, "a")).hasMessageContaining("cannot rise by NaN");
        assertThatThrownBy(() -> server.gauge("answers", "", "zone")).hasMessageContaining("already a counter");
        assertThatThrownBy(() -> server.gauge("round-time", "")).hasMessageContaining("cannot name a metric");
        assertThatThrownBy(() -> server.gauge("a", "", "__name__")).hasMessageContaining("cannot name a label");
        assertThatThrownBy(() -> server.gauge("a", "", "b", "b")).hasMessageContaining("different ones");
        assertThatThrownBy(() -> server.gauge("total", "")).hasMessageContaining("Prometheus reserves");
        assertThatThrownBy(() -> world.metric("answer")).hasMessageContaining("it has [answers]");
        assertThatThrownBy(() -> IntStream.range(0, 256).forEach(i -> server.gauge("g" + i, "")))
                .hasMessageContaining("already has 256");
    }
}
