package io.throng.engine.internal.publishing;

import io.throng.link.internal.batch.DownlinkWriter;
import io.throng.model.internal.arrays.Elements;
import io.throng.model.internal.types.ActorValues;
import java.util.Arrays;
import java.util.stream.Stream;

/** An actor's blobs and arrays as the gateways were last told of them. */
final class PublishedBlobs {
    private final byte[][] blobs;
    private final Elements[] arrays;

    PublishedBlobs(ActorValues values) {
        blobs = values.blobs.clone();
        arrays = Stream.of(values.arrays).map(Elements::copy).toArray(Elements[]::new);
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
