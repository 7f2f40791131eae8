package io.throng.client.internal.world;

import io.throng.base.internal.bits.BitReader;
import io.throng.base.internal.bits.MalformedException;
import io.throng.base.internal.counters.Counters;
import io.throng.base.internal.text.Escapes;
import io.throng.client.internal.replica.ActorSlots;
import io.throng.model.internal.counters.GameCounter;
import io.throng.model.internal.hosting.AnswerSink;
import io.throng.model.internal.hosting.GameGuard;
import io.throng.model.internal.messages.Messages;
import io.throng.model.internal.patches.Translation;
import io.throng.model.internal.patches.TypeMatch;
import io.throng.model.internal.types.RpcDescription;
import io.throng.model.internal.types.WorldDescription;
import io.throng.model.internal.values.References;
import io.throng.model.internal.values.Shape;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs the server's calls on this client's actors. */
final class IncomingCalls {
    private static final Logger LOG = LoggerFactory.getLogger(IncomingCalls.class);

    private final ActorSlots<ClientActor> slots;
    private final GameGuard guard;
    private final Counters counters;

    IncomingCalls(ActorSlots<ClientActor> slots, GameGuard guard, Counters counters) {
        this.slots = slots;
        this.guard = guard;
        this.counters = counters;
    }

    boolean holdsActorsOf(Messages.Call call, WorldDescription world) {
        ClientActor target = slots.find(call.actorId());
        if (target == null) {
            return false;
        }
        List<RpcDescription> rpcs = world.types().get(target.typeId()).rpcs();
        Shape argument =
                rpcs.get(BitReader.below(call.rpc(), rpcs.size(), "an RPC")).argument();
        return References.in(argument, call.argument()).stream().allMatch(id -> slots.find(id) != null);
    }

    void run(Messages.Call call) {
        ClientActor target = slots.find(call.actorId());
        if (target == null) {
            counters.add(GameCounter.CALLS_WITHOUT_ACTOR);
            return;
        }
        int[] localRpcs = target.binding.match().clientRpcs;
        int rpc = localRpcs[BitReader.below(call.rpc(), localRpcs.length, "an RPC")];
        if (rpc != TypeMatch.MISSING
                && target.binding.local().type().rpcs().get(rpc).kind() == RpcDescription.Kind.SERVER) {
            throw new MalformedException("a client was sent a Server RPC");
        }
        target.observe(call, false);
        if (rpc == TypeMatch.MISSING) {
            return;
        }
        Translation translation = target.binding.match().arguments[rpc];
        Runnable handler;
        try {
            byte[] argument = translation == null
                    ? call.argument()
                    : translation.toClient().apply(call.argument());
            handler = target.handle.handler(rpc, argument, call.caller(), AnswerSink.NONE);
        } catch (MalformedException e) {
            // The server runs another version of the game, and the call has a value that this one cannot hold.
            counters.add(GameCounter.CALLS_INVALID);
            if (Long.bitCount(counters.get(GameCounter.CALLS_INVALID)) == 1) {
                LOG.warn(
                        "Skipped a call of {}.{}, whose argument this version of the game cannot hold: {}",
                        target.actor,
                        target.binding.local().type().rpcs().get(rpc).name(),
                        Escapes.line(String.valueOf(e.getMessage())));
            }
            return;
        }
        guard.run(target.actor, handler);
    }
}
