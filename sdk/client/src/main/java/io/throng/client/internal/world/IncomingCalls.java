package io.throng.client.internal.world;

import io.throng.base.internal.bits.BitReader;
import io.throng.base.internal.bits.MalformedException;
import io.throng.base.internal.counters.Counters;
import io.throng.client.internal.replica.ActorSlots;
import io.throng.model.internal.counters.GameCounter;
import io.throng.model.internal.hosting.GameGuard;
import io.throng.model.internal.messages.Messages;
import io.throng.model.internal.types.RpcDescription;
import io.throng.model.internal.types.WorldDescription;
import io.throng.model.internal.values.References;
import io.throng.model.internal.values.Shape;
import java.util.List;

/** Runs the server's calls on this client's actors. */
final class IncomingCalls {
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
        int[] localRpcs = target.binding.localRpcs;
        int rpc = localRpcs[BitReader.below(call.rpc(), localRpcs.length, "an RPC")];
        if (rpc != TypeBinding.MISSING
                && target.binding.local.type().rpcs().get(rpc).kind() == RpcDescription.Kind.SERVER) {
            throw new MalformedException("a client was sent a Server RPC");
        }
        target.observe(call, false);
        if (rpc != TypeBinding.MISSING) {
            guard.run(
                    target.actor,
                    () -> target.handle
                            .handler(rpc, call.argument(), call.caller())
                            .run());
        }
    }
}
