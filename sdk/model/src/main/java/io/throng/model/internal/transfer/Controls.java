package io.throng.model.internal.transfer;

import io.throng.base.internal.bits.BitReader;
import io.throng.base.internal.bits.BitWriter;
import io.throng.model.PayloadId;
import io.throng.model.Transfer;
import io.throng.model.Transfers;
import io.throng.model.internal.values.Codecs;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The numbered messages that steer a transfer. Each is one of these kinds in a byte, the receiver's tag, and the rest. */
final class Controls {
    static final int WANT = 0;
    static final int PROGRESS = 1;
    static final int RECEIVER_END = 2;
    static final int SENDER_END = 3;

    private static final List<Transfer.Failure> FAILURES = List.of(Transfer.Failure.values());

    private Controls() {}

    record Want(int tag, PayloadId id, int offset, int chunkBytes) {
        byte[] encode() {
            BitWriter out = begin(WANT, tag);
            Codecs.of(PayloadId.class).write(out, id);
            out.writeVarint(offset);
            out.writeVarint(chunkBytes);
            return out.toBytes();
        }

        static Want read(int tag, BitReader in) {
            PayloadId id = Codecs.of(PayloadId.class).read(in, null);
            int offset = in.readVarint(id.size() + 1, "an offset");
            int chunkBytes = in.readVarint(Transfers.MAX_CHUNK_BYTES + 1, "a chunk's size");
            return new Want(tag, id, offset, Math.max(Transfers.MIN_CHUNK_BYTES, chunkBytes));
        }
    }

    static byte[] progress(int tag, int bytes) {
        BitWriter out = begin(PROGRESS, tag);
        out.writeVarint(bytes);
        return out.toBytes();
    }

    static byte[] end(int kind, int tag, Transfer.@Nullable Failure failure) {
        BitWriter out = begin(kind, tag);
        out.writeInt(failure == null ? 0 : 1 + FAILURES.indexOf(failure), 8);
        return out.toBytes();
    }

    /** Null for success. A failure from a later release reads as a cancellation. */
    static Transfer.@Nullable Failure readEnd(BitReader in) {
        int code = in.readInt(8);
        return code == 0 ? null : code <= FAILURES.size() ? FAILURES.get(code - 1) : Transfer.Failure.CANCELLED;
    }

    private static BitWriter begin(int kind, int tag) {
        var out = new BitWriter();
        out.writeInt(kind, 8);
        out.writeVarint(tag);
        return out;
    }
}
