package io.throng.gateway.internal.ranking;

import io.throng.gateway.internal.mirror.Mirror;
import io.throng.model.Level;
import io.throng.model.internal.settings.ReplicationSettings;
import io.throng.model.internal.types.ActorType;
import java.util.List;

/** Keeps the spatial index in step with the mirror. It is built only on ticks when someone is ranked. */
public final class CrowdIndex {
    private static final int SPARE_ON_ONE_SPOT = 64;

    private final Mirror mirror;
    private final SpatialIndex index;
    private final Ranker ranker;
    private final boolean[] isRankedByType;
    private boolean isStale = true;

    public CrowdIndex(Mirror mirror) {
        this.mirror = mirror;
        ReplicationSettings settings = mirror.description().settings();
        int foreground = settings.foreground().actors();
        int midground = settings.midground().actors();
        index = new SpatialIndex(foreground + midground + SPARE_ON_ONE_SPOT);
        ranker = new Ranker(index);
        List<ActorType> types = mirror.description().types();
        isRankedByType = new boolean[types.size()];
        for (int type = 0; type < types.size(); type++) {
            isRankedByType[type] =
                    types.get(type).movementLanes() > 0 && types.get(type).minimumLevel() != Level.FOREGROUND;
        }
    }

    public void onStep() {
        isStale = true;
    }

    /** Where an actor with movement counts as being. */
    public void locate(int slot, int[] position) {
        System.arraycopy(mirror.lanes().current(), mirror.row(slot), position, 0, 3);
    }

    public Ranker ranker() {
        if (isStale) {
            isStale = false;
            int[] lanes = mirror.lanes().current();
            index.clear(mirror.capacity());
            for (int slot = 0; slot < mirror.slotLimit(); slot++) {
                if (mirror.generation(slot) != 0 && isRankedByType[mirror.typeId(slot)]) {
                    int row = mirror.row(slot);
                    index.add(slot, lanes[row], lanes[row + 1], lanes[row + 2]);
                }
            }
            index.build();
        }
        return ranker;
    }
}
