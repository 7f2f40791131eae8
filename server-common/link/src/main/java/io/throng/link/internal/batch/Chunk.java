package io.throng.link.internal.batch;

import io.throng.link.internal.sbe.ChunkDecoder;
import io.throng.link.internal.sbe.ChunkKind;
import io.throng.link.internal.sbe.MessageHeaderDecoder;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/** A view of one message from the other end. It is reused for the next. */
public final class Chunk {
    private final MessageHeaderDecoder header = new MessageHeaderDecoder();
    private final ChunkDecoder decoder = new ChunkDecoder();
    private final UnsafeBuffer payload = new UnsafeBuffer(0, 0);

    /** Returns false unless the message is a whole chunk of this schema. */
    public boolean wrap(DirectBuffer buffer, int offset, int length) {
        int fixed =
                MessageHeaderDecoder.ENCODED_LENGTH + ChunkDecoder.BLOCK_LENGTH + ChunkDecoder.payloadHeaderLength();
        if (length < fixed
                || header.wrap(buffer, offset).schemaId() != ChunkDecoder.SCHEMA_ID
                || header.templateId() != ChunkDecoder.TEMPLATE_ID) {
            return false;
        }
        int room = length - fixed - (header.blockLength() - ChunkDecoder.BLOCK_LENGTH);
        if (room < 0 || header.blockLength() < ChunkDecoder.BLOCK_LENGTH) {
            return false;
        }
        decoder.wrapAndApplyHeader(buffer, offset, header);
        if (decoder.payloadLength() != room || decoder.kindRaw() > ChunkKind.GOODBYE.value()) {
            return false;
        }
        decoder.wrapPayload(payload);
        return true;
    }

    public long gatewayId() {
        return decoder.gatewayId();
    }

    public int epoch() {
        return decoder.epoch();
    }

    public ChunkKind kind() {
        return decoder.kind();
    }

    public DirectBuffer payload() {
        return payload;
    }
}
