package io.throng.engine.internal.players;

import io.throng.model.Admission;
import io.throng.model.Connection;

/** What the game is asked and told as players come and go. Each method may throw whatever the game does. */
public interface PlayerHooks {
    void admit(Admission request);

    void join(Connection player);

    /** The player's actors are destroyed straight afterwards. */
    void leave(Connection player);
}
