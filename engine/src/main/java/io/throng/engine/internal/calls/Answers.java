package io.throng.engine.internal.calls;

import static java.util.Objects.requireNonNull;

import io.throng.engine.internal.players.ClientConnection;
import io.throng.model.CallRefusal;
import io.throng.model.Timer;
import io.throng.model.internal.hosting.ActorClass;
import io.throng.model.internal.hosting.AnswerSink;
import io.throng.model.internal.hosting.Timers;
import java.time.Duration;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The calls that have run and await the game's answer. */
final class Answers {
    private static final int MAX_PER_CLIENT = 256;
    private static final Duration TIME_LIMIT = Duration.ofSeconds(30);

    private final Timers timers;
    private final CallRouter router;
    private final CallCounts counts;

    Answers(Timers timers, CallRouter router, CallCounts counts) {
        this.timers = timers;
        this.router = router;
        this.counts = counts;
    }

    boolean hasRoomFor(ClientConnection client) {
        return client.awaitedCalls() < MAX_PER_CLIENT;
    }

    /** Runs the handler of the client's last numbered call. If that returns without answering, the call gets a deadline. */
    void run(ClientConnection client, ActorClass type, int rpc, Consumer<AnswerSink> handler) {
        var call = new Call(client, type, rpc);
        handler.accept(call);
        if (!call.isOver) {
            client.setAwaited(call.number, true);
            call.deadline = timers.add(TIME_LIMIT, false, () -> call.onRefused(CallRefusal.NO_ANSWER));
        }
    }

    private final class Call implements AnswerSink {
        private final ClientConnection client;
        private final int number;
        private final ActorClass type;
        private final int rpc;
        private @Nullable Timer deadline;
        private boolean isOver;

        Call(ClientConnection client, ActorClass type, int rpc) {
            this.client = client;
            this.type = type;
            this.rpc = rpc;
            number = client.mailbox.lastHandled();
        }

        @Override
        public void onAnswer(byte[] answer) {
            if (finish()) {
                router.sendMentionedPrivateActors(
                        requireNonNull(type.type().rpcs().get(rpc).answer()), answer);
                if (!client.outbound.answer(number, type.id(), rpc, answer)) {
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
            counts.onRefused(counts.rowOf(type, rpc), reason);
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
                client.setAwaited(number, false);
            }
            return true;
        }
    }
}
