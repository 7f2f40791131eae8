package io.throng.model.internal.patches;

import io.throng.base.internal.bits.BitReader;
import io.throng.base.internal.bits.BitWriter;
import io.throng.base.internal.bits.MalformedException;
import io.throng.model.internal.arrays.Elements;
import io.throng.model.internal.types.ActorType;
import io.throng.model.internal.types.ActorValues;
import io.throng.model.internal.types.Storage;
import io.throng.model.internal.values.Shape;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Carries the values of one actor type from an old build of the server's game to a new one, by the rules for patches. Properties are
 * matched by name. The engine uses this for its actors and its unacknowledged messages, and a client uses it for its replica.
 */
public final class TypeMigration {
    public final ActorType from;
    public final ActorType to;

    /** By new property, the index of the old one, or {@link TypeMatch#MISSING}. */
    private final int[] sources;

    /** By new property. Each is null if the shape is unchanged. */
    private final @Nullable Conversion[] conversions;

    public TypeMigration(ActorType from, ActorType to) {
        this.from = from;
        this.to = to;
        sources = to.properties().stream()
                .mapToInt(property -> from.property(property.name()))
                .toArray();
        conversions = new Conversion[sources.length];
        for (int property = 0; property < sources.length; property++) {
            if (sources[property] != TypeMatch.MISSING) {
                conversions[property] = conversion(
                        from.properties().get(sources[property]).shape(),
                        to.properties().get(property).shape());
            }
        }
    }

    /** @throws MalformedException if the new shape cannot hold the value */
    public static byte[] convert(Shape from, Shape to, byte[] value) {
        Conversion conversion = conversion(from, to);
        return conversion == null ? value : conversion.apply(value);
    }

    /** Whether the old type has this property of the new one. */
    public boolean hasSource(int property) {
        return sources[property] != TypeMatch.MISSING;
    }

    /**
     * Gives a property that {@link #hasSource has a source} its old value.
     *
     * @throws MalformedException if the new declaration cannot hold the value. Nothing has then changed.
     */
    public void copy(ActorValues old, ActorValues next, int property) {
        int source = sources[property];
        Conversion conversion = conversions[property];
        if (from.storage(source) == Storage.ARRAY || to.storage(property) == Storage.ARRAY) {
            copyElements(old, source, next, property);
        } else if (conversion == null
                && from.storage(source) == Storage.FIELDS
                && to.storage(property) == Storage.FIELDS) {
            System.arraycopy(
                    old.fields,
                    from.start(source),
                    next.fields,
                    to.start(property),
                    to.end(property) - to.start(property));
        } else {
            next.setEncoded(property, conversion == null ? old.encoded(source) : conversion.apply(old.encoded(source)));
        }
    }

    /** Copies every value that the new type can hold, and returns the new properties that have been given one. */
    public BitSet copyWhatFits(ActorValues old, ActorValues next) {
        var copied = new BitSet();
        for (int property = 0; property < sources.length; property++) {
            copied.set(property, copyIfItFits(old, next, property));
        }
        return copied;
    }

    /** Rewrites what {@link ActorValues#write} wrote. A value that does not fit is left out. */
    public void convertValues(BitReader in, BitWriter out) {
        var old = new ActorValues(from);
        var next = new ActorValues(to);
        var present = new BitSet();
        old.read(in, present);
        next.write(
                out,
                property -> hasSource(property) && present.get(sources[property]) && copyIfItFits(old, next, property));
    }

    /**
     * Rewrites what {@link ActorValues#writePatch} wrote, and adds the {@code initial} value of each new property that is kept in
     * fields. A value that does not fit is left out, and so are the edits of an array whose shape has changed, so whole values must follow.
     */
    public void convertPatch(BitReader in, ActorValues initial, BitWriter out) {
        var old = new ActorValues(from);
        var next = new ActorValues(to);
        var whole = new BitSet();
        Map<Integer, BitWriter> edits = new HashMap<>();
        for (int property = 0; property < from.properties().size(); property++) {
            if (!in.readBit()) {
                continue;
            }
            if (from.storage(property) == Storage.ARRAY && !in.readBit()) {
                from.patches(from.start(property))
                        .copyEdits(in, edits.computeIfAbsent(property, unused -> new BitWriter()));
            } else {
                old.readValue(in, property);
                whole.set(property);
            }
        }
        for (int property = 0; property < sources.length; property++) {
            BitWriter kept = conversions[property] == null ? edits.get(sources[property]) : null;
            ActorValues values = hasSource(property)
                    ? (whole.get(sources[property]) && copyIfItFits(old, next, property) ? next : null)
                    : (to.storage(property) == Storage.FIELDS ? initial : null);
            out.writeBit(kept != null || values != null);
            if (kept != null) {
                out.writeBit(false);
                out.writeBits(kept.array(), 0, kept.bitLength());
            } else if (values != null) {
                values.writeWholePatch(out, property);
            }
        }
    }

    private boolean copyIfItFits(ActorValues old, ActorValues next, int property) {
        try {
            if (hasSource(property)) {
                copy(old, next, property);
            }
            return hasSource(property);
        } catch (MalformedException e) {
            // A client also comes here for a blob that it was never sent, which is empty.
            return false;
        }
    }

    private void copyElements(ActorValues old, int source, ActorValues next, int property) {
        Shape shape = to.properties().get(property).shape();
        if (from.properties().get(source).shape().kind() != shape.kind()) {
            throw new MalformedException(from.properties().get(source).shape() + " cannot become " + shape);
        }
        Conversion conversion = conversions[property];
        List<byte[]> elements = old.arrays[from.start(source)].asList();
        if (conversion != null) {
            elements = elements.stream()
                    .map(conversion::applyToEntry)
                    .filter(Objects::nonNull)
                    .toList();
        }
        if (elements.size() > shape.max()
                || elements.stream().mapToLong(element -> element.length).sum() > Elements.MAX_BYTES) {
            throw new MalformedException("its " + elements.size() + " elements are too many or too large for " + shape);
        }
        next.arrays[to.start(property)].assign(elements);
    }

    private static @Nullable Conversion conversion(Shape from, Shape to) {
        Translation translation = Translation.between(to, from, false, false);
        return translation == null ? null : translation.toClient();
    }
}
