package io.throng.protocol.internal.packet;

import static org.assertj.core.api.Assertions.assertThat;

import io.throng.base.internal.bits.BitReader;
import io.throng.base.internal.bits.BitWriter;
import io.throng.base.internal.counters.Counters;
import io.throng.model.DisconnectReason;
import io.throng.protocol.internal.counters.ProtocolCounter;
import io.throng.protocol.internal.state.StateBunches;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class PacketLinkTest {
    private static final int KIND = Packets.FIRST_UNRELIABLE_KIND;
    private static final long TICK_NS = 33_000_000;

    private final End sender = new End();
    private final End receiver = new End();
    private long nowNs;

    @Property(seed = "1", tries = 40)
    void reliableBunchesArriveOnceAndInOrderAndReceiptsAreTrue(@ForAll long seed) {
        var test = new PacketLinkTest();
        var random = new SplittableRandom(seed);
        List<Integer> sent = new ArrayList<>();
        Map<Long, Integer> unreliable = new HashMap<>();
        for (long tick = 0; tick < 400; tick++) {
            PacketWriter out = test.sender.link.begin(0, test.nowNs);
            if (tick < 60) {
                byte[] bunch = noise(random, random.nextInt(20) == 0 ? Packets.MAX_BUNCH_BYTES : 300);
                test.sender.link.reliable().accept(bunch, 0, bunch.length);
                sent.add(Arrays.hashCode(bunch));
                byte[] state = noise(random, 4000);
                unreliable.put(tick, Arrays.hashCode(state));
                out.writeUnreliable(KIND, state, state.length, tick);
            }
            out.writeReliable(10_000);
            out.flush();
            test.mailbox(random, 0.25);
        }

        assertThat(test.receiver.reliable).isEqualTo(sent);
        assertThat(test.sender.link.reliable().bufferedBytes()).isZero();
        assertThat(test.sender.receipts).isNotEmpty().doesNotHaveDuplicates();
        assertThat(test.receiver.unreliable).doesNotHaveDuplicates().isSubsetOf(unreliable.values());
        assertThat(test.sender.receipts.stream().map(unreliable::get)).isSubsetOf(test.receiver.unreliable);
    }

    @Property(seed = "2", tries = 40)
    void sharedBunchesKeepTheirPlaceAmongTheSendersOwn(@ForAll long seed) {
        var test = new PacketLinkTest();
        var random = new SplittableRandom(seed);
        ReliableSender stream = test.sender.link.reliable();
        List<Integer> sent = new ArrayList<>();
        long sharedEnd = 0;
        int sharedCount = 0;
        for (int tick = 0; tick < 600; tick++) {
            byte[] bunch = noise(random, 900);
            if (tick < 300 && stream.acknowledged() >= sharedEnd && random.nextBoolean()) {
                var framed = new BitWriter();
                framed.writeVarint(bunch.length);
                framed.writeBytes(bunch, 0, bunch.length);
                stream.addShared(Arrays.copyOf(framed.array(), framed.byteLength()));
                sharedEnd = stream.end();
                sharedCount++;
                sent.add(Arrays.hashCode(bunch));
            } else if (tick < 300) {
                stream.accept(bunch, 0, bunch.length);
                sent.add(Arrays.hashCode(bunch));
            }
            test.send(out -> out.writeReliable(random.nextInt(3000)));
            test.mailbox(random, 0.25);
        }

        assertThat(sharedCount).isGreaterThan(2);
        assertThat(test.receiver.reliable).isEqualTo(sent);
    }

    @Test
    void paddingFillsOutEveryPacketButTheLastAndIsSkipped() {
        send(out -> {
            out.setPadding(true);
            for (int i = 0; i < 3; i++) {
                out.writeUnreliable(KIND, new byte[1000], 1000, PacketWriter.NO_RECEIPT);
            }
        });

        assertThat(sender.sent)
                .extracting(packet -> packet.length == Packets.MAX_BYTES)
                .containsExactly(true, true, false);
        mailbox(new SplittableRandom(1), 0);
        assertThat(receiver.unreliable)
                .containsOnly(Arrays.hashCode(new byte[1000]))
                .hasSize(3);
    }

    @Test
    void theStreamCarriesOnAfterSequencesAndOffsetsHaveWrapped() {
        var random = new SplittableRandom(1);
        byte[] bunch = new byte[300];
        for (int i = 0; i < 70_000; i++) {
            sender.link.reliable().accept(bunch, 0, bunch.length);
            send(out -> out.writeReliable(1000));
            mailbox(random, 0);
        }

        assertThat(receiver.reliable).hasSize(70_000);
    }

    @Test
    void aBunchThatCannotBeUsedIsNotAcknowledged() {
        var random = new SplittableRandom(1);
        for (long receipt = 1; receipt <= 3; receipt++) {
            long number = receipt;
            receiver.usesUnreliable = receipt != 2;
            send(out -> out.writeUnreliable(KIND, new byte[9], 9, number));
            mailbox(random, 0);
        }
        sender.link.applyAcks();

        assertThat(sender.receipts).containsExactly(1L, 3L);
    }

    @Test
    void aBadlyFramedPacketIsCountedAndChangesNothing() {
        send(out -> out.writeUnreliable(KIND, new byte[9], 9, 1));
        byte[] packet = sender.sent.get(0);

        receiver.link.receive(packet, packet.length - 1, 0);
        receiver.link.receive(packet, 3, 0);
        assertThat(receiver.counters.get(ProtocolCounter.PACKETS_MALFORMED)).isEqualTo(2);
        assertThat(receiver.unreliable).isEmpty();

        receiver.link.receive(packet, packet.length, 0);
        assertThat(receiver.unreliable).hasSize(1);
    }

    private void send(Consumer<PacketWriter> write) {
        PacketWriter out = sender.link.begin(0, nowNs);
        write.accept(out);
        out.flush();
    }

    private void mailbox(SplittableRandom random, double trouble) {
        nowNs += TICK_NS;
        carry(sender, receiver, random, trouble);
        PacketWriter out = receiver.link.begin(0, nowNs);
        out.open();
        out.flush();
        carry(receiver, sender, random, trouble);
    }

    /** Each packet may be lost, held back behind later ones, or delivered and kept to come again. */
    private void carry(End from, End to, SplittableRandom random, double trouble) {
        from.sent.removeIf(packet -> {
            if (random.nextDouble() < trouble) {
                return random.nextBoolean();
            }
            to.link.receive(packet, packet.length, nowNs);
            return random.nextDouble() >= trouble;
        });
    }

    @Test
    void aClientThatHoldsItsAcknowledgementsIsNotTakenForAFullPath() {
        var gateway = new End();
        var client = new End() {
            @Override
            public boolean isClient() {
                return true;
            }
        };
        var random = new SplittableRandom(1);
        long tickNs = 33_000_000;
        for (int tick = 0; tick < 150; tick++) {
            long nowNs = tick * tickNs;
            PacketWriter out = gateway.link.begin(tick, nowNs);
            out.writeUnreliable(StateBunches.CALL, new byte[500], 500, tick);
            out.flush();
            byte[] packet = gateway.sent.remove(0);
            if (random.nextInt(10) > 0) {
                client.link.receive(packet, packet.length, nowNs);
            }
            // From the second second, each answer is made 100 ms late, and so arrives three ticks later.
            PacketWriter answer = client.link.begin(tick, nowNs + (tick < 30 ? 0 : 3 * tickNs));
            answer.open();
            answer.flush();
            if (tick < 30 || client.sent.size() > 3) {
                byte[] ack = client.sent.remove(0);
                gateway.link.receive(ack, ack.length, nowNs);
            }

            assertThat(gateway.link.pathBytesPerSecond(nowNs))
                    .as("on tick %d", tick)
                    .isEqualTo(Congestion.UNLIMITED);
        }
    }

    private static byte[] noise(SplittableRandom random, int most) {
        byte[] bytes = new byte[random.nextInt(8, most + 1)];
        random.nextBytes(bytes);
        return bytes;
    }

    private static class End implements PacketLink.Peer {
        final Counters counters = new Counters();
        final PacketLink link = new PacketLink(this, new byte[Packets.MAX_BYTES], counters, 0);
        final List<byte[]> sent = new ArrayList<>();
        final List<Integer> reliable = new ArrayList<>();
        final List<Integer> unreliable = new ArrayList<>();
        final List<Long> receipts = new ArrayList<>();
        boolean usesUnreliable = true;

        @Override
        public void transmit(byte[] packet, int length) {
            sent.add(Arrays.copyOf(packet, length));
        }

        @Override
        public void onReliable(BitReader bunch) {
            reliable.add(Arrays.hashCode(bunch.readBytes(bunch.remainingBits() / 8)));
        }

        @Override
        public boolean onUnreliable(int kind, int tick, BitReader bunch) {
            unreliable.add(Arrays.hashCode(bunch.readBytes(bunch.remainingBits() / 8)));
            return usesUnreliable;
        }

        @Override
        public void onDelivered(long receipt) {
            receipts.add(receipt);
        }

        @Override
        public void onClose(DisconnectReason reason, String detail) {
            throw new AssertionError("closed: " + reason);
        }
    }
}
