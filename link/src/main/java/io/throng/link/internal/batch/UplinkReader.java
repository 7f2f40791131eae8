package io.throng.link.internal.batch;

import io.throng.link.internal.sbe.AttachDecoder;
import io.throng.link.internal.sbe.ConnectDecoder;
import io.throng.link.internal.sbe.DisconnectDecoder;
import io.throng.link.internal.sbe.InputDecoder;
import io.throng.link.internal.sbe.MessageHeaderDecoder;
import io.throng.model.internal.bits.BitReader;
import io.throng.model.internal.bits.MalformedException;
import io.throng.model.internal.limits.Attempt;
import io.throng.model.internal.limits.Ticket;
import org.agrona.DirectBuffer;

/** Reads what {@link UplinkWriter} wrote. */
public final class UplinkReader {
    /** Takes the messages of a batch in order. */
    public interface Listener {
        void onAttach(long worldId, int lastTick);

        void onConnect(int sessionId, Ticket ticket);

        void onDisconnect(int sessionId);

        /** The reader is reused once this returns. */
        void onInput(int connectionId, BitReader payload);
    }

    private final MessageHeaderDecoder header = new MessageHeaderDecoder();
    private final AttachDecoder attach = new AttachDecoder();
    private final ConnectDecoder connect = new ConnectDecoder();
    private final DisconnectDecoder disconnect = new DisconnectDecoder();
    private final InputDecoder input = new InputDecoder();
    private final BitReader reader = new BitReader();
    private final byte[] payload = new byte[Backlog.MAX_CHUNK_BYTES];

    /** Throws {@link MalformedException} or {@link IndexOutOfBoundsException} on reaching a broken message. */
    public void read(DirectBuffer batch, Listener listener) {
        for (int at = 0; at < batch.capacity(); ) {
            switch (header.wrap(batch, at).templateId()) {
                case AttachDecoder.TEMPLATE_ID -> {
                    attach.wrapAndApplyHeader(batch, at, header);
                    listener.onAttach(attach.worldId(), attach.lastTick());
                    at = attach.limit();
                }
                case ConnectDecoder.TEMPLATE_ID -> {
                    connect.wrapAndApplyHeader(batch, at, header);
                    // The generated getters allocate for a length before they check it.
                    BitReader.below(connect.playerIdLength(), batch.capacity(), "a player id's length");
                    String playerId = connect.playerId();
                    BitReader.below(connect.playerDataLength(), batch.capacity(), "a player's data's length");
                    String playerData = connect.playerData();
                    BitReader.below(connect.worldLength(), batch.capacity(), "a world's name's length");
                    listener.onConnect(
                            connect.sessionId(),
                            new Ticket(
                                    connect.tokenId(),
                                    connect.world(),
                                    playerId,
                                    playerData,
                                    new Attempt(connect.clientKey(), connect.attempt(), connect.mustResume() != 0)));
                    at = connect.limit();
                }
                case DisconnectDecoder.TEMPLATE_ID -> {
                    listener.onDisconnect(
                            disconnect.wrapAndApplyHeader(batch, at, header).sessionId());
                    at = disconnect.limit();
                }
                case InputDecoder.TEMPLATE_ID -> {
                    int connectionId =
                            input.wrapAndApplyHeader(batch, at, header).connectionId();
                    int length = BitReader.below(input.payloadLength(), payload.length, "an input's length");
                    input.getPayload(payload, 0, length);
                    at = input.limit();
                    listener.onInput(connectionId, reader.wrap(payload, 0, length));
                }
                default -> throw new MalformedException("a gateway sent message " + header.templateId());
            }
        }
    }
}
