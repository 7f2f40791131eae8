package io.throng.model.internal.transfer;

import io.throng.base.internal.access.PackagePrivate;
import io.throng.base.internal.bits.MalformedException;
import io.throng.model.Payload;
import io.throng.model.PayloadId;
import java.security.MessageDigest;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A payload that this end has asked for. It is hashed as it comes, so its last chunk costs no more than the others. */
final class Receiving extends ActiveTransfer {
    private static final long PROGRESS_NS = 250_000_000;

    final int chunkBytes;

    private byte @Nullable [] bytes;
    private MessageDigest digest = Hashes.newDigest();
    private int bytesTold;
    private long toldNs;

    Receiving(TransferEnd end, PayloadId id, int tag, int chunkBytes) {
        super(end, id);
        this.tag = tag;
        this.chunkBytes = chunkBytes;
    }

    void takeOver(Receiving failed) {
        if (failed.bytes != null) {
            bytes = failed.bytes;
            digest = failed.digest;
            bytesDone = failed.bytesDone;
            failed.bytes = null;
        }
    }

    /** A copy of what has arrived, from an offset on. */
    byte[] bytesFrom(int offset) {
        return bytes == null ? new byte[0] : Arrays.copyOfRange(bytes, offset, bytesDone);
    }

    void ask() {
        end.control.accept(new Controls.Want(tag, id(), bytesDone, chunkBytes).encode());
    }

    /**
     * After a gateway resynchronises, a chunk may repeat bytes that have arrived, or follow a gap. Repeats and chunks past a gap
     * are skipped.
     */
    void onChunk(int offset, byte[] chunk, int at, int length) {
        if (offset < 0 || length > id().size() - offset) {
            throw new MalformedException("a chunk passes the end of its payload");
        }
        int known = bytesDone - offset;
        if (known < 0 || known > length) {
            return;
        }
        if (bytes == null) {
            bytes = new byte[end.keepsBytes ? id().size() : 0];
        }
        if (end.keepsBytes) {
            System.arraycopy(chunk, at + known, bytes, bytesDone, length - known);
        }
        digest.update(chunk, at + known, length - known);
        bytesDone += length - known;
        if (bytesDone == id().size()) {
            byte[] whole = bytes;
            bytes = null;
            if (Hashes.idOf(digest, bytesDone).equals(id())) {
                // Payload.of would copy the bytes and hash them again.
                succeed(PackagePrivate.construct(Payload.class, id(), whole));
            } else {
                fail(Failure.WRONG_HASH, true);
            }
        }
    }

    @Override
    void advance(long nowNs) {
        if (bytesDone != bytesTold && (bytesTold == 0 || nowNs - toldNs >= PROGRESS_NS)) {
            bytesTold = bytesDone;
            toldNs = nowNs;
            end.control.accept(Controls.progress(tag, bytesDone));
        }
        super.advance(nowNs);
    }

    @Override
    void release(@Nullable Failure failure, boolean tellsPeer) {
        end.receiving.remove(tag);
        if (tellsPeer) {
            end.control.accept(Controls.end(Controls.RECEIVER_END, tag, failure));
        }
    }
}
