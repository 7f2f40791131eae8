package io.throng.gateway.internal.view;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import io.throng.base.internal.bits.BitReader;
import io.throng.base.internal.counters.Counters;
import io.throng.gateway.internal.packing.Budget;
import io.throng.model.DisconnectReason;
import io.throng.model.Level;
import io.throng.model.internal.settings.Profile;
import io.throng.model.internal.settings.ReplicationSettings;
import io.throng.model.internal.settings.TransferSettings;
import io.throng.model.internal.types.ActorType;
import io.throng.model.internal.types.PropertyDescription;
import io.throng.model.internal.types.WorldDescription;
import io.throng.model.internal.values.Shape;
import io.throng.protocol.internal.packet.PacketLink;
import io.throng.protocol.internal.packet.PacketWriter;
import io.throng.protocol.internal.packet.Packets;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Counts allocated bytes, which do not depend on the machine's speed. */
class SteadyStateTest {
    private static final ReplicationSettings SETTINGS = Profile.STANDARD.settings();
    private static final int ACTORS = 3000;
    private static final int CLIENTS = 10;

    private final SharedScene shared = new SharedScene(
            new WorldDescription(
                    SETTINGS,
                    TransferSettings.DEFAULT,
                    List.of(type("Walker", Level.BACKGROUND), type("Flag", Level.FOREGROUND))),
            new Counters());
    private final Scene scene = new Scene(shared, new Counters());
    private final Client[] clients =
            IntStream.rangeClosed(1, CLIENTS).mapToObj(Client::new).toArray(Client[]::new);
    private final SplittableRandom random = new SplittableRandom(1);
    private final int[][] velocities = new int[ACTORS][2];
    private int tick;

    /** The other ticks draft a codebook, revise a client's plan, or grow a buffer. */
    @Test
    void mostTicksOfAMovingCrowdAllocateNothing() {
        var threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        IntStream.range(0, 900).forEach(unused -> runTick());
        long eventBytesBefore = shared.meters().read(0).eventBytes();

        int ticksThatAllocate = 0;
        for (int i = 0; i < 300; i++) {
            long before = threads.getCurrentThreadAllocatedBytes();
            runTick();
            ticksThatAllocate += threads.getCurrentThreadAllocatedBytes() > before ? 1 : 0;
        }

        assertThat(shared.meters().read(0).eventBytes() - eventBytesBefore)
                .as("channels open and close")
                .isGreaterThan(10_000);
        assertThat(ticksThatAllocate).isLessThan(30);
    }

    private void runTick() {
        scene.tickEvents.finish();
        scene.tickEvents.onTick(++tick);
        for (int slot = 0; slot < ACTORS; slot++) {
            if (tick == 1) {
                int[] fields = {random.nextInt(20_000), random.nextInt(20_000), 0, 0};
                scene.tickEvents.onSpawn(slot, 1, slot == 0 ? 1 : 0, slot <= CLIENTS ? slot : 0, fields);
                continue;
            }
            for (int axis = 0; axis < 2 && (slot + tick) % 90 == 0; axis++) {
                velocities[slot][axis] = random.nextInt(-15, 16);
            }
            scene.tickEvents.onStep(slot, velocities[slot][0], velocities[slot][1], 0, 0);
        }
        shared.publishTickEvents();
        shared.beginPass(CLIENTS);
        for (Client client : clients) {
            client.serve(tick * SETTINGS.tickNs());
        }
    }

    private static ActorType type(String name, Level minimum) {
        var movement =
                new PropertyDescription("movement", Shape.of(Shape.Kind.MOVEMENT, 0, 1), Level.BACKGROUND, false);
        return new ActorType(name, minimum, false, List.of(movement), List.of());
    }

    /** A view, and the other end of its link, which acknowledges every packet. */
    private final class Client {
        private final Budget budget = new Budget(SETTINGS, 0);
        private final PacketLink near = new PacketLink(new End(false), new byte[Packets.MAX_BYTES], new Counters(), 0);
        private final PacketLink far = new PacketLink(new End(true), new byte[Packets.MAX_BYTES], new Counters(), 0);
        private final View view;
        private long nowNs;

        Client(int connectionId) {
            view = new View(scene, connectionId, near, budget, new Counters());
        }

        void serve(long timeNs) {
            nowNs = timeNs;
            view.onTickEvents();
            PacketWriter out = near.begin(tick, nowNs);
            view.pack(out, nowNs);
            out.flush();
            PacketWriter answer = far.begin(tick, nowNs);
            answer.open();
            answer.flush();
        }

        private final class End implements PacketLink.Peer {
            private final boolean isClient;

            End(boolean isClient) {
                this.isClient = isClient;
            }

            @Override
            public boolean isClient() {
                return isClient;
            }

            @Override
            public void transmit(byte[] packet, int length) {
                budget.spend(isClient ? 0 : length);
                (isClient ? near : far).receive(packet, length, nowNs + 1_000_000);
            }

            @Override
            public void onDelivered(long receipt) {
                if (!isClient) {
                    view.onDelivered(receipt);
                }
            }

            @Override
            public boolean onUnreliable(int kind, int packetTick, BitReader bunch) {
                return true;
            }

            @Override
            public void onReliable(BitReader bunch) {}

            @Override
            public void onBulk(BitReader bunch) {}

            @Override
            public void onClose(DisconnectReason reason, String detail) {}
        }
    }
}
