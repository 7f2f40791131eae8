package io.throng.engine.internal.players;

import io.throng.engine.internal.actors.ServerActor;
import io.throng.model.internal.messages.Mailbox;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the numbered messages that one client has yet to acknowledge are about. Such a message may have to be sent
 * again, so one about a shared actor {@link ServerActor#hold holds} that actor.
 */
final class CallsInFlight {
    /**
     * One message. An engine with another build of the game needs the type and the RPC to convert it.
     *
     * @param actor null unless the message is about a shared actor
     * @param type the type of the actor that it is about, or -1
     * @param rpc for an answer, the RPC that was called, and otherwise -1
     */
    record Sent(int number, @Nullable ServerActor actor, int type, int rpc) {}

    final ArrayDeque<Sent> sent = new ArrayDeque<>(0);

    void add(Sent message) {
        if (message.actor != null) {
            message.actor.hold();
        }
        sent.add(message);
    }

    void releaseAcknowledged(Mailbox mailbox) {
        while (!sent.isEmpty() && mailbox.isAcknowledged(sent.element().number)) {
            release(sent.remove());
        }
    }

    boolean isAbout(ServerActor actor) {
        return actor.isHeld() && sent.stream().anyMatch(each -> actor.equals(each.actor));
    }

    void releaseAll() {
        sent.forEach(CallsInFlight::release);
        sent.clear();
    }

    /** For each actor, the number of the last message about it. */
    Map<ServerActor, Integer> lastNumbers() {
        Map<ServerActor, Integer> last = new HashMap<>();
        for (Sent each : sent) {
            if (each.actor != null) {
                last.put(each.actor, each.number);
            }
        }
        return last;
    }

    private static void release(Sent message) {
        if (message.actor != null) {
            message.actor.release();
        }
    }
}
