package io.throng.gateway.internal.view;

import io.throng.gateway.internal.channels.ChannelGroup;
import io.throng.gateway.internal.channels.ChannelTable;
import io.throng.gateway.internal.mirror.Call;
import io.throng.gateway.internal.mirror.Mirror;
import io.throng.gateway.internal.mirror.Step;
import io.throng.gateway.internal.packing.Budget;
import io.throng.gateway.internal.packing.Packer;
import io.throng.model.internal.bits.BitWriter;
import io.throng.model.internal.counters.Counters;
import io.throng.model.internal.messages.Exchange;
import io.throng.model.internal.types.ActorId;
import io.throng.protocol.internal.events.Events;
import io.throng.protocol.internal.packet.PacketWriter;
import io.throng.protocol.internal.packet.ReliableSender;
import io.throng.protocol.internal.state.ActorCodec;
import io.throng.protocol.internal.state.GroupCodec;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.agrona.collections.IntArrayList;

/** One admitted client's view of the scene: it turns each step into that client's events, and packs its state. */
public final class View {
    /** Twice the engine's outbox, so that a replay fits behind the original. */
    private static final int MAX_BUFFERED_BYTES = 2 * Exchange.MAX_BYTES + 512 * 1024;

    private static final Comparator<Call> IN_ORDER = Comparator.comparingInt(Call::order);
    private static final byte[] NOTHING = {};

    private final Scene scene;
    private final Mirror mirror;
    private final int connectionId;
    private final ReliableSender stream;
    private final Interest interest;
    private final BlobFeed blobs;
    private final Packer packer;
    private final List<Call> calls = new ArrayList<>();
    private final IntArrayList granted = new IntArrayList();
    private boolean needsResync;
    private int lastStepTick;
    private int lastPackedTick;
    // Offsets in the stream, which are 0 until the first step.
    private long welcomeEnd;
    private long rosterEnd;

    public View(Scene scene, int connectionId, ReliableSender stream, Budget budget, Counters counters) {
        this.scene = scene;
        this.connectionId = connectionId;
        this.stream = stream;
        mirror = scene.mirror;
        interest = new Interest(scene, connectionId);
        blobs = new BlobFeed(scene, interest.foreground);
        packer = new Packer(scene.state, interest.foreground, interest.midground, budget, counters);
    }

    /** Adds a message from the engine to the coming step. */
    public void onCall(Call call) {
        calls.add(call);
    }

    /** An actor under this client's authority spawns in the coming step. */
    public void onAuthority(int slot) {
        granted.addInt(slot);
    }

    /** Has the coming step ask the client for everything that the engine may have missed. */
    public void requestResync() {
        needsResync = true;
    }

    /** Writes the step's events in their order: spawns, opens, calls, closes, destroys. */
    public void onStep() {
        boolean isFirst = rosterEnd == 0;
        long unsentBefore = stream.unsentBytes();
        long start = stream.end();
        if (isFirst) {
            welcome();
        } else {
            scene.events.addSpawns(stream);
        }
        granted.forEachInt(this::grant);
        interest.foreground.onAcknowledged(stream.acknowledged());
        interest.midground.onAcknowledged(stream.acknowledged());
        interest.update(isFirst || !granted.isEmpty());
        granted.clear();
        writeOpens(interest.foreground);
        writeOpens(interest.midground);
        blobs.onStep(stream, unsentBefore);
        writeCalls();
        if (scene.step.has(Step.DESTROYED)) {
            interest.closeDestroyed();
        }
        writeCloses(interest.foreground);
        writeCloses(interest.midground);
        scene.events.addDestroys(stream);
        if (isFirst || needsResync) {
            stream.addKind(isFirst ? Events.JOINED : Events.RESYNC, NOTHING, 0, 0);
            needsResync = false;
        }
        if (stream.end() != start) {
            endStep();
        }
        if (isFirst) {
            rosterEnd = stream.end();
        }
        packer.onStep();
    }

