package io.throng.gateway.internal.view;

import io.throng.gateway.internal.channels.ChannelGroup;
import io.throng.gateway.internal.channels.ChannelTable;
import io.throng.gateway.internal.mirror.Mirror;
import io.throng.gateway.internal.mirror.Step;
import io.throng.model.internal.memory.Prefetch;
import io.throng.protocol.internal.packet.ReliableSender;
import io.throng.protocol.internal.state.GroupCodec;
import java.util.Arrays;
import org.agrona.collections.IntHashSet;

/**
 * Sends the blobs of one client's foreground: all of them as a channel opens, and later those that change. While the
 * stream is backed up, changes wait, so that a slow client gets only the last.
 */
final class BlobFeed {
    private static final int MAX_UNSENT_BYTES = 4096;

    private final Scene scene;
    private final ChannelTable foreground;
    private final int connectionId;
    private final IntHashSet reowned = new IntHashSet();
    private long[] waitingByGroup = {};
    /** Every change up to this tick has been sent. */
    private int sentTick;

    private boolean isWaiting;

    BlobFeed(Scene scene, ChannelTable foreground, int connectionId) {
        this.connectionId = connectionId;
        this.scene = scene;
        this.foreground = foreground;
    }

    long prefetch() {
        return sentTick;
    }

    /** What this client may see of an actor has changed, so all of that goes again in the coming step. */
    void onRole(int slot) {
        reowned.add(slot);
        isWaiting = true;
    }

    void onStep(ReliableSender stream, long unsentBefore) {
        if (!isWaiting && !foreground.changedInStep() && !scene.step.has(Step.BLOB_CHANGED)) {
            return;
        }
        Mirror mirror = scene.mirror;
        ChannelGroup[] groups = foreground.groups();
        if (waitingByGroup.length < groups.length) {
            waitingByGroup = Arrays.copyOf(waitingByGroup, groups.length);
        }
        boolean hasRoom = unsentBefore <= MAX_UNSENT_BYTES;
        scene.writer.beginBlobs(stream);
        for (int index = 0; index < groups.length; index++) {
            ChannelGroup group = groups[index];
            long changed = scene.step.has(Step.BLOB_CHANGED) ? group.flagged(scene.step.flags(), Step.BLOB_CHANGED) : 0;
            long waiting = (waitingByGroup[index] | changed) & group.open & ~group.openedInStep;
            waitingByGroup[index] = hasRoom ? 0 : waiting;
            Prefetch.keep(prefetchBlobs(group));
            long whole = group.openedInStep | reownedIn(group);
            for (long rest = whole | (hasRoom ? waiting : 0); rest != 0; rest &= rest - 1) {
                int channel = Long.numberOfTrailingZeros(rest);
                int slot = group.slots[channel];
                byte[][] blobs = mirror.blobs(slot);
                for (int blob = 0; blob < blobs.length; blob++) {
                    if (((whole >>> channel & 1) != 0 || mirror.blobChangedTick(slot, blob) > sentTick)
                            && mirror.type(slot).blob(blob).isSentTo(mirror.owner(slot) == connectionId)) {
                        scene.writer.blob(index * GroupCodec.CHANNELS + channel, blob, blobs[blob]);
                    }
                }
            }
        }
        scene.writer.end();
        reowned.clear();
        isWaiting = !hasRoom;
        if (hasRoom) {
            sentTick = mirror.tick();
        }
    }

    private long reownedIn(ChannelGroup group) {
        long found = 0;
        for (long rest = reowned.isEmpty() ? 0 : group.open; rest != 0; rest &= rest - 1) {
            found |= reowned.contains(group.slots[Long.numberOfTrailingZeros(rest)]) ? Long.lowestOneBit(rest) : 0;
        }
        return found;
    }

    private long prefetchBlobs(ChannelGroup group) {
        long sum = 0;
        for (long rest = group.openedInStep; rest != 0; rest &= rest - 1) {
            byte[][] blobs = scene.mirror.blobs(group.slots[Long.numberOfTrailingZeros(rest)]);
            sum += blobs.length == 0 ? 0 : blobs[0].length;
        }
        return sum;
    }
}
