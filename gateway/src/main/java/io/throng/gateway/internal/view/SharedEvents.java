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

/** The events that are the same for everyone, each encoded once: the welcome, the roster, spawns and destroys. Hidden actors are in none of them. */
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
    private final IntArrayList chosen = new IntArrayList();
    private final IntConsumer chooseIfPublic = this::chooseIfPublic;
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
        writeSpawns(tickEvents.spawned(), spawns.clear());
        // Destroyed actors are spawned once more, because no page will carry their last values. A client treats a spawn
        // of an actor that it holds as an update.
        chosen.clear();
        tickEvents.destroyed().forEachInt(chooseIfPublic);
        writer.beginSpawns(spawns);
        chosen.forEachInt(spawnWriter);
        writer.end();
        writeStrings(Level.BACKGROUND, tickEvents.stringsDue(), spawns);
        writeDestroys(chosen, destroys.clear());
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
            needed.addInt(slot);
            // A rider that this tick destroys still names its last parent, which the tick may have gone on to hide.
            for (int each = mirror.parent(slot); each >= 0 && !mirror.isHidden(each); each = mirror.parent(each)) {
                needed.addInt(each);
            }
        });
        chosen.clear();
        Arrays.stream(needed.toIntArray()).sorted().distinct().forEach(chosen::addInt);
        writeSpawns(chosen, stream);
    }

    /** Writes spawns of these slots, and then their background strings. */
    void writeSpawns(IntArrayList slots, ByteSink target) {
        writer.beginSpawns(target);
        slots.forEachInt(spawnWriter);
        writer.end();
        writeStrings(Level.BACKGROUND, slots, target);
    }

    void writeDestroys(IntArrayList slots, ByteSink target) {
        writer.beginDestroys(target);
        slots.forEachInt(slotWriter);
        writer.end();
    }

    /** Writes the strings that these actors declare at exactly this level. */
    void writeStrings(Level level, IntArrayList slots, ByteSink target) {
        writer.beginStrings(target);
        for (int i = 0; i < slots.size(); i++) {
            int slot = slots.getInt(i);
            for (int index : mirror.type(slot).crowdStrings(level)) {
                writer.string(slot, index, mirror.blobs(slot)[index]);
            }
        }
        writer.end();
    }

    private byte[] spawnsOfAll(boolean withDestroyed) {
        chosen.clear();
        for (int slot = 0; slot < mirror.slotLimit(); slot++) {
            if (withDestroyed || (tickEvents.flags()[slot] & TickEvents.DESTROYED) == 0) {
                chooseIfPublic(slot);
            }
        }
        rosterBunches.clear();
        writeSpawns(chosen, (bunch, offset, length) -> {
            rosterBunches.writeVarint(length);
            rosterBunches.writeBytes(bunch, offset, length);
        });
        return rosterBunches.toBytes();
    }

    private void chooseIfPublic(int slot) {
        if (mirror.publicGeneration(slot) != 0) {
            chosen.addInt(slot);
        }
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
