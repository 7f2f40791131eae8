package io.throng.link.internal.jvm;

import io.throng.base.internal.memory.Hot;
import io.throng.base.internal.memory.Prefetch;
import java.util.Arrays;
import java.util.List;
import org.agrona.UnsafeApi;
import org.jspecify.annotations.Nullable;

/**
 * For one job, the cache lines of each connection's {@link Hot} objects. With thousands of connections, each one's state has left the
 * cache by its next tick. Following its references then stalls on every miss in turn, where a run of independent reads overlaps about
 * twenty of them. So the objects are listed in one flat table, and those of a batch of connections are read together. One thread.
 *
 * <p>A connection has a <em>seat</em>, a small number that the caller gives it. The serial collector meets new objects in this table
 * before it meets them in their owners, and so it puts them in memory in the order of their seats. A caller that serves the seats in
 * order then reads one dense stream, in under half the time.
 */
public final class WorkingSets {
    private static final int REFERENCES_PER_LINE = 16;
    private static final short[] EMPTY = {0};

    /** Objects replace some of their arrays as those grow, so a seat is listed again after this many uses at most. */
    private static final int MAX_USES = 2048;

    /** New connections change most, so a seat is also listed again after 1, 8, 64 and 512 uses. */
    private static final int EARLY_USES = 1 | 8 | 64 | 512;

    private final Listing listing;

    /** Each seat has {@link #width} entries, and the first is its root. */
    private @Nullable Object[] objects = {};

    private int width = 1;

    // By seat. Lists share their shapes, which therefore stay in the cache.
    private short[][] shapes = {};
    private int[] uses = {};

    private int[] batch = {};
    private int count;

    public WorkingSets(Hot.Job job) {
        listing = new Listing(job);
    }

    /** Lists the objects that hot fields lead to from {@code root}. Those fields must not form a cycle. */
    public void put(int seat, Object root) {
        list(seat, root);
        uses[seat] = 0;
    }

    /** Lets go of the seat's objects. */
    public void remove(int seat) {
        if (seat < shapes.length) {
            shapes[seat] = EMPTY;
            Arrays.fill(objects, seat * width, (seat + 1) * width, null);
        }
    }

    /** Adds a seat to the batch. An empty or negative seat is ignored. */
    public void add(int seat) {
        if (seat >= 0 && seat < shapes.length) {
            batch = count < batch.length ? batch : Arrays.copyOf(batch, count + 32);
            batch[count++] = seat;
        }
    }

    /** Brings the batch into the cache, and starts another. The lists come first, so that those misses overlap too. */
    public void read() {
        long sum = 0;
        for (int i = 0; i < count; i++) {
            sum += readList(batch[i]);
        }
        for (int i = 0; i < count; i++) {
            sum += readObjects(batch[i]);
        }
        Prefetch.keep(sum);
        for (int i = 0; i < count; i++) {
            countUse(batch[i]);
        }
        count = 0;
    }

    /** How many reads the seat takes. */
    int size(int seat) {
        return shapes[seat][0] + shapes[seat].length / 2;
    }

    private int readList(int seat) {
        int first = seat * width;
        int sum = uses[seat] + shapes[seat].length + (objects[first + width - 1] == null ? 1 : 0);
        for (int at = first; at < first + width; at += REFERENCES_PER_LINE) {
            sum += objects[at] == null ? 1 : 0;
        }
        return sum;
    }

    /** The fewer instructions a read takes, the more of them the processor can overlap. A test of an object's class takes the fewest. */
    private int readObjects(int seat) {
        @Nullable Object[] all = objects;
        short[] shape = shapes[seat];
        int first = seat * width;
        int sum = 0;
        for (int at = first, end = first + shape[0]; at < end; at++) {
            sum += all[at] instanceof String ? 1 : 0;
        }
        for (int at = 1; at < shape.length; at += 2) {
            sum += UnsafeApi.getByte(all[first + shape[at]], shape[at + 1]);
        }
        return sum;
    }

    private void countUse(int seat) {
        int used = ++uses[seat];
        if (used % MAX_USES == 0 || ((used & EARLY_USES) == used && Integer.bitCount(used) == 1)) {
            Object root = objects[seat * width];
            if (root != null) {
                list(seat, root);
            }
        }
    }

    private void list(int seat, Object root) {
        short[] shape = listing.list(root);
        List<Object> found = listing.objects;
        if (seat >= shapes.length || found.size() > width) {
            grow(seat < shapes.length ? shapes.length : 2 * (seat + 1), Math.max(width, found.size()));
        }
        shapes[seat] = shape;
        for (int i = 0; i < width; i++) {
            objects[seat * width + i] = i < found.size() ? found.get(i) : null;
        }
        found.clear();
    }

    private void grow(int seats, int newWidth) {
        int known = shapes.length;
        @Nullable Object[] wider = new Object[seats * newWidth];
        for (int seat = 0; seat < known; seat++) {
            System.arraycopy(objects, seat * width, wider, seat * newWidth, width);
        }
        objects = wider;
        width = newWidth;
        uses = Arrays.copyOf(uses, seats);
        shapes = Arrays.copyOf(shapes, seats);
        Arrays.fill(shapes, known, seats, EMPTY);
    }
}
