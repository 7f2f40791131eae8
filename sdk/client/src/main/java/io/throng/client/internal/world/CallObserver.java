package io.throng.client.internal.world;

import io.throng.model.internal.messages.Messages;
import io.throng.model.internal.types.ActorType;

/** Sees each RPC that a client makes or runs, to count what they cost. */
public interface CallObserver {
    void onCall(ActorType type, Messages.Call call, boolean isOutgoing);
}
