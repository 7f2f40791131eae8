package io.throng.gateway.internal.view;

import io.throng.gateway.internal.channels.ChannelTable;
import io.throng.gateway.internal.metering.Breakdown;
import io.throng.gateway.internal.mirror.Mirror;
import io.throng.gateway.internal.mirror.MirroredArray;
import io.throng.gateway.internal.mirror.TickEvents;
import io.throng.model.Condition;
import io.throng.model.internal.arrays.Elements;
import io.throng.model.internal.types.ActorType;
import io.throng.model.internal.types.PropertyDescription;
import io.throng.protocol.internal.events.EventWriter;
import io.throng.protocol.internal.packet.ReliableSender;
import io.throng.protocol.internal.state.BlockCodec;
import java.util.Arrays;
import java.util.function.IntPredicate;
import org.agrona.collections.Int2ObjectHashMap;
import org.agrona.collections.IntHashSet;
import org.jspecify.annotations.Nullable;

/**
 * Sends the blobs and arrays of one client's foreground: all of an actor's when its channel opens, and later those that change. While
 * the reliable stream is backed up, changes wait, so that a slow client gets only the latest value.
 */
final class BlobFeed {
    private static final int MAX_UNSENT_BYTES = 4096;

    private static final byte[] NO_VALUE = {};

    private final Scene scene;
    private final ChannelTable foreground;
    private final int connectionId;
    private final IntPredicate isMember;

    private final IntHashSet reowned = new IntHashSet();

    /** By channel, the elements of each of the actor's arrays as they were last sent. */
    private final Int2ObjectHashMap<@Nullable Elements[]> sentArrays = new Int2ObjectHashMap<>();

    private long[] waitingByBlock = {};

    /** Every change up to this tick has been sent. */
    private int sentTick;

    private boolean isWaiting;
    private boolean hasNewGroups;

    BlobFeed(Scene scene, ChannelTable foreground, int connectionId, IntPredicate isMember) {
        this.isMember = isMember;
        this.connectionId = connectionId;
        this.scene = scene;
        this.foreground = foreground;
    }

    /** The client's role toward an actor has changed, so the next tick's events send all that the client may now see of the actor. */
    void onRole(int slot) {
        reowned.add(slot);
        isWaiting = true;
    }

    /** Whether some changes are still to be sent. */
    boolean isWaiting() {
        return isWaiting;
    }

    void onGroupsChanged() {
        hasNewGroups = true;
        isWaiting = true;
    }

    /**
     * Sends the unsent changes of the actors that this tick destroys, or of {@code all} actors, however backed up the stream is. Call
     * it before the tick opens or closes any channel.
     */
    void writeLast(boolean all, ReliableSender stream) {
        if (!isWaiting && !scene.tickEvents.has(TickEvents.BLOB_CHANGED)) {
            return;
        }
        scene.writer.beginBlobs(stream);
        for (int index = 0; index < foreground.blocks(); index++) {
            long last = all
                    ? foreground.open(index)
                    : foreground.flagged(index, scene.tickEvents.flags(), TickEvents.DESTROYED);
            for (long rest = last; rest != 0; rest &= rest - 1) {
                send(
                        stream,
                        index * BlockCodec.CHANNELS + Long.numberOfTrailingZeros(rest),
                        foreground.firstSlot(index, rest),
                        false);
            }
        }
        scene.writer.end();
    }

    void onTickEvents(ReliableSender stream, long unsentBefore) {
        boolean hasChanges = scene.tickEvents.has(TickEvents.BLOB_CHANGED | TickEvents.READDRESSED);
        if (!isWaiting && !foreground.changedInTick() && !hasChanges) {
            return;
        }
        int blocks = foreground.blocks();
        if (waitingByBlock.length < blocks) {
            waitingByBlock = Arrays.copyOf(waitingByBlock, blocks);
        }
        long limit = unsentBefore <= MAX_UNSENT_BYTES ? stream.end() + View.MAX_BULK_BYTES : 0;
        isWaiting = false;
        scene.writer.beginBlobs(stream);
        for (int index = 0; index < blocks; index++) {

            long changed =
                    hasChanges ? foreground.flagged(index, scene.tickEvents.flags(), TickEvents.BLOB_CHANGED) : 0;
            long waiting = (waitingByBlock[index] | changed) & foreground.open(index);

            long whole = foreground.openedInTick(index)
                    | reownedIn(index)
                    | (scene.tickEvents.has(TickEvents.READDRESSED)
                            ? foreground.flagged(index, scene.tickEvents.flags(), TickEvents.READDRESSED)
                            : 0);
            for (long rest = whole | waiting; rest != 0; rest &= rest - 1) {
                int channel = Long.numberOfTrailingZeros(rest);
                boolean isWhole = (whole >>> channel & 1) != 0;
                if (isWhole || stream.end() < limit) {
                    waiting &= ~(1L << channel);
                    send(stream, index * BlockCodec.CHANNELS + channel, foreground.firstSlot(index, rest), isWhole);
                }
            }
            waitingByBlock[index] = waiting;
            isWaiting |= waiting != 0;
        }
        scene.writer.end();
        reowned.clear();
        hasNewGroups = false;
        if (!isWaiting) {
            sentTick = scene.mirror.tick();
        }
    }

