package io.throng.client.internal.link;

import io.throng.base.internal.bits.BitReader;
import io.throng.base.internal.bits.BitWriter;
import io.throng.base.internal.bits.ByteSink;
import io.throng.base.internal.bits.MalformedException;
import io.throng.model.internal.types.WorldDescription;
import io.throng.model.internal.values.ActorId;
import io.throng.protocol.internal.events.Events;
import org.jspecify.annotations.Nullable;

/** Holds a tick's events until the tick's end arrives, and then applies them together, so a game never sees half a tick. */
final class TickEventsReader {
    private static final int RESTING_BYTES = 16 * 1024;

    /** Larger than the biggest possible roster, which has the widest row in every slot. */
    private static final int MAX_TICK_BYTES = 160 << 20;

    /** Added to each event's size, so that the limit is the same in every client, however it stores events. */
    private static final int EVENT_OVERHEAD_BYTES = 128;

    private final ClientLink link;
    private final LinkListener listener;
    private final EarlyCalls early;
    private final BitReader reader = new BitReader();
    private final BitReader event = new BitReader();
    private final ByteSink hold = this::hold;
    private BitWriter held = new BitWriter();
    private @Nullable WorldDescription world;
    private long tickNs = 33_000_000;
    private int tickHz;
    private int tick;
    private int tickBytes;

    TickEventsReader(ClientLink link, LinkListener listener, EarlyCalls early) {
        this.early = early;
        this.link = link;
        this.listener = listener;
    }

    /** Null until the welcome has arrived. */
    @Nullable
    WorldDescription world() {
        return world;
    }

    long tickNs() {
        return tickNs;
    }

    /** 0 until the welcome has arrived. */
    int tickHz() {
        return tickHz;
    }

    int heldBytes() {
        return held.byteLength();
    }

    void onBunch(BitReader bunch) {
        int kind = bunch.readInt(8);
        if (kind >= Events.FIRST_SKIPPED) {
            return;
        }
        if (kind == Events.END) {
            tick += bunch.readVarint();
            if (world == null) {
                world = WorldDescription.decode(reader.wrap(held.array(), 0, held.byteLength()));
                tickNs = world.settings().tickNs();
                tickHz = world.settings().tickHz();
                link.onWelcome(world);
            } else {
                applyTickEvents(world);
            }
            early.onTickApplied();
            held = held.byteLength() > RESTING_BYTES ? new BitWriter() : held.clear();
            tickBytes = 0;
            return;
        }
        if (world == null ? kind != Events.WELCOME || tickBytes > 0 : kind == Events.WELCOME) {
            throw new MalformedException("the welcome must come first, alone and once");
        }
        tickBytes += 1 + bunch.remainingBits() / Byte.SIZE + EVENT_OVERHEAD_BYTES;
        BitReader.below(tickBytes, MAX_TICK_BYTES + 1, "the size of a tick's events");
        if (kind == Events.WELCOME) {
            bunch.drainTo(held::writeBytes);
        } else {
            held.writeInt(kind, 8);
            bunch.drainTo(hold);
        }
    }

    private void hold(byte[] bytes, int offset, int length) {
        held.writeInt(length, 24);
        held.writeBytes(bytes, offset, length);
    }

    private void applyTickEvents(WorldDescription description) {
        boolean hasValues = false;
        for (int at = 0; at < held.byteLength() && link.isOpen(); ) {
            int kind = reader.wrap(held.array(), at, 4).readInt(8);
            int length = reader.readInt(24);
            event.wrap(held.array(), at + 4, length);
            at += 4 + length;
            if (kind >= Events.MESSAGE && kind != Events.STRINGS && !hasValues) {
                hasValues = true;
                listener.onValuesInPlace();
                early.retry();
            }
            if (kind >= Events.CLOSES) {
                early.giveUpOnTick();
            }
            switch (kind) {
                case Events.ROLE ->
                    listener.onRole(
                            ActorId.read(event),
                            event.readVarint(description.types().size(), "a type"),
                            event.readInt(8));
                case Events.MESSAGE -> link.onMessage(event);
                case Events.JOINED -> link.onJoined(event.readVarint());
                case Events.RESYNC -> link.onResync();
                default -> listener.onEvent(kind, tick, event);
            }
        }
        if (!hasValues) {
            listener.onValuesInPlace();
            early.retry();
        }
        listener.onTickEnd();
    }
}
