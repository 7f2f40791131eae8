package io.throng.gateway.internal.learning;

import io.throng.base.internal.bits.BitWriter;
import io.throng.model.Level;
import io.throng.model.internal.types.Levels;
import io.throng.protocol.internal.codes.CodeTable;
import io.throng.protocol.internal.codes.Codebooks;
import io.throng.protocol.internal.events.Events;
import org.jspecify.annotations.Nullable;

/** One of a level's codebooks. What was coded with it can be sent until the one after the next takes its place. */
public final class CodebookVersion {
    /** Among a client's {@link Codebooks}. */
    public final int place;

    public final CodeTable table;

    /** The bunch that every client is sent on the bulk stream, after its length. */
    final byte[] message;

    boolean isRetired;

    /** How many clients have been waiting for it since the learner last looked. */
    int awaiting;

    CodebookVersion(Level level, int place, byte[] bytes, CodeTable table) {
        this.place = place;
        this.table = table;
        var out = new BitWriter(bytes.length + 5);
        out.writeVarint(bytes.length + 2);
        out.writeInt(Events.CODEBOOK, 8);
        Levels.write(out, level);
        out.writeInt(place, 6);
        out.writeBytes(bytes, 0, bytes.length);
        message = out.toBytes();
    }

    public static int placeOf(@Nullable CodebookVersion edition) {
        return edition == null ? Codebooks.NONE : edition.place;
    }

    public static @Nullable CodeTable tableOf(@Nullable CodebookVersion edition) {
        return edition == null ? null : edition.table;
    }

    public boolean isRetired() {
        return isRetired;
    }
}