    @SuppressWarnings("ReferenceEquality")
    private void send(ReliableSender stream, int channel, int slot, boolean isWhole) {
        Mirror mirror = scene.mirror;
        ActorType type = mirror.type(slot);
        Breakdown breakdown = scene.meter.breakdown();
        for (int index = 0; index < type.blobs(); index++) {
            if (!isVisible(type.blob(index), slot, index)) {
                // The client does not know its groups, so an empty value clears whatever it was sent as a member.
                if (isWhole && type.blob(index).condition() == Condition.GROUP) {
                    scene.writer.blob(channel, index, NO_VALUE);
                }
            } else if (isWhole || mirror.blobChangedTick(slot, index) > sentTick) {
                scene.writer.blob(channel, index, breakdown.onBlob(slot, index, mirror.blobs(slot)[index]));
            }
        }
        // Most arrays are hidden from most clients, so a channel has a record only once one of its arrays has been
        // sent.
        if (isWhole && !sentArrays.isEmpty()) {
            sentArrays.remove(channel);
        }
        for (int index = 0; index < type.arrays(); index++) {
            if (isVisible(type.array(index), slot, type.blobs() + index)) {
                @Nullable Elements[] sent = sentArrays.get(channel);
                if (sent == null) {
                    sent = new Elements[type.arrays()];
                    sentArrays.put(channel, sent);
                }
                MirroredArray array = mirror.array(slot, index);
                if (sent[index] != array.current()) {
                    EventWriter.array(
                            stream, channel, index, breakdown.onPatch(slot, index, array.patchFrom(sent[index])));
                    sent[index] = array.current();
                }
            } else if (isWhole && type.array(index).condition() == Condition.GROUP) {
                EventWriter.array(stream, channel, index, type.patches(index).encode(new Elements(), null));
            }
        }
    }

    /** Whether a visible blob or array of an actor in the foreground has a change that waits for room in the stream. */
    @SuppressWarnings("ReferenceEquality")
    boolean isQueued(int slot, int index) {
        int channel = foreground.channelOf(slot);
        int array = index - scene.mirror.type(slot).blobs();
        if (!isWaiting || (waitingByBlock[channel / BlockCodec.CHANNELS] >>> channel % BlockCodec.CHANNELS & 1) == 0) {
            return false;
        } else if (array < 0) {
            return scene.mirror.blobChangedTick(slot, index) > sentTick;
        }
        @Nullable Elements[] sent = sentArrays.get(channel);
        return sent == null || sent[array] != scene.mirror.array(slot, array).current();
    }

    /** The index counts the type's blobs first, and then its arrays. */
    boolean isVisible(PropertyDescription property, int slot, int index) {
        return property.isVisible(
                scene.mirror.owner(slot) == connectionId,
                property.condition() == Condition.GROUP && isMember.test(scene.mirror.group(slot, index)));
    }

    /** The channels whose actors this client may now see more or less of, because its roles or its groups changed. */
    private long reownedIn(int block) {
        long found = 0;
        for (long rest = reowned.isEmpty() && !hasNewGroups ? 0 : foreground.open(block); rest != 0; rest &= rest - 1) {
            int slot = foreground.firstSlot(block, rest);
            found |= reowned.contains(slot)
                            || (hasNewGroups && scene.mirror.type(slot).hasGroupValues())
                    ? Long.lowestOneBit(rest)
                    : 0;
        }
        return found;
    }
}
