package io.throng.replay;

import io.throng.model.Connection;
import io.throng.model.PayloadId;
import io.throng.model.Vector3;

/** What the server lets clients ask for, and who watches. By default the answer is always yes. */
public interface ReplayRules {
    default boolean mayUpload(Connection player, PayloadId recording) {
        return true;
    }

    default boolean mayLeaveBloodstain(Connection player, PayloadId recording, Vector3 position) {
        return true;
    }

    default boolean mayTouch(Connection player, Bloodstain bloodstain) {
        return true;
    }

    /** Asked for each player as the bloodstain is touched, and for each who joins while it plays. */
    default boolean watches(Connection player, Bloodstain bloodstain) {
        return true;
    }
}
