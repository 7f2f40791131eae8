package io.throng.loadtest.internal.bots;

import io.throng.model.internal.messages.Messages;
import io.throng.model.internal.types.ActorType;
import java.util.HashMap;
import java.util.Map;

/** The RPCs that full bots have made and run. */
public final class CallTally {
    /** One RPC of one actor type. */
    public record Name(String type, String rpc) {}

    /** Down is toward the client. The bytes are each call's actor, RPC number, argument and caller, without packet headers. */
    public static final class Count {
        public long callsDown;
        public long bytesDown;
        public long callsUp;
        public long bytesUp;
    }

    public final Map<Name, Count> counts = new HashMap<>();

    void add(ActorType type, Messages.Call call, boolean isOutgoing) {
        Count count = counts.computeIfAbsent(
                new Name(type.name(), type.rpcs().get(call.rpc()).name()), unused -> new Count());
        if (isOutgoing) {
            count.callsUp++;
            count.bytesUp += Messages.callViewing(call.actorId(), call.rpc(), call.argument(), 0, 0).length;
        } else {
            count.callsDown++;
            count.bytesDown += Messages.call(call.actorId(), call.rpc(), call.argument(), call.caller()).length;
        }
    }
}
