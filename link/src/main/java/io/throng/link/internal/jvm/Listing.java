package io.throng.link.internal.jvm;

import io.throng.model.internal.memory.Hot;
import java.lang.reflect.Array;
import java.nio.ShortBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.agrona.UnsafeApi;
import org.jspecify.annotations.Nullable;

/** Lists the cache lines of one connection's objects for a job. It allocates only for a list whose shape is new. One thread. */
final class Listing {
    private static final int LINE_BYTES = 64;

    /** Of an array, only so much is read. A longer one is a ring whose owner knows which part comes next, or is read in order anyway. */
    private static final int MAX_ARRAY_BYTES = 6 * LINE_BYTES;

    private static final int MAX_ELEMENTS = 2;

    /** Past this many, the known shapes are forgotten, which only makes later lists share less. */
    private static final int MAX_SHAPES = 256;

    /** An object has an entry for every two of its lines. */
    final List<Object> objects = new ArrayList<>();

    private final Hot.Job job;
    private final Map<ShortBuffer, short[]> shapes = new HashMap<>();
    private ShortBuffer offsets = ShortBuffer.allocate(64);

    Listing(Hot.Job job) {
        this.job = job;
    }

    /** Fills {@link #objects}, and returns two offsets for each entry, in an array that every list of this shape shares. */
    short[] list(Object root) {
        offsets.clear();
        add(root);
        short[] shared = shapes.get(offsets.flip());
        if (shared == null) {
            shared = Arrays.copyOf(offsets.array(), offsets.limit());
            if (shapes.size() == MAX_SHAPES) {
                shapes.clear();
            }
            shapes.put(ShortBuffer.wrap(shared), shared);
        }
        return shared;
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
            Layout layout = Layout.of(type);
            addLines(object, layout.lastOffset());
            for (long offset : layout.hotOffsets(job)) {
                add(UnsafeApi.getReference(object, offset));
            }
        }
    }

    /** An object starts anywhere in a line, so its last byte may be in one more than its size suggests. */
    private void addLines(Object object, int lastOffset) {
        for (int offset = 8; offset == 8 || offset < lastOffset + LINE_BYTES; offset += 2 * LINE_BYTES) {
            if (!offsets.hasRemaining()) {
                offsets = ShortBuffer.allocate(2 * offsets.capacity()).put(offsets.flip());
            }
            objects.add(object);
            offsets.put((short) Math.min(offset, lastOffset)).put((short) Math.min(offset + LINE_BYTES, lastOffset));
        }
    }
}
