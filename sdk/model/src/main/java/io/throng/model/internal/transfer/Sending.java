package io.throng.model.internal.transfer;

import io.throng.model.Payload;
import org.jspecify.annotations.Nullable;

/** A payload that this end offers. */
final class Sending extends ActiveTransfer {
    final Payload payload;

    int chunkBytes;

    Sending(TransferEnd end, Payload payload) {
        super(end, payload.id());
        this.payload = payload;
    }

    void onWant(Controls.Want want) {
        if (tag != 0 && tag != want.tag()) {
            end.pump.stop(tag);
        }
        tag = want.tag();
        bytesDone = want.offset();
        chunkBytes = want.chunkBytes();
        restart();
    }

    /** Sends again from the receiver's last reported progress. The receiver skips any bytes that it already has. */
    void restart() {
        if (tag != 0) {
            end.pump.start(tag, payload, bytesDone, chunkBytes);
        }
    }

    @Override
    void release(@Nullable Failure failure, boolean tellsPeer) {
        end.sending.remove(id());
        if (tag != 0) {
            end.pump.stop(tag);
            if (failure != null && tellsPeer) {
                end.control.accept(Controls.end(Controls.SENDER_END, tag, failure));
            }
        }
    }
}
