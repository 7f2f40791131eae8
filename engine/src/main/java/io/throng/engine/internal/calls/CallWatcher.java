package io.throng.engine.internal.calls;

import io.throng.model.Connection;
import io.throng.model.internal.messages.Messages;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/** Sees the calls that must run exactly once, so that a load test can count them. It runs on the world's thread. */
public interface CallWatcher {
    /** The engine has run, relayed or refused a numbered call from this client. */
    void onHandled(Connection client, Messages.Call call);

    /** @param receivers the clients that must run the call, or null for all who are connected as the tick ends */
    void onSent(@Nullable Collection<? extends Connection> receivers, Messages.Call call);
}
