package io.throng.loadtest.internal.audit;

import io.throng.base.internal.counters.Counters;
import io.throng.client.internal.world.CallObserver;
import io.throng.model.internal.counters.GameCounter;
import io.throng.model.internal.messages.Messages;
import io.throng.model.internal.types.ActorType;
import io.throng.model.internal.types.RpcDescription;
import org.jspecify.annotations.Nullable;

/** Keeps the {@link CallBook} of a real client, from the calls that the client reports. */
public final class ClientBook implements CallObserver {
    private final CallBook book = new CallBook();
    private final Counters counters;
    private Messages.@Nullable Call lastSent;
    private long overflows;

    /** @param counters the client's */
    public ClientBook(Counters counters) {
        this.counters = counters;
    }

    @Override
    public void onCall(ActorType type, Messages.Call call, boolean isOutgoing) {
        RpcDescription rpc = type.rpcs().get(call.rpc());
        if (!isOutgoing) {
            book.onRun(rpc, call);
        } else if (rpc.isReliable() || call.argument().length > Messages.MAX_UNRELIABLE_ARGUMENT_BYTES) {
            forgetUnsent();
            book.toServer.add(call);
            lastSent = call;
        }
    }

    public CallBook book() {
        forgetUnsent();
        return book;
    }

    /** The client reports a call before it finds its outbox full. The game is told of that, so the call is not lost. */
    private void forgetUnsent() {
        long now = counters.get(GameCounter.OUTBOX_OVERFLOWS);
        if (now != overflows && lastSent != null) {
            book.toServer.remove(lastSent);
        }
        overflows = now;
    }
}
