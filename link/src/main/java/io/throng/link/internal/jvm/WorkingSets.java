package io.throng.link.internal.jvm;

import io.throng.model.internal.memory.Prefetch;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A batch of {@link WorkingSet}s that are brought into the cache together. One thread. */
public final class WorkingSets {
    private final Listing listing = new Listing();
    private WorkingSet[] sets = {};
    private int count;

    public void add(@Nullable WorkingSet set) {
        if (set != null) {
            sets = count < sets.length ? sets : Arrays.copyOf(sets, count + 32);
            sets[count++] = set;
        }
    }

    /** Reads every set that has been added, and forgets them. Their lists come first, so that those misses overlap too. */
    public void read() {
        long sum = 0;
        for (int i = 0; i < count; i++) {
            if (sets[i].isStale()) {
                sets[i].list(listing);
            }
        }
        for (int i = 0; i < count; i++) {
            sum += sets[i].readList();
        }
        for (int i = 0; i < count; i++) {
            sum += sets[i].read();
        }
        Prefetch.keep(sum);
        Arrays.fill(sets, 0, count, null);
        count = 0;
    }
}
