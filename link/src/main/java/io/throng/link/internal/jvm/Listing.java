package io.throng.link.internal.jvm;

import java.nio.ShortBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Where a {@link WorkingSet} is put together. It allocates only for a set whose shape is new. One thread. */
final class Listing {
    /** Past this many, the known shapes are forgotten, which only makes later sets share less. */
    private static final int MAX_SHAPES = 256;

    private final Map<ShortBuffer, short[]> shapes = new HashMap<>();
    private final List<Object> objects = new ArrayList<>();
    private ShortBuffer offsets = ShortBuffer.allocate(64);

    void add(Object object, int firstOffset, int secondOffset) {
        if (!offsets.hasRemaining()) {
            offsets = ShortBuffer.allocate(2 * offsets.capacity()).put(offsets.flip());
        }
        objects.add(object);
        offsets.put((short) firstOffset).put((short) secondOffset);
    }

    /** Takes the offsets, as an array that every set of this shape shares. */
    short[] offsets() {
        short[] shared = shapes.get(offsets.flip());
        if (shared == null) {
            shared = Arrays.copyOf(offsets.array(), offsets.limit());
            if (shapes.size() == MAX_SHAPES) {
                shapes.clear();
            }
            shapes.put(ShortBuffer.wrap(shared), shared);
        }
        offsets.clear();
        return shared;
    }

    /** Takes the objects, in {@code spare} if that is large enough. */
    Object[] takeObjects(Object[] spare) {
        Object[] taken = objects.toArray(spare);
        Arrays.fill(taken, objects.size(), taken.length, null);
        objects.clear();
        return taken;
    }
}
