package io.throng.model.internal.focus;

import io.throng.base.internal.bits.BitReader;
import io.throng.base.internal.bits.BitWriter;
import io.throng.model.Vector3;
import io.throng.model.internal.values.ActorId;
import io.throng.model.internal.values.Codecs;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A complete viewpoint and set of pins, as it is sent. Each value replaces the previous one.
 *
 * @param followed an actor's id, or 0
 */
public record FocusValue(@Nullable Vector3 point, long followed, List<Long> pins) {
    public static final FocusValue DEFAULT = new FocusValue(null, 0, List.of());

    public boolean hasViewpoint() {
        return point != null || followed != 0;
    }

    public byte[] encode() {
        var out = new BitWriter();
        out.writeInt(point == null ? 0 : 1, 8);
        if (point == null) {
            ActorId.write(out, followed);
        } else {
            List.of(point.x(), point.y(), point.z()).forEach(metres -> Codecs.DOUBLE.write(out, metres));
        }
        out.writeVarint(pins.size());
        pins.forEach(pin -> ActorId.write(out, pin));
        return out.toBytes();
    }

    public static FocusValue read(BitReader in, int maxPins) {
        Vector3 point = in.readInt(8) == 0 ? null : new Vector3(readMetres(in), readMetres(in), readMetres(in));
        long followed = point == null ? ActorId.read(in) : 0;
        List<Long> pins = new ArrayList<>();
        for (int count = in.readVarint(maxPins + 1, "the number of pins"); count > 0; count--) {
            pins.add(ActorId.read(in));
        }
        return new FocusValue(point, followed, pins);
    }

    private static double readMetres(BitReader in) {
        return Codecs.DOUBLE.read(in, null);
    }
}
