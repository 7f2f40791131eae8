package io.throng.replay;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.zip.CRC32;
import java.util.zip.DataFormatException;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.Inflater;

/** The outside of a file: a header, the deflated body and a checksum. */
final class Envelope {
    static final int VERSION = 2;

    private static final byte[] MAGIC = {'T', 'H', 'R', 'P'};
    private static final int HEADER_BYTES = 33;
    private static final int CHECKSUM_BYTES = 4;

    /** Deflate cannot shrink anything by more than about this. */
    private static final int MAX_RATIO = 1040;

    final int version;
    final Recording.Header header;
    final byte[] body;

    /** @throws ReplayException unless the file is whole, of a known version and within the limits */
    Envelope(ByteBuffer file) {
        ByteBuffer in = file.order(ByteOrder.LITTLE_ENDIAN);
        int size = in.remaining();
        byte[] start = new byte[Math.min(size, MAGIC.length)];
        in.get(start);
        if (!Arrays.equals(start, Arrays.copyOf(MAGIC, start.length))) {
            throw new ReplayException(ReplayException.Reason.NOT_A_RECORDING, "this is not a Throng recording");
        }
        version = in.remaining() < 2 ? VERSION : Short.toUnsignedInt(in.getShort());
        if (version > VERSION) {
            throw new ReplayException(
                    ReplayException.Reason.NEWER_VERSION,
                    "the recording is of version " + version + ", and this release reads up to " + VERSION
                            + "; upgrade");
        }
        long stated = size < HEADER_BYTES ? 0 : Integer.toUnsignedLong(in.getInt(HEADER_BYTES - 4));
        long expected = HEADER_BYTES + stated + CHECKSUM_BYTES;
        if (size < expected) {
            throw new ReplayException(
                    ReplayException.Reason.TRUNCATED,
                    "the recording is truncated: it has " + size + " bytes, and needs at least " + expected);
        }
        if (size > expected
                || checksum(in, size - CHECKSUM_BYTES) != in.getInt(size - CHECKSUM_BYTES)
                || version == 0) {
            throw ReplayException.corrupt(
                    size > expected ? "bytes follow its end" : "its checksum or version is wrong");
        }
        try {
            header = new Recording.Header(
                    Short.toUnsignedInt(in.getShort()), in.getInt(), in.getInt(), in.getDouble(), in.get());
        } catch (IllegalArgumentException e) {
            throw ReplayException.corrupt(String.valueOf(e.getMessage()));
        }
        body = inflate(in.slice(HEADER_BYTES, (int) stated), Integer.toUnsignedLong(in.getInt()));
    }

    static byte[] seal(Recording.Header header, byte[] body, int length) {
        var deflated = new ByteArrayOutputStream();
        try (var out = new DeflaterOutputStream(deflated)) {
            out.write(body, 0, length);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        ByteBuffer file = ByteBuffer.allocate(HEADER_BYTES + deflated.size() + CHECKSUM_BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .put(MAGIC)
                .putShort((short) VERSION)
                .putShort((short) header.rateHz())
                .putInt(header.frames())
                .putInt(header.actors())
                .putDouble(header.precisionMetres())
                .put((byte) header.angleBits())
                .putInt(length)
                .putInt(deflated.size())
                .put(deflated.toByteArray());
        return file.putInt(checksum(file, file.position())).array();
    }

    private static int checksum(ByteBuffer file, int length) {
        var crc = new CRC32();
        crc.update(file.slice(0, length));
        return (int) crc.getValue();
    }

    private static byte[] inflate(ByteBuffer deflated, long stated) {
        if (stated > Recording.MAX_INFLATED_BYTES) {
            throw new ReplayException(
                    ReplayException.Reason.TOO_LARGE,
                    "the recording inflates to " + stated + " bytes, over the limit of "
                            + Recording.MAX_INFLATED_BYTES);
        }
        byte[] body = new byte[(int) Math.min(stated, (long) MAX_RATIO * deflated.remaining())];
        var inflater = new Inflater();
        try {
            inflater.setInput(deflated);
            int length = inflater.inflate(body);
            if (inflater.inflate(new byte[1]) > 0) {
                throw new ReplayException(
                        ReplayException.Reason.TOO_LARGE,
                        "the recording inflates past the " + stated + " bytes that it states");
            }
            if (length != stated || !inflater.finished() || inflater.getRemaining() > 0) {
                throw ReplayException.corrupt("its body is not the size that it states");
            }
            return body;
        } catch (DataFormatException e) {
            throw ReplayException.corrupt("its body does not inflate");
        } finally {
            inflater.end();
        }
    }
}
