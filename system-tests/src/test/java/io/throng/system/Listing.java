package io.throng.system;

import io.throng.base.internal.bits.BitReader;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Supplier;

/** Reads some bytes field by field, and lists each field's bytes or bits beside what they mean. */
final class Listing {
    private static final HexFormat HEX = HexFormat.ofDelimiter(" ");
    private static final int BYTES_PER_LINE = 12;

    final BitReader in;
    private final byte[] bytes;
    private final List<String> lines;

    Listing(byte[] bytes, List<String> lines) {
        this.bytes = bytes;
        this.lines = lines;
        in = new BitReader().wrap(bytes);
    }

    /** Lists the whole bytes that {@code read} takes, beside the text that it returns. */
    void bytes(Supplier<String> read) {
        int from = position() / 8;
        String meaning = read.get();
        int to = position() / 8;
        for (int at = from; at < to; at += BYTES_PER_LINE) {
            add(HEX.formatHex(bytes, at, Math.min(to, at + BYTES_PER_LINE)), at == from ? meaning : "");
        }
    }

    byte[] bytes(int count, String meaning) {
        byte[][] taken = new byte[1][];
        bytes(() -> {
            taken[0] = in.readBytes(count);
            return meaning;
        });
        return taken[0];
    }

    /** Lists the bytes that are left, which the following calls take apart. */
    void preview(String meaning) {
        int from = position() / 8;
        Listing rest = new Listing(bytes, lines);
        rest.in.skip(8 * from);
        rest.bytes(remainingBytes(), meaning);
    }

    /** Lists the bits that {@code read} takes, in the order that they are read. */
    void bits(Supplier<String> read) {
        int from = position();
        String meaning = read.get();
        var bits = new StringBuilder("  ");
        for (int bit = from; bit < position(); bit++) {
            bits.append(bytes[bit / 8] >> (bit % 8) & 1);
        }
        add(bits.toString(), "  " + meaning);
    }

    int remainingBytes() {
        return in.remainingBits() / 8;
    }

    /** A listing of the next bytes, which adds to the same lines. */
    Listing part(int count) {
        return new Listing(in.readBytes(count), lines);
    }

    /** Fails unless only the padding of the last byte is left. */
    void end() {
        if (in.remainingBits() >= 8 || in.readInt(in.remainingBits()) != 0) {
            throw new AssertionError("the listing leaves bytes unexplained after: " + lines.get(lines.size() - 1));
        }
    }

    private int position() {
        return 8 * bytes.length - in.remainingBits();
    }

    private void add(String data, String meaning) {
        lines.add(("%-" + (3 * BYTES_PER_LINE + 1) + "s %s")
                .formatted(data, meaning)
                .stripTrailing());
    }
}
