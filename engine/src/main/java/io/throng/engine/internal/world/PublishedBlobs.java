package io.throng.engine.internal.world;

import io.throng.link.internal.batch.DownlinkWriter;
import io.throng.model.internal.arrays.Elements;
import io.throng.model.internal.types.ActorValues;
import java.util.Arrays;

/** An actor's blobs and arrays as the gateways were last told of them. */
final class PublishedBlobs {
    private static final PublishedBlobs NONE = new PublishedBlobs(new byte[0][], new Elements[0]);

    private final byte[][] blobs;
    private final Elements[] arrays;

    private PublishedBlobs(byte[][] blobs, Elements[] arrays) {
        this.blobs = blobs;
        this.arrays = arrays;
    }

    static PublishedBlobs of(ActorValues values) {
        return values.blobs.length + values.arrays.length == 0
                ? NONE
                : new PublishedBlobs(values.blobs.clone(), values.arrays.clone());
    }

    void set(ActorValues values) {
        System.arraycopy(values.blobs, 0, blobs, 0, blobs.length);
        Arrays.setAll(arrays, index -> values.arrays[index].copy());
    }

    void writeChanges(DownlinkWriter out, int slot, ActorValues values) {
        for (int index = 0; index < blobs.length; index++) {
            if (!Arrays.equals(values.blobs[index], blobs[index])) {
                blobs[index] = values.blobs[index];
                out.blob(slot, index, blobs[index]);
            }
        }
        for (int index = 0; index < arrays.length; index++) {
            Elements now = values.arrays[index];
            if (now.version() != arrays[index].version()) {
                out.array(slot, index, values.type.patches(index).encode(now, arrays[index]));
                arrays[index] = now.copy();
            }
        }
    }
}
