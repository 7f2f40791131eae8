package io.throng.engine.internal.world;

import java.util.HashMap;
import java.util.Map;

/** The Client RPCs on one actor that may yet have to be replayed, which needs the actor even if it has been destroyed. */
final class CallsInFlight {
    /** The number of the last to each client. */
    private Map<ClientConnection, Integer> last = Map.of();

    /** The message that has just been numbered for this client is about the actor. */
    void note(ClientConnection receiver) {
        if (last.isEmpty()) {
            last = new HashMap<>(2);
        } else if (!last.containsKey(receiver) && !isAny()) {
            last.clear();
        }
        last.put(receiver, receiver.exchange.lastAdded());
    }

    boolean isAny() {
        return !last.isEmpty() && last.keySet().stream().anyMatch(this::isAnyTo);
    }

    boolean isAnyTo(ClientConnection client) {
        Integer number = last.get(client);
        return number != null && client.isRouted && !client.exchange.isAcknowledged(number);
    }

    /** The number of the last, or 0 if there has been none. */
    int lastTo(ClientConnection client) {
        return last.getOrDefault(client, 0);
    }
}
