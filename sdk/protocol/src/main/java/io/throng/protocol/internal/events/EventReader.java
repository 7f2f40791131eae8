package io.throng.protocol.internal.events;

import io.throng.base.internal.bits.BitReader;
import io.throng.base.internal.bits.MalformedException;
import io.throng.model.Level;
import io.throng.model.internal.types.ActorType;
import io.throng.model.internal.types.Levels;
import io.throng.model.internal.values.ActorId;
import io.throng.protocol.internal.state.ActorCodec;
import io.throng.protocol.internal.state.ActorCodecs;
import io.throng.protocol.internal.state.BlockCodec;
import io.throng.protocol.internal.state.Origin;

/** Reads the lists that {@link EventWriter} writes. One thread. */
public final class EventReader {
    private static final int MAX_CHANNELS = BlockCodec.CHANNELS * BlockCodec.MAX_BLOCKS;

    /** Takes the entries. A row is at its level's precision, and is reused once the call returns. */
    public interface Listener {
        /** @throws MalformedException if the slot is empty */
        int typeOf(int slot);

        void onSpawn(int slot, int generation, int type, int[] row);

        void onOpen(Level level, int channel, int slot, int[] row);

        void onBlob(int foregroundChannel, int index, byte[] value);

        void onString(int slot, int index, byte[] value);

        void onArray(int foregroundChannel, int index, BitReader patch);

        void onClose(Level level, int channel);

        void onDestroy(int slot);
    }

    private final ActorCodecs codecs;
    private final Listener listener;
    private final Origin origin = new Origin();
    private final int[] row = new int[ActorType.MAX_FIELDS];
    private int next;

    public EventReader(ActorCodecs codecs, Listener listener) {
        this.codecs = codecs;
        this.listener = listener;
    }

    /** Reads a bunch after its kind. */
    public void read(int kind, BitReader in) {
        next = 0;
        switch (kind) {
            case Events.SPAWNS -> readSpawns(in);
            case Events.OPENS -> readOpens(in);
            case Events.BLOBS -> {
                while (in.readBit()) {
                    listener.onBlob(channel(in), in.readGolomb(0), in.readBlob());
                }
            }
            case Events.STRINGS -> {
                while (in.readBit()) {
                    listener.onString(key(in, 0, ActorId.MAX_SLOTS), in.readGolomb(0), in.readBlob());
                }
            }
            case Events.ARRAY -> listener.onArray(in.readVarint(MAX_CHANNELS, "a channel"), in.readVarint(), in);
            case Events.CLOSES -> {
                Level level = promotedLevel(in);
                while (in.readBit()) {
                    listener.onClose(level, channel(in));
                }
            }
            case Events.DESTROYS -> {
                while (in.readBit()) {
                    listener.onDestroy(key(in, EventWriter.GAP_ORDER, ActorId.MAX_SLOTS));
                }
            }
            case Events.HOLDERS -> {
                // For tools. A game is told only of its own roles.
            }
            default -> throw new MalformedException("there is no event of kind " + kind);
        }
    }

    private void readSpawns(BitReader in) {
        ActorCodec[] background = codecs.of(Level.BACKGROUND);
        while (in.readBit()) {
            int slot = key(in, 0, ActorId.MAX_SLOTS);
            int generation = in.readGolomb(1);
            int type = BitReader.below(in.readGolomb(0), background.length, "a type");
            background[type].readAbsolute(in, row, 0);
            listener.onSpawn(slot, generation, type, row);
        }
    }

    private void readOpens(BitReader in) {
        Level level = promotedLevel(in);
        int slotBits = in.readInt(5);
        origin.read(in);
        while (in.readBit()) {
            int channel = channel(in);
            int slot = in.readInt(slotBits);
            codecs.of(level)[listener.typeOf(slot)].readAbsolute(in, row, 0, origin);
            listener.onOpen(level, channel, slot, row);
        }
    }

    private int channel(BitReader in) {
        return key(in, EventWriter.GAP_ORDER, MAX_CHANNELS);
    }

    private int key(BitReader in, int order, int bound) {
        int key = BitReader.below(next + in.readSigned(order), bound, "a slot or channel");
        next = key + 1;
        return key;
    }

    private static Level promotedLevel(BitReader in) {
        Level level = Levels.read(in);
        if (level == Level.BACKGROUND) {
            throw new MalformedException("the background has no channels");
        }
        return level;
    }
}
