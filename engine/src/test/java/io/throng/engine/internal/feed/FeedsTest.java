package io.throng.engine.internal.feed;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.summingInt;
import static org.assertj.core.api.Assertions.assertThat;

import io.throng.engine.internal.TinyWorld;
import io.throng.engine.internal.TinyWorld.Crate;
import io.throng.engine.internal.core.Engine;
import io.throng.engine.internal.core.EngineSettings;
import io.throng.engine.internal.counters.EngineCounter;
import io.throng.engine.internal.levels.LevelText;
import io.throng.link.internal.batch.Backlog;
import io.throng.link.internal.batch.Batch;
import io.throng.link.internal.batch.Chunk;
import io.throng.link.internal.batch.DownlinkReader;
import io.throng.link.internal.batch.Outlet;
import io.throng.link.internal.batch.UplinkWriter;
import io.throng.link.internal.sbe.ChunkKind;
import io.throng.model.internal.admission.Attempt;
import io.throng.model.internal.admission.Ticket;
import io.throng.model.internal.settings.WorldLimits;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.agrona.DirectBuffer;
import org.junit.jupiter.api.Test;

/** Counts the work that an engine does in each tick and each poll while many gateways attach at once. */
class FeedsTest {
    private static final int KIB = 1024;
    private static final int POLLS_PER_TICK = 8;

    private final Engine engine = new Engine(
            types -> types.add(Crate.class, Crate::new),
            LevelText.NONE,
            new EngineSettings(TinyWorld.SETTINGS),
            1,
            Runnable::run,
            0);
    private final List<FakeGateway> gateways = new ArrayList<>();
    private long nowNs;
    private int bytesOfPoll;
    private int mostBytesOfAPoll;

    @Test
    void aTickListsAQuarterOfFortyFourThousandPlayersAndThoseGatewaysShareItsSnapshot() {
        link(16, 2750);
        long snapshotsBefore = snapshotsBuilt();

        gateways.forEach(FakeGateway::attach);
        ticks(4);

        assertThat(gateways).allMatch(gateway -> gateway.listed == 2750);
        assertThat(gateways.stream()
                        .collect(groupingBy(gateway -> gateway.snapshotTick, summingInt(gateway -> gateway.listed)))
                        .values())
                .containsExactly(11_000, 11_000, 11_000, 11_000);
        assertThat(snapshotsBuilt() - snapshotsBefore).isEqualTo(4);
    }

    @Test
    void gatewaysWithTenThousandPlayersInAllShareOneSnapshot() {
        link(16, 625);
        long snapshotsBefore = snapshotsBuilt();

        gateways.forEach(FakeGateway::attach);
        ticks(1);

        assertThat(gateways).allMatch(gateway -> gateway.listed == 625);
        assertThat(snapshotsBuilt() - snapshotsBefore).isEqualTo(1);
    }

    @Test
    void aGatewayThatAttachesOnEveryTickKeepsNoOtherWaiting() {
        link(2, 10_000);

        gateways.get(1).attach();
        for (int tick = 0; tick < 2; tick++) {
            gateways.get(0).attach();
            ticks(1);
        }

        assertThat(gateways.get(1).listed).isEqualTo(10_000);
    }

    @Test
    void aPollSendsLittleOfTheSnapshotsAndEveryGatewayGetsTheWorldAndEachLaterTick() {
        link(16, 0);
        IntStream.range(0, 10_000).forEach(unused -> engine.world().spawn(Crate.class));
        ticks(1);
        long snapshotsBefore = snapshotsBuilt();
        mostBytesOfAPoll = 0;

        gateways.forEach(FakeGateway::attach);
        ticks(6);

        assertThat(mostBytesOfAPoll).isBetween(512 * KIB, 640 * KIB);
        assertThat(snapshotsBuilt() - snapshotsBefore).isEqualTo(1);
        assertThat(gateways).allMatch(gateway -> gateway.actors == 10_000 && gateway.ticks == 6);
    }

    private void link(int count, int playersEach) {
        for (int id = 1; id <= count; id++) {
            gateways.add(new FakeGateway(id));
        }
        gateways.forEach(FakeGateway::attach);
        ticks(1);
        gateways.forEach(gateway -> gateway.connect(playersEach));
        ticks(1);
    }

    private void ticks(int count) {
        for (int poll = 0; poll < count * POLLS_PER_TICK; poll++) {
            nowNs += poll % POLLS_PER_TICK == 0 ? TinyWorld.SETTINGS.tickNs() : 0;
            engine.inbox().offerTicks(nowNs);
            bytesOfPoll = 0;
            engine.poll();
            mostBytesOfAPoll = Math.max(mostBytesOfAPoll, bytesOfPoll);
        }
    }

    private long snapshotsBuilt() {
        return engine.world().parts.counters.get(EngineCounter.SNAPSHOTS_BUILT);
    }

    /** Counts what it has been sent since it last attached. */
    private final class FakeGateway implements Outlet, DownlinkReader.WorldListener, DownlinkReader.SessionListener {
        int snapshotTick;
        int ticks;
        int actors;
        int listed;

        private final int id;
        private final Backlog uplink;
        private final UplinkWriter writer = new UplinkWriter();
        private final Chunk chunk = new Chunk();
        private final Batch batch = new Batch();
        private int epoch;

        FakeGateway(int id) {
            this.id = id;
            uplink = new Backlog(id, (buffer, offset, length) -> {
                engine.inbox().offerMessage(buffer, offset, length, nowNs);
                return true;
            });
            engine.inbox().offerGateway(id, this, nowNs);
        }

        void attach() {
            epoch++;
            ticks = 0;
            actors = 0;
            listed = 0;
            batch.clear();
            writer.attach(1, engine.world().tick());
            send();
        }

        void connect(int players) {
            for (int session = 1; session <= players; session++) {
                int token = id * 100_000 + session;
                writer.connect(session, new Ticket(token, WorldLimits.DEFAULT.name(), "p" + token, "", Attempt.ONLY));
                if (session % 500 == 0 || session == players) {
                    send();
                }
            }
        }

        @Override
        public boolean offer(DirectBuffer buffer, int offset, int length) {
            bytesOfPoll += length;
            if (chunk.wrap(buffer, offset, length) && chunk.epoch() == epoch) {
                batch.append(chunk.payload(), 0, chunk.payload().capacity());
                if (chunk.kind() == ChunkKind.LAST) {
                    new DownlinkReader().read(batch, this, this);
                    batch.clear();
                }
            }
            return true;
        }

        @Override
        public void onTick(int tick) {
            snapshotTick = ticks++ == 0 ? tick : snapshotTick;
        }

        @Override
        public void onSpawn(int slot, int generation, int type, int authority, int[] fields) {
            actors++;
        }

        @Override
        public void onAdmitted(int sessionId, int connectionId) {
            listed++;
        }

        private void send() {
            uplink.add(epoch, writer, ChunkKind.LAST);
            writer.clear();
        }
    }
}
