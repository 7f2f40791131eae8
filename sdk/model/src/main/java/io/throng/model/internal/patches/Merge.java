package io.throng.model.internal.patches;

import static java.util.Objects.requireNonNull;

import io.throng.base.internal.bits.BitReader;
import io.throng.base.internal.bits.BitWriter;
import io.throng.base.internal.bits.MalformedException;
import io.throng.model.internal.values.Shape;
import io.throng.model.internal.values.Shape.Kind;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * Converts what a client writes to the server's shape, and takes whatever the client cannot know from the stored value that it
 * replaces: the components that it lacks, the constants that it reads as a fallback, and the entries that it cannot see. Most
 * translated members are never written, so the plans for a shape's parts are made on first use.
 */
public final class Merge {
    private final Shape client;
    private final Shape server;
    private final Conversion toClient;
    private final Conversion toServer;
    private final Map<Integer, Merge> parts = new HashMap<>(0);

    Merge(Shape client, Shape server, Conversion toClient, Conversion toServer) {
        this.client = client;
        this.server = server;
        this.toClient = toClient;
        this.toServer = toServer;
    }

    /**
     * Returns null for a map's entry whose key the server lacks.
     *
     * @param stored in the server's shape, or null if the value replaces none
     * @throws MalformedException if the server cannot hold the value
     */
    public byte @Nullable [] apply(byte[] own, byte @Nullable [] stored) {
        if (stored == null || client.kind() != server.kind() || client.equals(server)) {
            return toServer.applyToEntry(own);
        }
        if (Arrays.equals(own, asSeen(stored))) {
            return stored;
        }
        return switch (server.kind()) {
            case RECORD -> record(own, stored);
            case OPTIONAL -> optional(own, stored);
            case ARRAY -> join(part(0).applyToList(split(client, own), split(server, stored)));
            case MAP -> join(map(split(client, own), split(server, stored)));
            default -> toServer.apply(own);
        };
    }

    /**
     * Converts the elements of a list. An unchanged element is found even if it has moved. A changed one is taken for an edit of the
     * element at its index, if the list has kept its length.
     */
    public List<byte[]> applyToList(List<byte[]> own, List<byte[]> stored) {
        boolean isInPlace = own.size() == stored.size();
        var kept = new byte[own.size()][];
        var taken = new BitSet();
        Map<ByteBuffer, Queue<Integer>> moved = new HashMap<>();
        for (int i = 0; i < stored.size(); i++) {
            byte[] seen = asSeen(stored.get(i));
            if (isInPlace && Arrays.equals(seen, own.get(i))) {
                kept[i] = stored.get(i);
                taken.set(i);
            } else if (seen != null) {
                moved.computeIfAbsent(ByteBuffer.wrap(seen), key -> new ArrayDeque<>())
                        .add(i);
            }
        }
        for (int i = 0; i < kept.length; i++) {
            Queue<Integer> origins = kept[i] == null ? moved.get(ByteBuffer.wrap(own.get(i))) : null;
            if (origins != null && !origins.isEmpty()) {
                taken.set(origins.element());
                kept[i] = stored.get(origins.remove());
            }
        }
        for (int i = 0; i < kept.length; i++) {
            if (kept[i] == null) {
                kept[i] = requireNonNull(apply(own.get(i), isInPlace && !taken.get(i) ? stored.get(i) : null));
            }
        }
        return List.of(kept);
    }

    /** What the client reads for a stored value, or null if it cannot hold that or leaves it out. */
    private byte @Nullable [] asSeen(byte[] stored) {
        try {
            return toClient.applyToEntry(stored);
        } catch (MalformedException e) {
            return null;
        }
    }

    private byte[] record(byte[] own, byte[] stored) {
        List<byte[]> given = split(client, own);
        List<byte[]> components = split(server, stored);
        var out = new BitWriter();
        for (int i = 0; i < components.size(); i++) {
            int source = client.names().indexOf(server.names().get(i));
            append(
                    server.parts().get(i),
                    source < 0
                            ? components.get(i)
                            : requireNonNull(part(i).apply(given.get(source), components.get(i))),
                    out);
        }
        return out.toBytes();
    }

