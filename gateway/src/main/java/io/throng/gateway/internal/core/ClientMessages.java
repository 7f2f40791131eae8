package io.throng.gateway.internal.core;

import static java.util.Objects.requireNonNull;

import io.throng.gateway.internal.session.Session;
import io.throng.gateway.internal.session.Sessions;
import io.throng.gateway.internal.uplink.Uplink;
import io.throng.gateway.internal.view.MissedCalls;
import io.throng.gateway.internal.view.View;
import io.throng.link.internal.batch.Call;
import io.throng.link.internal.batch.DownlinkReader;
import io.throng.link.internal.batch.Replay;
import io.throng.model.DisconnectReason;
import io.throng.model.internal.focus.FocusValue;
import io.throng.model.internal.messages.Reasons;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ObjIntConsumer;
import org.agrona.collections.Int2ObjectHashMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Handles the part of a tick that is addressed to this gateway's own clients, and holds the payloads of their transfers. */
final class ClientMessages implements DownlinkReader.SessionListener {
    private static final Logger LOG = LoggerFactory.getLogger(ClientMessages.class);

    private record Question(int number, int sessionId, int slot) {}

    private final Sessions sessions;
    private final List<Question> questions = new ArrayList<>();

    private final ObjIntConsumer<Session> admit;

    /** Payloads by key. The engine bounds their size by telling the gateway which to drop. */
    private final Int2ObjectHashMap<byte[]> payloads = new Int2ObjectHashMap<>();

    /** The id of the key that mints this world's tokens, or 0 if the engine has none. */
    private long tokenKeyId;

    ClientMessages(Sessions sessions, ObjIntConsumer<Session> admit) {
        this.sessions = sessions;

        this.admit = admit;
    }

    /** Forgets all transfers. After a snapshot, the engine restarts those that it still wants. */
    void onSnapshot() {
        tokenKeyId = 0;
        payloads.clear();
        sessions.forEachView(view -> view.downloads().stopAll());
    }

    @Override
    public void onAdmitted(int sessionId, int connectionId) {
        Session session = sessions.find(sessionId);
        if (session == null) {
            sessions.disown(sessionId);
        } else if (session.connectionId() == 0) {
            admit.accept(session, connectionId);
        }
    }

    @Override
    public void onCall(Call call) {
        View view = viewOf(call.target());
        if (view != null) {
            view.onCall(call);
        }
    }

    @Override
    public void onReplay(Replay replay) {
        for (MissedCalls missed : MissedCalls.of(replay)) {
            View view = viewOf(missed.sessionId());
            if (view != null) {
                view.onReplay(missed);
            }
        }
    }

    @Override
    public void onFocus(int sessionId, FocusValue focus) {
        View view = viewOf(sessionId);
        if (view != null) {
            view.onFocus(focus);
        }
    }

    @Override
    public void onMember(int order, int sessionId, int group, boolean isMember) {
        View view = viewOf(sessionId);
        if (view != null) {
            view.onMember(order, group, isMember);
        }
    }

    @Override
    public void onPayloadPart(int key, int size, int offset, byte[] part) {
        System.arraycopy(part, 0, payloads.computeIfAbsent(key, unused -> new byte[size]), offset, part.length);
    }

    long tokenKeyId() {
        return tokenKeyId;
    }

    @Override
    public void onTokenKey(long keyId) {
        tokenKeyId = keyId;
    }

    @Override
    public void onDropPayload(int key) {
        payloads.remove(key);
    }

    @Override
    public void onPump(int sessionId, int tag, int key, int offset, int chunkBytes) {
        View view = viewOf(sessionId);
        if (view != null && key == 0) {
            view.downloads().stop(tag);
        } else if (view != null) {
            view.downloads()
                    .start(
                            tag,
                            ByteBuffer.wrap(requireNonNull(payloads.get(key))).position(offset),
                            chunkBytes);
        }
    }

    @Override
    public void onEnded(int sessionId, DisconnectReason reason, String detail) {
        Session session = sessions.find(sessionId);
        if (session != null && Reasons.lingers(reason)) {
            session.closeAfterTick(reason, detail);
        } else if (session != null) {
            session.close(reason, detail);
        }
    }

    @Override
    public void onExplain(int question, int sessionId, int slot) {
        questions.add(new Question(question, sessionId, slot));
    }

    /** Call it once every client has been given the tick's events, so that the answers are true of the tick that asked. */
    void answerQuestions(Uplink uplink) {
        while (!questions.isEmpty()) {
            Question question = questions.remove(0);
            Session session = sessions.find(question.sessionId);
            try {
                uplink.explain(question.number, session == null ? null : session.explain(question.slot));
            } catch (RuntimeException e) {
                // Looking changes nothing, so a bug in it is no reason to stop serving.
                LOG.error("An operator's question about a client failed", e);
            }
        }
    }

    private @Nullable View viewOf(int sessionId) {
        Session session = sessions.find(sessionId);
        return session == null ? null : session.view();
    }
}
