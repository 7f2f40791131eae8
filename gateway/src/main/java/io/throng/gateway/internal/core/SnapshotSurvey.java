package io.throng.gateway.internal.core;

import io.throng.gateway.internal.mirror.Mirror;
import io.throng.gateway.internal.mirror.TickEvents;
import io.throng.link.internal.batch.DownlinkReader;
import org.agrona.collections.Int2IntHashMap;
import org.agrona.collections.IntHashSet;

/** A first look at a snapshot: which world it is of, and which actors and sessions are in it. */
final class SnapshotSurvey implements DownlinkReader.WorldListener, DownlinkReader.SessionListener {
    final IntHashSet sessions = new IntHashSet();
    long worldId;
    String worldName = "";
    byte[] description = {};

    private final Int2IntHashMap generations = new Int2IntHashMap(0);

    @Override
    public void onWorld(long id, String name, byte[] encoded) {
        worldName = name;
        worldId = id;
        description = encoded;
    }

    @Override
    public void onSpawn(int slot, int generation, int type, int authority, int[] fields) {
        generations.put(slot, generation);
    }

    @Override
    public void onAdmitted(int sessionId, int connectionId) {
        sessions.add(sessionId);
    }

    /** Destroys the mirror's actors that the snapshot no longer has. */
    void destroyMissing(Mirror mirror, TickEvents tickEvents) {
        for (int slot = 0; slot < mirror.slotLimit(); slot++) {
            if (mirror.generation(slot) != 0 && mirror.generation(slot) != generations.get(slot)) {
                tickEvents.onDestroy(slot);
            }
        }
    }
}
