package io.throng.loadtest.internal.audit;

import io.throng.model.internal.messages.Messages;
import io.throng.model.internal.types.RpcDescription;
import io.throng.model.internal.values.ActorId;

/** One end's record of a player's calls that must run exactly once. The other end's book must come to the same totals. */
public final class CallBook {
    public final CallTotal toServer = new CallTotal();
    public final CallTotal toClient = new CallTotal();

    public void addAll(CallBook more) {
        toServer.addAll(more.toServer);
        toClient.addAll(more.toClient);
    }

    /** A client runs this call. It counts only if the server promises that such a call runs exactly once. */
    public void onRun(RpcDescription rpc, Messages.Call call) {
        boolean isLogged = call.caller() == null
                && (rpc.kind() == RpcDescription.Kind.BROADCAST || rpc.kind() == RpcDescription.Kind.GROUP);
        if (rpc.isReliable()
                && (rpc.kind() == RpcDescription.Kind.CLIENT || ActorId.isPrivate(call.actorId()) || isLogged)) {
            toClient.add(call);
        }
    }
}
