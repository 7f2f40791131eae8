package io.throng.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.throng.base.internal.bits.BitReader;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * One part of a fuzz input: a byte that picks an action, and the bytes for that action. Frames have separators instead
 * of lengths, so a mutation that changes the length of one frame leaves the others intact.
 */
@SuppressWarnings("ArrayRecordComponent")
record Frame(int code, byte[] body) {
    private static final String SEPARATOR = "<|>";
    private static final Pattern SPLITTER = Pattern.compile(SEPARATOR, Pattern.LITERAL);

    @SuppressWarnings("EnumOrdinal")
    static Frame of(Enum<?> action, byte... body) {
        return new Frame(action.ordinal(), body);
    }

    static List<Frame> split(byte[] input) {
        return SPLITTER.splitAsStream(new String(input, ISO_8859_1))
                .filter(text -> !text.isEmpty())
                .map(text -> new Frame(text.charAt(0), text.substring(1).getBytes(ISO_8859_1)))
                .toList();
    }

    static byte[] join(List<Frame> frames) {
        return frames.stream()
                .map(frame -> (char) frame.code + new String(frame.body, ISO_8859_1))
                .collect(Collectors.joining(SEPARATOR))
                .getBytes(ISO_8859_1);
    }

    static byte[] rest(BitReader in) {
        return in.readBytes(in.remainingBits() / 8);
    }

    <E> E action(E[] actions) {
        return actions[code % actions.length];
    }

    /** The first byte of the body, or 0. */
    int first() {
        return body.length == 0 ? 0 : body[0] & 0xFF;
    }

    byte[] upTo(int length) {
        return Arrays.copyOf(body, Math.min(length, body.length));
    }
}
