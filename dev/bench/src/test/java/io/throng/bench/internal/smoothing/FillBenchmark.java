package io.throng.bench.internal.smoothing;

import io.throng.client.Crowd;
import io.throng.client.ThrongClient;
import io.throng.testkit.internal.network.Conditions;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/**
 * One frame's fill of 10,000 moving actors. A whole simulated world runs between frames, so updates arrive as they would
 * and the caches are as cold as a game would leave them.
 */
@State(Scope.Thread)
@BenchmarkMode(Mode.SampleTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 3, time = 3)
@Measurement(iterations = 4, time = 3)
@Fork(value = 1, jvmArgsAppend = "--add-opens=java.base/jdk.internal.misc=ALL-UNNAMED")
public class FillBenchmark {
    private final Field field = new Field(1, Conditions.PERFECT);
    private final ThrongClient client = field.clients.get(0).client();
    private final float[] poses = new float[Field.ACTORS * Crowd.STRIDE];

    @Setup(org.openjdk.jmh.annotations.Level.Invocation)
    public void nextFrame() {
        field.frame();
    }

    @Benchmark
    public int fill() {
        return client.crowd().fill(client.world().time(), poses);
    }
}
