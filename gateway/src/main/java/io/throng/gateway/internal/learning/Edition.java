package io.throng.gateway.internal.learning;

import io.throng.protocol.internal.codes.CodeTable;
import io.throng.protocol.internal.codes.Codebooks;
import org.jspecify.annotations.Nullable;

/** One of a level's codebooks. It serves until the one after the next takes its place. */
public final class Edition {
    /** Among a client's {@link Codebooks}. */
    public final int place;

    public final CodeTable table;

    /** What a client is sent. Do not change it. */
    public final byte[] bytes;

    boolean isRetired;

    Edition(int place, byte[] bytes) {
        this.place = place;
        this.bytes = bytes;
        table = new CodeTable(bytes);
    }

    public static int placeOf(@Nullable Edition edition) {
        return edition == null ? Codebooks.NONE : edition.place;
    }

    public static @Nullable CodeTable tableOf(@Nullable Edition edition) {
        return edition == null ? null : edition.table;
    }

    public boolean isRetired() {
        return isRetired;
    }
}
