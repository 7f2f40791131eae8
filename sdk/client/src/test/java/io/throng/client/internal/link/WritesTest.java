package io.throng.client.internal.link;

import static org.assertj.core.api.Assertions.assertThat;

import io.throng.base.internal.bits.BitReader;
import io.throng.base.internal.counters.Counters;
import io.throng.model.DisconnectReason;
import io.throng.model.IntProperty;
import io.throng.model.MorpheusActor;
import io.throng.model.internal.hosting.ActorClasses;
import io.throng.model.internal.messages.Messages;
import io.throng.model.internal.types.ActorType;
import io.throng.model.internal.types.ActorValues;
import io.throng.model.internal.values.ActorId;
import io.throng.protocol.internal.packet.PacketLink;
import io.throng.protocol.internal.packet.PacketWriter;
import io.throng.protocol.internal.packet.Packets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class WritesTest {
    private static final long TICK_NS = 32_000_000;

    static final class Lamp extends MorpheusActor {
        final IntProperty red = intProperty("red", 0, 255).clientAuthority();
        final IntProperty blue = intProperty("blue", 0, 255).clientAuthority();
    }

    private final ActorType type = ActorClasses.of(types -> types.add(Lamp.class, Lamp::new))
            .get(Lamp.class)
            .type();
    private final Writes writes = new Writes(0);
    private final AuthoredActor lamp = author(1);
    private final List<String> sent = new ArrayList<>();
    private final PacketLink gateway = newLink(packet -> {});
    private final PacketLink client = newLink(packet -> gateway.receive(packet, packet.length, 0));
    private long nowNs;

    @Test
    void onlyTheLastValueOfATickIsSent() {
        set(lamp, "red", 1);
        set(lamp, "red", 2);

        assertThat(flushAfter(1)).containsExactly("lamp 1: red=2");
    }

    @Test
    void aWriteIsRepeatedEveryTickAndAHalfUntilOneCopyIsDelivered() {
        set(lamp, "red", 1);
        flushAfter(1);

        assertThat(flushAfter(1.4)).isEmpty();
        assertThat(flushAfter(0.2)).containsExactly("lamp 1: red=1");

        deliver(lamp, 1);
        assertThat(flushAfter(10)).isEmpty();
    }

    @Test
    void aWriteCarriesEveryValueThatIsNotYetDelivered() {
        set(lamp, "red", 1);
        flushAfter(1);
        set(lamp, "blue", 2);
        assertThat(flushAfter(1)).containsExactly("lamp 1: red=1 blue=2");

        deliver(lamp, 1);

        assertThat(flushAfter(2)).containsExactly("lamp 1: blue=2");
    }

    @Test
    void aReceiptReachesOnlyItsOwnActorEvenAfterAnotherIsReleased() {
        List<AuthoredActor> lamps = List.of(lamp, author(2), author(3), author(4));
        lamps.forEach(each -> set(each, "red", 9));
        flushAfter(1);

        writes.release(ActorId.of(2, 1));
        deliver(lamps.get(1), 1);
        deliver(lamps.get(3), 1);

        assertThat(flushAfter(2)).containsExactlyInAnyOrder("lamp 1: red=9", "lamp 3: red=9");
    }

    @Test
    void aGameThatFlushesWithoutPauseSendsTwiceAndThenWaits() {
        nowNs = 100 * TICK_NS;
        List<String> all = new ArrayList<>();
        for (int value = 1; value <= 5; value++) {
            set(lamp, "red", value);
            all.addAll(flushAfter(0));
        }

        assertThat(all).containsExactly("lamp 1: red=1", "lamp 1: red=2");
        assertThat(flushAfter(1)).containsExactly("lamp 1: red=5");
    }

    @Test
    void aCorrectionReplacesItsValueAndHasEveryValueSentAgain() {
        set(lamp, "red", 1);
        set(lamp, "blue", 2);
        flushAfter(1);
        deliver(lamp, 1);
        var corrected = new ActorValues(type);
        corrected.fields[type.start(type.property("red"))] = 7;
        var in = new BitReader()
                .wrap(Messages.correction(ActorId.of(1, 1), 1, corrected, index -> index == type.property("red")));

        writes.onCorrection(ActorId.read(in), in);

        assertThat(flushAfter(1)).containsExactly("lamp 1 after correction 1: red=7 blue=2");
    }

    private AuthoredActor author(int slot) {
        return writes.author(ActorId.of(slot, 1), new ActorValues(type));
    }

    private void set(AuthoredActor actor, String property, int value) {
        actor.values().fields[type.start(type.property(property))] = value;
        actor.markWritten(type.property(property));
    }

    private void deliver(AuthoredActor actor, int writeNumber) {
        writes.onDelivered((long) actor.key << 32 | writeNumber);
    }

    private List<String> flushAfter(double ticks) {
        sent.clear();
        nowNs += (long) (ticks * TICK_NS);
        PacketWriter out = client.begin(0, nowNs);
        writes.flush(out, TICK_NS, nowNs);
        out.flush();
        return List.copyOf(sent);
    }

    private String describe(BitReader write) {
        assertThat(write.readInt(8)).isEqualTo(Messages.WRITE);
        var text = new StringBuilder("lamp " + ActorId.slot(ActorId.read(write)));
        assertThat(write.readVarint()).as("the write's number").isPositive();
        int corrections = write.readVarint();
        text.append(corrections == 0 ? ":" : " after correction " + corrections + ":");
        var values = new ActorValues(type);
        var present = new BitSet();
        values.read(write, present);
        present.stream()
                .forEach(index -> text.append(
                        " " + type.properties().get(index).name() + "=" + values.fields[type.start(index)]));
        return text.toString();
    }

    private PacketLink newLink(Consumer<byte[]> path) {
        var peer = new PacketLink.Peer() {
            @Override
            public void transmit(byte[] packet, int length) {
                path.accept(Arrays.copyOf(packet, length));
            }

            @Override
            public boolean onUnreliable(int kind, int tick, BitReader bunch) {
                return sent.add(describe(bunch));
            }

            @Override
            public void onReliable(BitReader bunch) {}

            @Override
            public void onDelivered(long receipt) {}

            @Override
            public void onClose(DisconnectReason reason, String detail) {}
        };
        return new PacketLink(peer, new byte[Packets.MAX_BYTES], new Counters(), 0);
    }
}
