package io.throng.bench.internal;

import io.throng.base.internal.bits.BitReader;
import io.throng.base.internal.bits.BitWriter;
import io.throng.gateway.internal.learning.Learner;
import io.throng.gateway.internal.ranking.Ranker;
import io.throng.gateway.internal.ranking.SpatialIndex;
import io.throng.loadtest.internal.motion.Crowd;
import io.throng.loadtest.internal.motion.Motion;
import io.throng.loadtest.internal.scenario.Scenario;
import io.throng.model.Level;
import io.throng.model.internal.hosting.ActorClasses;
import io.throng.model.internal.settings.Profile;
import io.throng.model.internal.settings.ReplicationSettings;
import io.throng.model.internal.settings.TransferSettings;
import io.throng.model.internal.types.WorldDescription;
import io.throng.protocol.internal.codes.CodeTable;
import io.throng.protocol.internal.codes.Codebook;
import io.throng.protocol.internal.codes.PairReader;
import io.throng.protocol.internal.seal.AesGcm;
import io.throng.protocol.internal.seal.Datagrams;
import io.throng.protocol.internal.seal.Seal;
import io.throng.protocol.internal.state.ActorCodec;
import io.throng.protocol.internal.state.ActorCodecs;
import io.throng.protocol.internal.state.Baselines;
import io.throng.protocol.internal.state.PoseCodec;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** The innermost loops, each over the 10,000 actors of the {@code field} scenario, with their data in the cache. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 2, time = 1)
@Measurement(iterations = 3, time = 1)
@Fork(value = 1, jvmArgsAppend = "--add-opens=java.base/jdk.internal.misc=ALL-UNNAMED")
public class KernelBenchmark {
    private static final int ACTORS = 10_000;
    private static final int RATIO = Baselines.ratio(6, 3, 0);

    private final ReplicationSettings settings = Profile.STANDARD.settings();
    private final ActorCodec codec = new ActorCodecs(new WorldDescription(
                    settings,
                    TransferSettings.DEFAULT,
                    ActorClasses.of(new VettedGame()).types()))
            .of(Level.MIDGROUND)[0];
    private final int fields = codec.fields();

    // The older baseline, the newer and the present, as stored and at the midground's precision.
    private final int[][] stored = new int[3][ACTORS * fields];
    private final int[][] rows = new int[3][ACTORS * fields];

    private final long[][] poses = new long[3][ACTORS];
    private final PoseCodec poseCodec = new PoseCodec(Level.MIDGROUND, settings);
    private final byte[] otherAngles = new byte[ACTORS];
    private final int[] inOrder = IntStream.range(0, ACTORS).toArray();
    private final long[] packed = new long[ACTORS];
    private final long[] entries = new long[2 * Integer.highestOneBit(ACTORS)];
    private final SpatialIndex index = new SpatialIndex(ACTORS);
    private final Ranker ranker = new Ranker(index);
    private final byte[] marks = new byte[ACTORS];
    private final Seal seal = new Seal(AesGcm.JDK, false, 1, new byte[32], new byte[16], new byte[16]);
    private final byte[] packet = new byte[650];
    private final byte[] datagram = new byte[Datagrams.MAX_BYTES];
    private final BitWriter out = new BitWriter();
    private final int[] point = new int[3];
    private CodeTable table;
    private Codebook book;
    private byte[] coded;
    private int viewer;

    @Setup
    public void walkAndLearn() {
        Crowd crowd = Scenario.FIELD.crowd(ACTORS, 1);
        List<Motion> motions =
                IntStream.range(0, ACTORS).mapToObj(crowd::motion).toList();
        var learner = new Learner(Level.MIDGROUND, settings.tickHz());
        // The last second is not learnt from.
        for (int tick = 1; tick <= 330; tick++) {
            motions.forEach(motion -> motion.advance(1.0 / settings.tickHz()));
            if (tick % 3 == 0) {
                sample(motions);
            }
            learner.onTick(5000, false);
            learner.onPass(1);
            for (; tick > 90 && tick < 300 && learner.isListening(); viewer = (viewer + 1) % ACTORS) {
                codec.writeDelta(out.clear(), rows[2], viewer * fields, baselines(), learner.nextRows(1));
            }
        }
        table = learner.inUse().table;
        book = table.book();
        encodeCoded();
        Arrays.setAll(entries, slot -> slot < ACTORS ? BitWriter.entryOf(packed[slot]) : 0);
        coded = copyCodes().toBytes();
        buildIndex();
    }

    @Benchmark
    @OperationsPerInvocation(ACTORS)
    public long[] encodePlain() {
        poseCodec.packPlain(poses[2], poses[1], poses[0], otherAngles, RATIO, ACTORS, packed);
        return packed;
    }

    @Benchmark
    @OperationsPerInvocation(ACTORS)
    public long[] encodeCoded() {
        for (int slot = 0; slot < ACTORS; slot++) {
            packed[slot] = poseCodec.pack(poses[2][slot], poses[1][slot], poses[0][slot], 0, RATIO, table);
        }
        return packed;
    }

    @Benchmark
    @OperationsPerInvocation(ACTORS)
    public BitWriter copyCodes() {
        out.clear().writeEntries(entries, inOrder, 0, ACTORS);
        return out;
    }

    @Benchmark
    @OperationsPerInvocation(ACTORS)
    public int[] decodeCoded() {
        var in = new BitReader().wrap(coded);
        PairReader pairs = PairReader.forPrefixCodes().begin(book, in);
        Baselines from = baselines();
        for (int at = 0; at < ACTORS * fields; at += fields) {
            codec.readDelta(in, rows[2], at, from, pairs);
        }
        return rows[2];
    }

    @Benchmark
    @OperationsPerInvocation(ACTORS)
    public SpatialIndex buildIndex() {
        index.clear(ACTORS);
        for (int slot = 0; slot < ACTORS; slot++) {
            index.add(slot, stored[2][slot * fields], stored[2][slot * fields + 1], stored[2][slot * fields + 2]);
        }
        index.build();
        return index;
    }

    @Benchmark
    public int rankNearest550() {
        viewer = (viewer + 1) % ACTORS;
        System.arraycopy(stored[2], viewer * fields, point, 0, 3);
        return ranker.rank(point, 550, 5300, marks, 0);
    }

    @Benchmark
    public int sealDatagram() {
        return seal.seal(packet, packet.length, datagram);
    }

    private Baselines baselines() {
        return new Baselines().set(6, 3, rows[1], 0, rows[0]);
    }

    private void sample(List<Motion> motions) {
        Collections.rotate(Arrays.asList(stored), -1);
        Collections.rotate(Arrays.asList(rows), -1);
        Collections.rotate(Arrays.asList(poses), -1);
        int[] row = new int[fields];
        for (int slot = 0; slot < ACTORS; slot++) {
            motions.get(slot).toFields(settings.metresPerUnit(), row);
            System.arraycopy(row, 0, stored[2], slot * fields, fields);
            codec.quantise(row, 0, rows[2], slot * fields);
            poses[2][slot] = poseCodec.pose(row[0], row[1], row[2], row[3]);
        }
    }
}
