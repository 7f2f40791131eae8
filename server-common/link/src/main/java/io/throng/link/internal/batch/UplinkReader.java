package io.throng.link.internal.batch;

import io.throng.base.internal.bits.BitReader;
import io.throng.base.internal.bits.MalformedException;
import io.throng.base.internal.memory.Prefetch;
import io.throng.link.internal.sbe.AttachDecoder;
import io.throng.link.internal.sbe.ConnectDecoder;
import io.throng.link.internal.sbe.DisconnectDecoder;
import io.throng.link.internal.sbe.ExplanationDecoder;
import io.throng.link.internal.sbe.InputDecoder;
import io.throng.link.internal.sbe.MessageHeaderDecoder;
import io.throng.model.internal.admission.Attempt;
import io.throng.model.internal.admission.Introduction;
import io.throng.model.internal.admission.Ticket;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/** Reads what {@link UplinkWriter} wrote. */
public final class UplinkReader {
    /** Takes the messages of a batch in order. */
    public interface Listener {
        void onAttach(long worldId, int lastTick);

        void onConnect(int sessionId, Ticket ticket);

        void onDisconnect(int sessionId);

        /** The next inputs are from these connections. See {@link Prefetch}. */
        default void expect(int[] connectionIds, int count) {}

        /** The reader is reused once this returns. */
        void onInput(int connectionId, BitReader payload);

        /** @param delivery null if the gateway is not serving the client that it was asked about */
        default void onExplanation(int question, @Nullable Delivery delivery) {}
    }

    private static final int LOOK_AHEAD = 32;

    private final int[] coming = new int[LOOK_AHEAD];
    private final MessageHeaderDecoder header = new MessageHeaderDecoder();
    private final AttachDecoder attach = new AttachDecoder();
    private final ConnectDecoder connect = new ConnectDecoder();
    private final DisconnectDecoder disconnect = new DisconnectDecoder();
    private final InputDecoder input = new InputDecoder();
    private final ExplanationDecoder explanation = new ExplanationDecoder();
    private final BitReader reader = new BitReader();
    private final byte[] payload = new byte[Backlog.MAX_CHUNK_BYTES];

    /** Throws {@link MalformedException} or {@link IndexOutOfBoundsException} on reaching a broken message. */
    public void read(DirectBuffer batch, Listener listener) {
        for (int at = 0, expected = 0; at < batch.capacity(); ) {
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
                    var attempt = new Attempt(
                            connect.clientKey(), connect.attempt(), connect.mustResume() != 0, connect.capabilities());
                    var ticket = new Ticket(connect.tokenId(), connect.world(), playerId, playerData, attempt);
                    byte[] introduction = new byte
                            [BitReader.below(
                                    connect.introductionLength(),
                                    Introduction.MAX_BYTES + 1,
                                    "an introduction's length")];
                    connect.getIntroduction(introduction, 0, introduction.length);
                    listener.onConnect(connect.sessionId(), ticket.withIntroduction(introduction));
                    at = connect.limit();
                }
                case DisconnectDecoder.TEMPLATE_ID -> {
                    listener.onDisconnect(
                            disconnect.wrapAndApplyHeader(batch, at, header).sessionId());
                    at = disconnect.limit();
                }
                case InputDecoder.TEMPLATE_ID -> {
                    expected = (expected == 0 ? lookAhead(batch, at, listener) : expected) - 1;
                    int connectionId =
                            input.wrapAndApplyHeader(batch, at, header).connectionId();
                    int length = BitReader.below(input.payloadLength(), payload.length, "an input's length");
                    input.getPayload(payload, 0, length);
                    at = input.limit();
                    listener.onInput(connectionId, reader.wrap(payload, 0, length));
                }
                case ExplanationDecoder.TEMPLATE_ID -> {
                    int question =
                            explanation.wrapAndApplyHeader(batch, at, header).question();
                    int length =
                            BitReader.below(explanation.deliveryLength(), payload.length, "an explanation's length");
                    explanation.getDelivery(payload, 0, length);
                    at = explanation.limit();
                    listener.onExplanation(
                            question, length == 0 ? null : Delivery.read(reader.wrap(payload, 0, length)));
                }
                default -> throw new MalformedException("a gateway sent message " + header.templateId());
            }
        }
    }

    /** Tells the listener which connections the next run of inputs is from, and returns the length of that run. */
    private int lookAhead(DirectBuffer batch, int from, Listener listener) {
        int count = 0;
        int least =
                MessageHeaderDecoder.ENCODED_LENGTH + InputDecoder.BLOCK_LENGTH + InputDecoder.payloadHeaderLength();
        for (long at = from; count < LOOK_AHEAD && at + least <= batch.capacity(); ) {
            if (header.wrap(batch, (int) at).templateId() != InputDecoder.TEMPLATE_ID
                    || header.blockLength() != InputDecoder.BLOCK_LENGTH) {
                break;
            }
            coming[count++] = input.wrapAndApplyHeader(batch, (int) at, header).connectionId();
            at += least + Integer.toUnsignedLong(input.payloadLength());
        }
        listener.expect(coming, count);
        header.wrap(batch, from);
        return Math.max(1, count);
    }
}
