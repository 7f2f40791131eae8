package io.throng.engine.internal.calls;

import io.throng.engine.internal.players.ClientConnection;
import io.throng.model.CallRefusal;
import io.throng.model.Connection;
import io.throng.model.Timer;
import io.throng.model.internal.hosting.AnswerSink;
import io.throng.model.internal.hosting.Timers;
import io.throng.model.internal.values.Shape;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The calls that have run and await the game's answer. */
final class Answers {
    private static final int MAX_PER_CLIENT = 256;
    private static final Duration TIME_LIMIT = Duration.ofSeconds(30);

    private final Timers timers;
    private final CallRouter router;
    private final RefusedCalls refused;
    private final Map<Connection, Integer> awaited = new HashMap<>();

    Answers(Timers timers, CallRouter router, RefusedCalls refused) {
        this.timers = timers;
        this.router = router;
        this.refused = refused;
    }

    boolean hasRoomFor(Connection client) {
        return awaited.getOrDefault(client, 0) < MAX_PER_CLIENT;
    }

    /** Runs the handler of the client's last numbered call. If that returns without answering, the call gets a deadline. */
    void run(ClientConnection client, String rpcName, Shape answer, Consumer<AnswerSink> handler) {
        var call = new Call(client, rpcName, answer);
        handler.accept(call);
        if (!call.isOver) {
            awaited.merge(client, 1, Integer::sum);
            call.deadline = timers.add(TIME_LIMIT, false, () -> call.onRefused(CallRefusal.NO_ANSWER));
        }
    }

    private final class Call implements AnswerSink {
        private final ClientConnection client;
        private final int number;
        private final String rpcName;
        private final Shape shape;
        private @Nullable Timer deadline;
        private boolean isOver;

        Call(ClientConnection client, String rpcName, Shape shape) {
            this.client = client;
            this.rpcName = rpcName;
            this.shape = shape;
            number = client.mailbox.lastHandled();
        }

        @Override
        public void onAnswer(byte[] answer) {
            if (finish()) {
                router.sendMentionedPrivateActors(shape, answer);
                if (!client.outbound.answer(number, answer)) {
                    refuse(CallRefusal.NO_ANSWER);
                }
            }
        }

        @Override
        public void onRefused(CallRefusal reason) {
            if (finish()) {
                refuse(reason);
            }
        }

        private void refuse(CallRefusal reason) {
            refused.add(rpcName, reason);
            client.outbound.refuse(number, reason);
        }

        /** Returns false if the call already has its outcome. */
        private boolean finish() {
            if (isOver) {
                return false;
            }
            isOver = true;
            if (deadline != null) {
                deadline.cancel();
                awaited.computeIfPresent(client, (unused, count) -> count == 1 ? null : count - 1);
            }
            return true;
        }
    }
}