    public void pack(PacketWriter out, long nowNs) {
        if (mirror.tick() != lastPackedTick) {
            lastPackedTick = mirror.tick();
            packer.pack(out, stream.acknowledged() >= welcomeEnd, stream.acknowledged() < rosterEnd, nowNs);
        }
    }

    public void onDelivered(long receipt) {
        packer.onDelivered(receipt);
    }

    /** Whether more events wait for the client than the gateway will hold. A joiner's roster does not count. */
    public boolean isOverflowing() {
        return stream.end() - Math.max(rosterEnd, stream.acknowledged()) > MAX_BUFFERED_BYTES;
    }

    private void welcome() {
        scene.events.addWelcome(stream);
        endStep();
        welcomeEnd = stream.end();
        scene.events.addRoster(stream);
        // After a resynchronisation, its actors may be older than this step.
        for (int slot = 0; slot < mirror.slotLimit(); slot++) {
            if (mirror.generation(slot) != 0 && mirror.authority(slot) == connectionId && !granted.containsInt(slot)) {
                granted.addInt(slot);
            }
        }
    }

    private void grant(int slot) {
        interest.own.addInt(slot);
        BitWriter bunch = scene.bunch.clear();
        ActorId.write(bunch, ActorId.of(slot, mirror.generation(slot)));
        bunch.writeVarint(mirror.typeId(slot));
        stream.addKind(Events.AUTHORITY, bunch.array(), 0, bunch.byteLength());
    }

    private void writeOpens(ChannelTable table) {
        if (!table.changedInStep()) {
            return;
        }
        ActorCodec[] codecs = scene.codecs.of(table.level());
        ChannelGroup[] groups = table.groups();
        scene.writer.beginOpens(stream, table.level(), interest.origin(table.level()), mirror.slotLimit());
        for (int index = 0; index < groups.length; index++) {
            for (long rest = groups[index].openedInStep; rest != 0; rest &= rest - 1) {
                int channel = Long.numberOfTrailingZeros(rest);
                int slot = groups[index].slots[channel];
                ActorCodec codec = codecs[mirror.typeId(slot)];
                codec.quantise(mirror.lanes().current(), mirror.row(slot), scene.row, 0);
                scene.writer.open(index * GroupCodec.CHANNELS + channel, slot, codec, scene.row);
            }
        }
        scene.writer.end();
    }

    private void writeCalls() {
        if (scene.step.has(Step.MULTICAST)) {
            for (ChannelGroup group : interest.foreground.groups()) {
                for (long rest = group.flagged(scene.step.flags(), Step.MULTICAST); rest != 0; rest &= rest - 1) {
                    calls.addAll(scene.step.multicasts(group.slots[Long.numberOfTrailingZeros(rest)]));
                }
            }
        }
        if (!calls.isEmpty()) {
            calls.sort(IN_ORDER);
            for (Call call : calls) {
                stream.addKind(call.kind(), call.payload(), 0, call.payload().length);
            }
            calls.clear();
        }
    }

    private void writeCloses(ChannelTable table) {
        if (!table.changedInStep()) {
            return;
        }
        ChannelGroup[] groups = table.groups();
        scene.writer.beginCloses(stream, table.level());
        for (int index = 0; index < groups.length; index++) {
            for (long rest = groups[index].closedInStep; rest != 0; rest &= rest - 1) {
                scene.writer.close(index * GroupCodec.CHANNELS + Long.numberOfTrailingZeros(rest));
            }
        }
        scene.writer.end();
    }

    private void endStep() {
        BitWriter bunch = scene.bunch.clear();
        bunch.writeVarint(mirror.tick() - lastStepTick);
        lastStepTick = mirror.tick();
        stream.addKind(Events.END, bunch.array(), 0, bunch.byteLength());
        interest.foreground.endStep(stream.end());
        interest.midground.endStep(stream.end());
    }
}