    private byte[] optional(byte[] own, byte[] stored) {
        List<byte[]> given = split(client, own);
        List<byte[]> old = split(server, stored);
        if (given.isEmpty() || old.isEmpty()) {
            return toServer.apply(own);
        }
        var out = new BitWriter();
        out.writeBit(true);
        append(server.element(), requireNonNull(part(0).apply(given.get(0), old.get(0))), out);
        return out.toBytes();
    }

    private List<byte[]> map(List<byte[]> own, List<byte[]> stored) {
        Merge entries = part(0);
        Shape serversKey = server.element().parts().get(0);
        Map<ByteBuffer, byte[]> byKey = new HashMap<>();
        stored.forEach(entry -> byKey.put(keyOf(serversKey, entry), entry));
        List<byte[]> merged = new ArrayList<>();
        for (byte[] entry : own) {
            byte[] plain = entries.apply(entry, null);
            if (plain != null) {
                merged.add(entries.apply(entry, byKey.get(keyOf(serversKey, plain))));
            }
        }
        for (int place = 0; place < stored.size(); place++) {
            if (entries.isLeftOut(stored.get(place))) {
                merged.add(Math.min(place, merged.size()), stored.get(place));
            }
        }
        return merged;
    }

    private boolean isLeftOut(byte[] entry) {
        try {
            return toClient.applyToEntry(entry) == null;
        } catch (MalformedException e) {
            // The client could not hold the map, so its write replaces this entry.
            return false;
        }
    }

    /** The merge of one of the server's parts, which the client must have too. */
    private Merge part(int index) {
        return parts.computeIfAbsent(index, unused -> {
            if (server.isCollection()) {
                return Translation.of(client, server, false, false).merge();
            }
            Shape mine = client.parts()
                    .get(
                            server.kind() == Kind.RECORD
                                    ? client.names().indexOf(server.names().get(index))
                                    : 0);
            Shape theirs = server.parts().get(index);
            return new Merge(
                    mine,
                    theirs,
                    Translation.plan(() -> Conversions.between(theirs, mine), false),
                    Translation.plan(() -> Conversions.between(mine, theirs), false));
        });
    }

    private byte[] join(List<byte[]> elements) {
        if (elements.size() > server.max()) {
            throw new MalformedException("it has more than " + server.max() + " elements");
        }
        var out = new BitWriter();
        for (byte[] element : elements) {
            out.writeBit(true);
            append(server.element(), element, out);
        }
        out.writeBit(false);
        return out.toBytes();
    }

    /** A record's components, a nested collection's elements, or an optional's value if it has one. */
    private static List<byte[]> split(Shape shape, byte[] value) {
        var in = new BitReader().wrap(value);
        List<byte[]> pieces = new ArrayList<>();
        if (shape.kind() == Kind.RECORD) {
            shape.parts().forEach(part -> pieces.add(take(part, in)));
        } else if (shape.isCollection()) {
            while (in.readBit()) {
                pieces.add(take(shape.element(), in));
            }
        } else if (in.readBit()) {
            pieces.add(take(shape.element(), in));
        }
        return pieces;
    }

    private static ByteBuffer keyOf(Shape key, byte[] entry) {
        return ByteBuffer.wrap(take(key, new BitReader().wrap(entry)));
    }

    private static byte[] take(Shape shape, BitReader in) {
        var out = new BitWriter();
        copy(shape, in, out);
        return out.toBytes();
    }

    /** Writes a value without the padding of its last byte. */
    private static void append(Shape shape, byte[] value, BitWriter out) {
        copy(shape, new BitReader().wrap(value), out);
    }

    private static void copy(Shape shape, BitReader in, BitWriter out) {
        if (shape.isFixedSize()) {
            shape.fieldBits().forEach(bits -> out.writeInt(in.readInt(bits), bits));
        } else if (shape.kind() == Kind.RECORD) {
            shape.parts().forEach(part -> copy(part, in, out));
        } else if (shape.parts().isEmpty()) {
            out.writeBlob(in.readBlob());
        } else {
            // A set bit comes before each element of a collection, and before an optional's value.
            boolean hasMore;
            do {
                hasMore = in.readBit();
                out.writeBit(hasMore);
                if (hasMore) {
                    copy(shape.element(), in, out);
                }
            } while (hasMore && shape.isCollection());
        }
    }
}
