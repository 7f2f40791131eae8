package io.throng.model.internal.transfer;

import static java.util.Objects.requireNonNull;

import io.throng.base.internal.bits.BitReader;
import io.throng.base.internal.bits.BitWriter;
import io.throng.model.Payload;
import io.throng.model.PayloadId;
import io.throng.model.Transfer;
import io.throng.model.internal.counters.GameCounter;
import io.throng.model.internal.values.Codecs;
import io.throng.model.internal.values.ValueCodec;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Copies the engine's end of a connection's transfers to another engine. Callbacks cannot be copied, and payloads' bytes go separately. */
public final class TransferState {
    private static final ValueCodec<PayloadId> ID = Codecs.of(PayloadId.class);

    private TransferState() {}

    public static void write(TransferEnd end, BitWriter out) {
        out.writeVarint(end.lastTag);
        out.writeVarint(end.sending.size());
        end.sending
                .values()
                .forEach(each -> write(new Controls.Want(each.tag, each.id(), each.bytesDone, each.chunkBytes), out));
        out.writeVarint(end.receiving.size());
        end.receiving.values().forEach(each -> write(new Controls.Want(each.tag, each.id(), 0, each.chunkBytes), out));
        out.writeVarint(end.unanswered.size());
        end.unanswered.values().forEach(want -> write(want, out));
    }

    /**
     * Reads what {@link #write} wrote. No bytes flow until {@link TransferEnd#onBreak}.
     *
     * @param payloads returns null for a payload that has not been copied whole, whose transfer is then cancelled
     * @param arrived by tag, the pieces of an upload that had arrived
     */
    public static void restore(
            TransferEnd end,
            BitReader in,
            Function<PayloadId, @Nullable Payload> payloads,
            IntFunction<List<byte[]>> arrived) {
        end.lastTag = in.readVarint();
        for (Controls.Want saved : readAll(in)) {
            Payload payload = payloads.apply(saved.id());
            if (payload != null) {
                var transfer = new Sending(end, payload);
                transfer.tag = saved.tag();
                transfer.bytesDone = saved.offset();
                transfer.chunkBytes = saved.chunkBytes();
                end.sending.put(saved.id(), transfer);
            } else if (saved.tag() != 0) {
                end.counters.add(GameCounter.TRANSFERS_FAILED);
                end.control.accept(Controls.end(Controls.SENDER_END, saved.tag(), Transfer.Failure.CANCELLED));
            }
        }
        for (Controls.Want saved : readAll(in)) {
            var transfer = new Receiving(end, saved.id(), saved.tag(), saved.chunkBytes());
            end.receiving.put(saved.tag(), transfer);
            arrived.apply(saved.tag()).forEach(piece -> transfer.onChunk(transfer.bytesDone, piece, 0, piece.length));
        }
        readAll(in).forEach(want -> end.unanswered.put(want.id(), want));
    }

    public static List<Transfer> sending(TransferEnd end) {
        return List.copyOf(end.sending.values());
    }

    public static List<Transfer> receiving(TransferEnd end) {
        return List.copyOf(end.receiving.values());
    }

    public static void forEachPayload(TransferEnd end, Consumer<Payload> action) {
        end.sending.values().forEach(each -> action.accept(each.payload));
    }

    /** The tags of the uploads that are under way. */
    public static Set<Integer> uploads(TransferEnd end) {
        return end.receiving.keySet();
    }

    /** What has arrived of an upload, from an offset on. */
    public static byte[] uploaded(TransferEnd end, int tag, int offset) {
        return requireNonNull(end.receiving.get(tag)).bytesFrom(offset);
    }

    /** Cancels the uploads whose payloads nothing would take. */
    public static void cancelUnwanted(TransferEnd end) {
        List.copyOf(end.receiving.values()).stream()
                .filter(each -> !each.hasDoneCallback())
                .forEach(Transfer::cancel);
    }

    private static void write(Controls.Want want, BitWriter out) {
        out.writeVarint(want.tag());
        ID.write(out, want.id());
        out.writeVarint(want.offset());
        out.writeVarint(want.chunkBytes());
    }

    private static List<Controls.Want> readAll(BitReader in) {
        List<Controls.Want> all = new ArrayList<>();
        for (int count = in.readVarint(); count > 0; count--) {
            all.add(new Controls.Want(in.readVarint(), ID.read(in, null), in.readVarint(), in.readVarint()));
        }
        return all;
    }
}
