package io.throng.model.internal.types;

import io.throng.base.internal.bits.BitReader;
import io.throng.base.internal.bits.BitWriter;
import io.throng.base.internal.bits.MalformedException;
import io.throng.model.Level;
import io.throng.model.internal.settings.LevelSettings;
import io.throng.model.internal.settings.ReplicationSettings;
import io.throng.model.internal.settings.TransferSettings;
import io.throng.model.internal.values.Codecs;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** What the engine tells a gateway, and a gateway tells a client, before any actor. A type's id is its index. */
public record WorldDescription(ReplicationSettings settings, TransferSettings transfers, List<ActorType> types) {
    public byte[] encode() {
        var out = new BitWriter();
        out.writeVarint(settings.tickHz());
        for (Level level : List.of(Level.FOREGROUND, Level.MIDGROUND, Level.BACKGROUND)) {
            LevelSettings served = settings.of(level);
            out.writeVarint(served.actors());
            out.writeVarint(served.rateHz());
            Codecs.DOUBLE.write(out, served.precisionCm());
            out.writeVarint(served.angleBits());
        }
        out.writeVarint(settings.rankHz());
        out.writeVarint(settings.budgetKbps());
        out.writeVarint(transfers.chunkBytes());
        out.writeVarint(transfers.chunksPerTick());
        out.writeVarint(transfers.cacheMb());
        out.writeVarint(types.size());
        types.forEach(type -> type.write(out));
        return out.toBytes();
    }

    public static WorldDescription decode(BitReader in) {
        try {
            var settings = new ReplicationSettings(
                    in.readVarint(),
                    readLevel(in, Level.FOREGROUND),
                    readLevel(in, Level.MIDGROUND),
                    readLevel(in, Level.BACKGROUND),
                    in.readVarint(),
                    in.readVarint());
            var transfers = new TransferSettings(in.readVarint(), in.readVarint(), in.readVarint());
            return new WorldDescription(settings, transfers, readList(in, ActorType::read));
        } catch (IllegalArgumentException e) {
            throw new MalformedException("the world's description is invalid: " + e.getMessage());
        }
    }

    static <T> List<T> readList(BitReader in, Function<BitReader, T> element) {
        List<T> list = new ArrayList<>();
        for (int count = in.readVarint(); count > 0; count--) {
            list.add(element.apply(in));
        }
        return List.copyOf(list);
    }

    private static LevelSettings readLevel(BitReader in, Level level) {
        return new LevelSettings(
                level, in.readVarint(), in.readVarint(), Codecs.DOUBLE.read(in, null), in.readVarint());
    }
}
