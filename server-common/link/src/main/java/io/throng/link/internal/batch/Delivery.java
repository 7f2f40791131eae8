package io.throng.link.internal.batch;

import io.throng.base.internal.bits.BitReader;
import io.throng.base.internal.bits.BitWriter;
import io.throng.model.Level;
import io.throng.model.Vector3;
import io.throng.model.internal.types.ActorType;
import io.throng.model.internal.types.Levels;
import io.throng.model.internal.values.Codecs;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * How one actor is being sent to one client, on one tick.
 *
 * @param level null if the client is not sent the actor at all
 * @param fields the start of the actor's row, as far as the level carries it, and rounded as the level rounds it
 * @param properties for each of the type's properties, what keeps it from the client or delays it
 */
public record Delivery(
        Client client,
        @Nullable Level level,
        Set<LevelReason> reasons,
        @Nullable Ranking ranking,
        List<Integer> fields,
        List<Set<ValueReason>> properties) {

    /** What the gateway knows of its client. */
    public enum State {
        PLAYING,
        /** The client does not have the whole list of actors yet. */
        JOINING,
        /** The client has stopped polling, or the gateway has not heard from it lately. */
        SILENT
    }

    /**
     * @param fidelity the stage by which the midground and the background are reduced for lack of bandwidth
     * @param unacknowledgedBytes the events that the client has yet to acknowledge
     */
    public record Client(State state, String fidelity, int unacknowledgedBytes) {}

    /** Where an actor with a position stands in the client's ranking. Lengths are in metres. */
    public record Ranking(Vector3 viewpoint, double distance, Places foreground, Places midground) {}

    /**
     * @param configured the level's places when bandwidth is not short
     * @param reach how near an actor of this type had to be to gain a place at the last ranking, or null if places were left over.
     */
    public record Places(
            int count, int configured, @Nullable Double reach) {}

    /** For an actor that the client is not sent at all. */
    public static Delivery withheld(Client client, ActorType type, LevelReason ofActor, ValueReason ofValues) {
        return new Delivery(
                client,
                null,
                Set.of(ofActor),
                null,
                List.of(),
                Collections.nCopies(type.properties().size(), Set.of(ofValues)));
    }

    public byte[] encode() {
        var out = new BitWriter();
        writeEnum(out, client.state);
        out.writeString(client.fidelity);
        out.writeVarint(client.unacknowledgedBytes);
        out.writeBit(level != null);
        if (level != null) {
            Levels.write(out, level);
        }
        writeAll(out, reasons, reason -> writeEnum(out, reason));
        out.writeBit(ranking != null);
        if (ranking != null) {
            Vector3 from = ranking.viewpoint;
            List.of(from.x(), from.y(), from.z(), ranking.distance).forEach(metres -> Codecs.DOUBLE.write(out, metres));
            for (Places places : List.of(ranking.foreground, ranking.midground)) {
                out.writeVarint(places.count);
                out.writeVarint(places.configured);
                out.writeBit(places.reach != null);
                if (places.reach != null) {
                    Codecs.DOUBLE.write(out, places.reach);
                }
            }
        }
        writeAll(out, fields, field -> out.writeInt(field, Integer.SIZE));
        writeAll(out, properties, each -> writeAll(out, each, reason -> writeEnum(out, reason)));
        return out.toBytes();
    }

    public static Delivery read(BitReader in) {
        return new Delivery(
                new Client(in.readEnum(State.values(), "a client's state"), in.readString(), in.readVarint()),
                in.readBit() ? Levels.read(in) : null,
                readSet(in, LevelReason.class),
                in.readBit()
                        ? new Ranking(
                                new Vector3(readMetres(in), readMetres(in), readMetres(in)),
                                readMetres(in),
                                readPlaces(in),
                                readPlaces(in))
                        : null,
                readAll(in, new ArrayList<>(), () -> in.readInt(Integer.SIZE)),
                readAll(in, new ArrayList<>(), () -> readSet(in, ValueReason.class)));
    }

    @SuppressWarnings("EnumOrdinal")
    private static void writeEnum(BitWriter out, Enum<?> constant) {
        out.writeInt(constant.ordinal(), Byte.SIZE);
    }

    static <T> void writeAll(BitWriter out, Collection<T> all, Consumer<T> write) {
        for (T each : all) {
            out.writeBit(true);
            write.accept(each);
        }
        out.writeBit(false);
    }

    static <T, C extends Collection<T>> C readAll(BitReader in, C into, Supplier<T> read) {
        while (in.readBit()) {
            into.add(read.get());
        }
        return into;
    }

    private static <E extends Enum<E>> Set<E> readSet(BitReader in, Class<E> type) {
        return readAll(in, EnumSet.noneOf(type), () -> in.readEnum(type.getEnumConstants(), "a reason"));
    }

    private static Places readPlaces(BitReader in) {
        return new Places(in.readVarint(), in.readVarint(), in.readBit() ? readMetres(in) : null);
    }

    private static double readMetres(BitReader in) {
        return Codecs.DOUBLE.read(in, null);
    }
}
