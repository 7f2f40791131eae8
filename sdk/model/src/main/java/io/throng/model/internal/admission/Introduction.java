package io.throng.model.internal.admission;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.throng.base.internal.bits.BitReader;
import io.throng.base.internal.bits.BitWriter;
import io.throng.base.internal.bits.MalformedException;
import io.throng.model.GameMode;
import io.throng.model.internal.patches.ValuePaths;
import io.throng.model.internal.types.ActorType;
import java.util.ArrayList;
import java.util.List;

/**
 * What a client says of itself before it is admitted.
 *
 * @param version the client's {@link GameMode#clientVersion}
 * @param enums from a client that has no types of its own, the {@link ValuePaths paths} at which it expects enums
 * @param types the types that the client declares, for the engine to match with its own
 */
public record Introduction(String version, List<String> enums, List<ActorType> types) {
    public static final int MAX_BYTES = 32 * 1024;
    private static final int MAX_VERSION_BYTES = 128;

    public Introduction {
        if (version.getBytes(UTF_8).length > MAX_VERSION_BYTES) {
            throw new IllegalArgumentException(
                    "the game's version takes over " + MAX_VERSION_BYTES + " bytes; shorten it");
        }
    }

    /** Leaves out the types that do not fit. The client still checks those itself, once it has the server's. */
    public byte[] encode() {
        var out = new BitWriter();
        out.writeString(version);
        out.writeVarint(enums.size());
        enums.forEach(out::writeString);
        for (ActorType type : types) {
            var one = new BitWriter();
            type.write(one);
            if (out.byteLength() + one.byteLength() <= MAX_BYTES) {
                out.writeBytes(one.array(), 0, one.byteLength());
            }
        }
        return out.toBytes();
    }

    /** @throws MalformedException if the bytes are no introduction */
    public static Introduction decode(byte[] encoded) {
        var in = new BitReader().wrap(encoded);
        try {
            String version = in.readString();
            List<String> enums = new ArrayList<>();
            for (int count = in.readVarint(); count > 0; count--) {
                enums.add(in.readString());
            }
            List<ActorType> types = new ArrayList<>();
            while (in.remainingBits() > 0) {
                types.add(ActorType.read(in));
            }
            return new Introduction(version, enums, types);
        } catch (IllegalArgumentException e) {
            throw new MalformedException(String.valueOf(e.getMessage()));
        }
    }
}
