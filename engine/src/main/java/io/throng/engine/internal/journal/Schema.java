package io.throng.engine.internal.journal;

import io.throng.base.internal.bits.BitReader;
import io.throng.base.internal.bits.BitWriter;
import io.throng.model.internal.hosting.ActorClasses;
import io.throng.model.internal.types.ActorType;
import io.throng.model.internal.types.WorldDescription;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** What a build of the game and its settings declare, as far as another engine needs that to read the world's image. */
public record Schema(String worldName, WorldDescription description, List<Schema.Type> types) {
    /**
     * What only the server knows of one of the description's types.
     *
     * @param persistent the names of the persistent properties
     */
    public record Type(ActorType shared, ActorType serverOnly, List<String> timers, List<String> persistent) {}

    public static Schema of(String worldName, WorldDescription description, ActorClasses classes) {
        return new Schema(
                worldName,
                description,
                classes.all().stream()
                        .map(each -> new Type(
                                each.type(),
                                each.serverOnly(),
                                each.timers(),
                                IntStream.range(0, each.properties().size())
                                        .filter(property ->
                                                each.properties().get(property).isPersistent())
                                        .mapToObj(property ->
                                                each.property(property).name())
                                        .toList()))
                        .toList());
    }

    public static Schema read(BitReader in) {
        String worldName = in.readString();
        WorldDescription description = WorldDescription.decode(new BitReader().wrap(in.readBlob()));
        List<Type> types = new ArrayList<>();
        for (ActorType shared : description.types()) {
            types.add(new Type(
                    shared,
                    ActorType.read(in),
                    Journal.readList(in, in::readString),
                    Journal.readList(in, in::readString)));
        }
        return new Schema(worldName, description, types);
    }

    public void write(BitWriter out) {
        out.writeString(worldName);
        out.writeBlob(description.encode());
        for (Type type : types) {
            type.serverOnly.write(out);
            Journal.writeList(out, type.timers, out::writeString);
            Journal.writeList(out, type.persistent, out::writeString);
        }
    }

    public boolean isSameAs(Schema other) {
        var mine = new BitWriter();
        var theirs = new BitWriter();
        write(mine);
        other.write(theirs);
        return Arrays.equals(mine.toBytes(), theirs.toBytes());
    }
}
