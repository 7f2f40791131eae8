package io.throng.gateway.internal.view;

import io.throng.base.internal.bits.BitWriter;
import io.throng.base.internal.bits.ByteSink;
import io.throng.gateway.internal.mirror.Mirror;
import io.throng.gateway.internal.mirror.TickEvents;
import io.throng.model.Level;
import io.throng.model.internal.types.ActorType;
import io.throng.protocol.internal.events.EventWriter;
import io.throng.protocol.internal.events.Events;
import io.throng.protocol.internal.packet.ReliableSender;
import io.throng.protocol.internal.state.ActorCodec;
import io.throng.protocol.internal.state.ActorCodecs;
import java.util.Arrays;
import java.util.function.IntConsumer;
import org.agrona.collections.IntArrayList;
import org.jspecify.annotations.Nullable;

/** The events that are the same for everyone, each encoded once: the welcome, the roster, spawns and destroys. */
final class SharedEvents {
    private final Mirror mirror;
    private final TickEvents tickEvents;
    private final ActorCodec[] codecs;
    private final byte[] description;
    private final EventWriter writer = new EventWriter();
    private final int[] row = new int[ActorType.MAX_FIELDS];
    private final Bunches spawns = new Bunches();
    private final Bunches destroys = new Bunches();
    private final IntConsumer spawnWriter = this::writeSpawn;
    private final IntConsumer slotWriter = writer::slot;
    private final BitWriter rosterBunches = new BitWriter();
    private byte @Nullable [] roster;
    private byte @Nullable [] survivors;

    SharedEvents(Mirror mirror, TickEvents tickEvents, ActorCodecs codecs) {
        this.mirror = mirror;
        this.tickEvents = tickEvents;
        this.codecs = codecs.of(Level.BACKGROUND);
        description = mirror.description().encode();
    }

    void onTickEvents() {
        roster = null;
        survivors = null;
        writer.beginSpawns(spawns.clear());
        tickEvents.spawned().forEachInt(spawnWriter);
        writer.end();
        // Destroyed actors are spawned once more, because no page will carry their last values. A client treats a spawn
        // of an actor that it holds as an update.
        writer.beginSpawns(spawns);
        tickEvents.destroyed().forEachInt(spawnWriter);
        writer.end();
        writer.beginDestroys(destroys.clear());
        tickEvents.destroyed().forEachInt(slotWriter);
        writer.end();
    }

    void addWelcome(ReliableSender stream) {
        stream.addKind(Events.WELCOME, description, 0, description.length);
    }

    /** Adds the <em>roster</em>, which is a spawn of every actor, for a client that joins on this tick. */
    void addRoster(ReliableSender stream) {
        roster = roster == null ? spawnsOfAll(true) : roster;
        stream.addShared(roster);
    }

    /**
     * Adds a spawn of every actor that outlives this tick. A client whose session is ending gets the background's last values this
     * way.
     */
    void addSurvivors(ReliableSender stream) {
        survivors = survivors == null ? spawnsOfAll(false) : survivors;
        stream.addShared(survivors);
    }

    void addSpawns(ReliableSender stream) {
        spawns.addTo(stream);
    }

    void addDestroys(ReliableSender stream) {
        destroys.addTo(stream);
    }

    /** Adds spawns of only these slots and of what they ride on, which a joiner needs before the roster. */
    void addSpawnsOf(IntArrayList slots, ReliableSender stream) {
        var needed = new IntArrayList();
        slots.forEachInt(slot -> {
            for (int each = slot; each >= 0; each = mirror.parent(each)) {
                needed.addInt(each);
            }
        });
        writer.beginSpawns(stream);
        Arrays.stream(needed.toIntArray()).sorted().distinct().forEach(spawnWriter);
        writer.end();
    }

    private byte[] spawnsOfAll(boolean withDestroyed) {
        rosterBunches.clear();
        writer.beginSpawns((bunch, offset, length) -> {
            rosterBunches.writeVarint(length);
            rosterBunches.writeBytes(bunch, offset, length);
        });
        for (int slot = 0; slot < mirror.slotLimit(); slot++) {
            if (mirror.generation(slot) != 0
                    && (withDestroyed || (tickEvents.flags()[slot] & TickEvents.DESTROYED) == 0)) {
                writeSpawn(slot);
            }
        }
        writer.end();
        return rosterBunches.toBytes();
    }

    private void writeSpawn(int slot) {
        ActorCodec codec = codecs[mirror.typeId(slot)];
        codec.quantise(mirror.fields().current(), mirror.row(slot), row, 0);
        writer.spawn(slot, mirror.generation(slot), mirror.typeId(slot), codec, row);
    }

    /** Finished bunches, kept to be copied to each client. */
    private static final class Bunches implements ByteSink {
        private final BitWriter bytes = new BitWriter();
        private final IntArrayList ends = new IntArrayList();

        Bunches clear() {
            bytes.clear();
            ends.clear();
            return this;
        }

        @Override
        public void accept(byte[] bunch, int offset, int length) {
            bytes.writeBytes(bunch, offset, length);
            ends.addInt(bytes.byteLength());
        }

        void addTo(ReliableSender stream) {
            for (int i = 0, start = 0; i < ends.size(); start = ends.getInt(i++)) {
                stream.accept(bytes.array(), start, ends.getInt(i) - start);
            }
        }
    }
}
