package io.throng.link.internal.jvm;

import io.throng.model.internal.memory.Hot;
import io.throng.model.internal.memory.Prefetch;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.agrona.UnsafeApi;
import org.jspecify.annotations.Nullable;

/**
 * The cache lines of one connection's {@link Hot} objects, in a flat list. With thousands of connections each one's state has
 * left the cache by its next tick. Following its references then stalls on every one of some eighty misses in turn, where a
 * run of independent reads overlaps about twenty-five of them. One thread.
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

    /** Where a class's last field is, and where its hot references are. A JDK collection's references all count as hot. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Layout(int lastOffset, long[] hotOffsets) {
        static Layout of(Class<?> type) {
            List<Field> fields = Stream.<Class<?>>iterate(type, Objects::nonNull, Class::getSuperclass)
                    .flatMap(each -> Stream.of(each.getDeclaredFields()))
                    .filter(field -> !Modifier.isStatic(field.getModifiers()))
                    .toList();
            boolean isList = type == ArrayList.class;
            return new Layout(
                    (int) fields.stream()
                            .mapToLong(UnsafeApi::objectFieldOffset)
                            .max()
                            .orElse(0),
                    fields.stream()
                            .filter(field ->
                                    !field.getType().isPrimitive() && (isList || field.isAnnotationPresent(Hot.class)))
                            .mapToLong(UnsafeApi::objectFieldOffset)
                            .toArray());
        }
    }

    private final Object root;
    private Object[] objects = {};
    private short[] offsets = {};
    private int count;
    private int usesLeft;
    private int usesBetweenListings = 1;

    /** The hot fields must not form a cycle. */
    public WorkingSet(Object root) {
        this.root = root;
    }

    /** Reads the list itself. */
    @SuppressWarnings("ReferenceEquality")
    long readList() {
        long sum = 0;
        for (int i = 0; i < count; i += REFERENCES_PER_LINE) {
            sum += offsets[i] + (objects[i] == root ? 1 : 0);
        }
        return sum;
    }

    /** Reads every line, and returns a number for {@link Prefetch#keep}. */
    long read() {
        if (usesLeft-- == 0) {
            count = 0;
            add(root);
            usesBetweenListings = Math.min(MAX_USES, 2 * usesBetweenListings);
            usesLeft = usesBetweenListings;
        }
        long sum = 0;
        for (int i = 0; i < count; i++) {
            sum += UnsafeApi.getByte(objects[i], offsets[i]);
        }
        return sum;
    }

    /** How many reads it made last. This also reads the start of each list. */
    int size() {
        return Math.min(count, Math.min(objects.length, offsets.length));
    }

    private void add(@Nullable Object object) {
        if (object == null) {
            return;
        }
        Class<?> type = object.getClass();
        if (type.isArray()) {
            long bytes =
                    UnsafeApi.arrayBaseOffset(type) + (long) Array.getLength(object) * UnsafeApi.arrayIndexScale(type);
            addLines(object, (int) Math.min(MAX_ARRAY_BYTES, bytes) - 1);
            if (object instanceof Object[] elements) {
                for (int i = 0; i < Math.min(MAX_ELEMENTS, elements.length); i++) {
                    add(elements[i]);
                }
            }
        } else {
            Layout layout = LAYOUTS.get(type);
            addLines(object, layout.lastOffset);
            for (long offset : layout.hotOffsets) {
                add(UnsafeApi.getReference(object, offset));
            }
        }
    }

    /** An object starts anywhere in a line, so its last byte may be in one more than its size suggests. */
    private void addLines(Object object, int lastOffset) {
        for (int offset = 0; offset < lastOffset + LINE_BYTES; offset += LINE_BYTES) {
            if (count == objects.length) {
                objects = Arrays.copyOf(objects, count + 32);
                offsets = Arrays.copyOf(offsets, count + 32);
            }
            objects[count] = object;
            offsets[count++] = (short) Math.min(offset, lastOffset);
        }
    }
}
