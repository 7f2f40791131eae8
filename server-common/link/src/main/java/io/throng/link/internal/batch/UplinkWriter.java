package io.throng.link.internal.batch;

import io.throng.link.internal.sbe.AttachEncoder;
import io.throng.link.internal.sbe.ConnectEncoder;
import io.throng.link.internal.sbe.DisconnectEncoder;
import io.throng.link.internal.sbe.ExplanationEncoder;
import io.throng.link.internal.sbe.InputEncoder;
import io.throng.model.internal.admission.Ticket;
import org.jspecify.annotations.Nullable;

/** Writes a gateway's batch for the engine. */
public final class UplinkWriter extends Batch {
    private final AttachEncoder attach = new AttachEncoder();
    private final ConnectEncoder connect = new ConnectEncoder();
    private final DisconnectEncoder disconnect = new DisconnectEncoder();
    private final InputEncoder input = new InputEncoder();
    private final ExplanationEncoder explanation = new ExplanationEncoder();

    public void attach(long worldId, int lastTick) {
        commit(attach.wrapAndApplyHeader(buffer, length, header)
                .worldId(worldId)
                .lastTick(lastTick));
    }

    public void connect(int sessionId, Ticket ticket) {
        commit(connect.wrapAndApplyHeader(buffer, length, header)
                .sessionId(sessionId)
                .tokenId(ticket.tokenId())
                .clientKey(ticket.attempt().clientKey())
                .attempt(ticket.attempt().number())
                .mustResume((short) (ticket.attempt().mustResume() ? 1 : 0))
                .capabilities(ticket.attempt().capabilities())
                .playerId(ticket.playerId())
                .playerData(ticket.playerData())
                .world(ticket.world())
                .putIntroduction(
                        ticket.introductionBytes(), 0, ticket.introduction().limit()));
    }

    public void disconnect(int sessionId) {
        commit(disconnect.wrapAndApplyHeader(buffer, length, header).sessionId(sessionId));
    }

    /** @param delivery null if the gateway is not serving the client */
    public void explanation(int question, @Nullable Delivery delivery) {
        byte[] bytes = delivery == null ? new byte[0] : delivery.encode();
        commit(explanation
                .wrapAndApplyHeader(buffer, length, header)
                .question(question)
                .putDelivery(bytes, 0, bytes.length));
    }

    public void input(int connectionId, byte[] payload, int offset, int count) {
        commit(input.wrapAndApplyHeader(buffer, length, header)
                .connectionId(connectionId)
                .putPayload(payload, offset, count));
    }
}
