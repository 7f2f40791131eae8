package io.throng.engine.internal.players;

import io.throng.model.Admission;
import io.throng.model.Connection;
import io.throng.model.DisconnectReason;

/** The game's hooks for players who come and go. Each method runs game code, and so may throw anything. */
public interface PlayerHooks {
    void admit(Admission request);

    void join(Connection player);

    void travelRefused(Connection player, DisconnectReason reason, String detail);

    /** The player's actors are destroyed straight afterwards. */
    void leave(Connection player);
}
