package io.throng.fuzz;

import static io.throng.fuzz.Oracle.check;

import io.throng.base.internal.bits.BitReader;
import io.throng.base.internal.bits.MalformedException;
import io.throng.model.DisconnectReason;
import io.throng.protocol.internal.packet.PacketWriter;
import io.throng.protocol.internal.packet.Packets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Packets to a link that is also sending, so that their acknowledgements have something to act on. */
final class PacketTarget implements Target {
    private static final long WAIT_UNIT_NS = 10_000_000;
    private static final int SIZE_UNIT_BYTES = 6;

    private enum Action {
        RECEIVE,
        SEND_RELIABLE,
        SEND_BULK,
        SEND_UNRELIABLE,
        WAIT
    }

    @Override
    public List<byte[]> seeds() {
        return IntStream.range(0, 6).mapToObj(PacketTarget::conversation).toList();
    }

    @Override
    public Consumer<byte[]> prepare() {
        var end = new End(packet -> {});
        return input -> {
            try {
                Frame.split(input).forEach(end::perform);
            } catch (MalformedException declared) {
                // The connection would end here.
            }
        };
    }

    /** Records what one of two real links sends and receives, while a quarter of the packets are lost. */
    private static byte[] conversation(int seed) {
        var random = new SplittableRandom(seed);
        List<Frame> frames = new ArrayList<>();
        Queue<byte[]> toNear = new ArrayDeque<>();
        Queue<byte[]> toFar = new ArrayDeque<>();
        var near = new End(toFar::add);
        var far = new End(toNear::add);
        for (int i = 0; i < 2 + 2 * seed; i++) {
            Action action = Action.values()[1 + (seed + i) % 4];
            // Seeds 2 to 5 each start with a different action, whose bunch takes two packets.
            Frame frame = Frame.of(action, (byte) (i == 0 && seed > 1 ? 200 : 1 + random.nextInt(20)));
            frames.add(frame);
            near.perform(frame);
            far.perform(frame);
            if (i == 7) {
                far.link.close(DisconnectReason.CLOSED, "bye");
            }
            toFar.stream()
                    .filter(packet -> random.nextInt(4) > 0)
                    .forEach(packet -> far.perform(Frame.of(Action.RECEIVE, packet)));
            toNear.stream()
                    .filter(packet -> seed < 3 || random.nextInt(4) > 0)
                    .map(packet -> Frame.of(Action.RECEIVE, packet))
                    .forEach(received -> {
                        frames.add(received);
                        near.perform(received);
                    });
            toFar.clear();
            toNear.clear();
        }
        return Frame.join(frames);
    }

    private static final class End extends BareLink {
        private final Set<Long> undelivered = new HashSet<>();
        private long lastReceipt;
        private long nowNs;

        End(Consumer<byte[]> sink) {
            super(sink);
        }

        void perform(Frame frame) {
            switch (frame.action(Action.values())) {
                case RECEIVE -> {
                    byte[] packet = frame.upTo(Packets.MAX_BYTES);
                    link.receive(packet, packet.length, nowNs);
                    link.applyAcks();
                }
                case SEND_RELIABLE -> sendReliable(filler(frame), nowNs);
                case SEND_BULK -> sendBulk(filler(frame), nowNs);
                case SEND_UNRELIABLE -> {
                    undelivered.add(++lastReceipt);
                    sendUnreliable(Packets.FIRST_UNRELIABLE_KIND, 1, filler(frame), lastReceipt, nowNs);
                }
                case WAIT -> {
                    // Resend one packet at most, or the test's own copies would exceed the allocation bound.
                    nowNs += frame.first() * WAIT_UNIT_NS;
                    PacketWriter out = link.begin(0, nowNs);
                    out.writeReliable(Packets.MAX_BYTES);
                    out.flush();
                }
            }
            check(link.reliable().bufferedBytes() >= link.reliable().unsentBytes(), "unsent bytes are acknowledged");
        }

        @Override
        public void onReliable(BitReader bunch) {
            check(Frame.rest(bunch).length <= Packets.MAX_BUNCH_BYTES, "a reliable bunch is too large");
        }

        @Override
        public void onBulk(BitReader bunch) {
            onReliable(bunch);
        }

        @Override
        public boolean onUnreliable(int kind, int tick, BitReader bunch) {
            return Frame.rest(bunch)[0] == 0;
        }

        @Override
        public void onDelivered(long receipt) {
            check(undelivered.remove(receipt), "a receipt came twice, or for nothing that was sent");
        }

        private static byte[] filler(Frame frame) {
            return new byte[1 + frame.first() * SIZE_UNIT_BYTES];
        }
    }
}
