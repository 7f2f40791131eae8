package io.throng.model.internal.patches;

import static java.util.Objects.requireNonNull;

import io.throng.base.internal.bits.BitReader;
import io.throng.base.internal.bits.BitWriter;
import io.throng.base.internal.bits.MalformedException;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites an encoded value from one version's shape to another's. Constants and components are matched by name. A value is never
 * clamped or cut short: if the target cannot hold it, the conversion throws {@link MalformedException}.
 */
public interface Conversion {
    /** Returns false, having written nothing, for a map's entry that the target leaves out. */
    boolean convert(BitReader in, BitWriter out);

    default byte[] apply(byte[] value) {
        return requireNonNull(applyToEntry(value));
    }

    /** Returns null for an entry that the target leaves out. */
    default byte @Nullable [] applyToEntry(byte[] entry) {
        var out = new BitWriter();
        return convert(new BitReader().wrap(entry), out) ? out.toBytes() : null;
    }
}
