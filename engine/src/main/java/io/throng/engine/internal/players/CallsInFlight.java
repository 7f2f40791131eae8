package io.throng.engine.internal.players;

import io.throng.engine.internal.actors.ServerActor;
import io.throng.model.internal.messages.Mailbox;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;

/**
 * The numbered messages about shared actors that one client has yet to acknowledge. Such a message may have to be sent
 * again, so it {@link ServerActor#hold holds} its actor.
 */
final class CallsInFlight {
    private record Sent(int number, ServerActor actor) {}

    private final ArrayDeque<Sent> sent = new ArrayDeque<>(0);

    void add(int number, ServerActor actor) {
        actor.hold();
        sent.add(new Sent(number, actor));
    }

    void releaseAcknowledged(Mailbox mailbox) {
        while (!sent.isEmpty() && mailbox.isAcknowledged(sent.element().number)) {
            sent.remove().actor.release();
        }
    }

    boolean isAbout(ServerActor actor) {
        return actor.isHeld() && sent.stream().anyMatch(each -> each.actor.equals(actor));
    }

    void releaseAll() {
        sent.forEach(each -> each.actor.release());
        sent.clear();
    }

    /** For each actor, the number of the last message about it. */
    Map<ServerActor, Integer> lastNumbers() {
        Map<ServerActor, Integer> last = new HashMap<>();
        sent.forEach(each -> last.put(each.actor, each.number));
        return last;
    }
}
