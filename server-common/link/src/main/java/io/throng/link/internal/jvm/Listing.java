package io.throng.link.internal.jvm;

import io.throng.base.internal.memory.Hot;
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

    /** The offset of an object's class pointer, which a type test reads. That read fetches the object's first cache line. */
    private static final int CLASS_OFFSET = 8;

    /**
     * Only this much of an array is read. A longer array is either read in order anyway, or is a ring buffer whose
     * owner knows which part to prefetch.
     */
    private static final int MAX_ARRAY_BYTES = 6 * LINE_BYTES;

    private static final int MAX_ELEMENTS = 2;

    /** Past this many, the known shapes are forgotten, which only makes later lists share less. */
    private static final int MAX_SHAPES = 256;

    final List<Object> objects = new ArrayList<>();

    private final Hot.Job job;
    private final Map<ShortBuffer, short[]> shapes = new HashMap<>();
    private ShortBuffer shape = ShortBuffer.allocate(64);

    Listing(Hot.Job job) {
        this.job = job;
    }

    /**
     * Fills {@link #objects}, and returns their shape in an array that every list of that shape shares. The shape is the number of
     * objects, and then an object's index and an offset for each line that is not an object's first.
     */
    short[] list(Object root) {
        shape.clear().position(1);
        add(root);
        short[] shared = shapes.get(shape.put(0, (short) objects.size()).flip());
        if (shared == null) {
            shared = Arrays.copyOf(shape.array(), shape.limit());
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
        objects.add(object);
        Class<?> type = object.getClass();
        if (type.isArray()) {
            long bytes =
                    UnsafeApi.arrayBaseOffset(type) + (long) Array.getLength(object) * UnsafeApi.arrayIndexScale(type);
            int lastOffset = (int) Math.min(MAX_ARRAY_BYTES, bytes) - 1;
            addLaterLines(lastOffset);
            addLine(lastOffset);
            if (object instanceof Object[] elements) {
                for (int i = 0; i < Math.min(MAX_ELEMENTS, elements.length); i++) {
                    add(elements[i]);
                }
            }
        } else {
            // An object may end in one more line than this reads, but the next in the list usually starts in that line.
            Layout layout = Layout.of(type);
            addLaterLines(layout.lastOffset());
            for (long offset : layout.hotOffsets(job)) {
                add(UnsafeApi.getReference(object, offset));
            }
        }
    }

    private void addLaterLines(int lastOffset) {
        for (int offset = CLASS_OFFSET + LINE_BYTES; offset <= lastOffset; offset += LINE_BYTES) {
            addLine(offset);
        }
    }

    private void addLine(int offset) {
        if (shape.remaining() < 2) {
            shape = ShortBuffer.allocate(2 * shape.capacity()).put(shape.flip());
        }
        shape.put((short) (objects.size() - 1)).put((short) offset);
    }
}
