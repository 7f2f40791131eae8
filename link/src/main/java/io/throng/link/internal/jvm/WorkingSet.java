package io.throng.link.internal.jvm;

import io.throng.model.internal.memory.Hot;
import io.throng.model.internal.memory.Prefetch;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.agrona.UnsafeApi;
import org.jspecify.annotations.Nullable;

/**
 * The cache lines of one connection's {@link Hot} objects for one job, in a flat list. With thousands of connections each one's state
 * has left the cache by its next tick. Following its references then stalls on every one of some forty misses in turn, where a
 * run of independent reads overlaps about twenty of them. One thread.
 */
public final class WorkingSet {
    private static final int LINE_BYTES = 64;

    /** Of an array, only so much is read. A longer one is a ring or a table, and its owner knows which part comes next. */
    private static final int MAX_ARRAY_BYTES = 6 * LINE_BYTES;

    private static final int REFERENCES_PER_LINE = 16;
    private static final int MAX_ELEMENTS = 2;

    /** Owners replace some of their arrays as those grow, so the list is made again after this many uses at most. */
    private static final int MAX_USES = 1024;

    private static final ClassValue<Layout> LAYOUTS = new ClassValue<>() {
        @Override
        protected Layout computeValue(Class<?> type) {
            return Layout.of(type);
        }
    };

    private final Object root;
    private final Hot.Job job;
    private Object[] objects = {};
    /** Two for each entry of the objects. Sets of the same shape share this array, so it stays in the cache. */
    private short[] offsets = {};

    private int usesLeft;
    private int usesBetweenListings = 1;

    /** The hot fields must not form a cycle. */
    public WorkingSet(Object root, Hot.Job job) {
        this.root = root;
        this.job = job;
    }

    /** Counts a use, and returns true if the set should be listed again first. */
    boolean isStale() {
        return --usesLeft < 0;
    }

    void list(Listing listing) {
        add(root, listing);
        offsets = listing.offsets();
        objects = listing.takeObjects(objects);
        usesBetweenListings = Math.min(MAX_USES, 2 * usesBetweenListings);
        usesLeft = usesBetweenListings;
    }

    /** Reads the list itself. */
    @SuppressWarnings("ReferenceEquality")
    long readList() {
        Object[] all = objects;
        int last = offsets.length / 2 - 1;
        long sum = all[last] == root ? 1 : 0;
        for (int i = 0; i < last; i += REFERENCES_PER_LINE) {
            sum += all[i] == root ? 1 : 0;
        }
        return sum;
    }

    /** Reads every line, and returns a number for {@link Prefetch#keep}. */
    long read() {
        Object[] all = objects;
        short[] at = offsets;
        int sum = 0;
        for (int i = 0; i < at.length / 2; i++) {
            sum += UnsafeApi.getByte(all[i], at[2 * i]) + UnsafeApi.getByte(all[i], at[2 * i + 1]);
        }
        return sum;
    }

    /** How many reads it makes. */
    int size() {
        return offsets.length;
    }

    @SuppressWarnings("EnumOrdinal")
    private void add(@Nullable Object object, Listing listing) {
        if (object == null) {
            return;
        }
        Class<?> type = object.getClass();
        if (type.isArray()) {
            long bytes =
                    UnsafeApi.arrayBaseOffset(type) + (long) Array.getLength(object) * UnsafeApi.arrayIndexScale(type);
            addLines(object, (int) Math.min(MAX_ARRAY_BYTES, bytes) - 1, listing);
            if (object instanceof Object[] elements) {
                for (int i = 0; i < Math.min(MAX_ELEMENTS, elements.length); i++) {
                    add(elements[i], listing);
                }
            }
        } else {
            Layout layout = LAYOUTS.get(type);
            addLines(object, layout.lastOffset, listing);
            for (long offset : layout.hotOffsets[job.ordinal()]) {
                add(UnsafeApi.getReference(object, offset), listing);
            }
        }
    }

    /** An object starts anywhere in a line, so its last byte may be in one more than its size suggests. */
    private static void addLines(Object object, int lastOffset, Listing listing) {
        for (int offset = 8; offset == 8 || offset < lastOffset + LINE_BYTES; offset += 2 * LINE_BYTES) {
            listing.add(object, Math.min(offset, lastOffset), Math.min(offset + LINE_BYTES, lastOffset));
        }
    }

    /** Where a class's last field is, and by job where its hot references are. An ArrayList's references all count as hot. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Layout(int lastOffset, long[][] hotOffsets) {
        static Layout of(Class<?> type) {
            List<Field> fields = Stream.<Class<?>>iterate(type, Objects::nonNull, Class::getSuperclass)
                    .flatMap(each -> Stream.of(each.getDeclaredFields()))
                    .filter(field -> !Modifier.isStatic(field.getModifiers()))
                    .toList();
            return new Layout(
                    (int) fields.stream()
                            .mapToLong(UnsafeApi::objectFieldOffset)
                            .max()
                            .orElse(0),
                    Stream.of(Hot.Job.values())
                            .map(job -> fields.stream()
                                    .filter(field -> isHot(field, job))
                                    .mapToLong(UnsafeApi::objectFieldOffset)
                                    .toArray())
                            .toArray(long[][]::new));
        }

        private static boolean isHot(Field field, Hot.Job job) {
            Hot mark = field.getAnnotation(Hot.class);
            return !field.getType().isPrimitive()
                    && (field.getDeclaringClass() == ArrayList.class
                            || (mark != null && List.of(mark.value()).contains(job)));
        }
    }
}
