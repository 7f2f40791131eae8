package io.throng.arena;

import io.throng.model.Connection;
import io.throng.model.PayloadId;
import io.throng.model.Vector3;
import io.throng.replay.Bloodstain;
import io.throng.replay.ReplayRules;

/** A player may leave one bloodstain for each defeat, where they fell, and touch one that is within reach. */
final class Defeats implements ReplayRules {
    private static final double REACH_METRES = 3;
    private static final int MAX_RECORDING_BYTES = 16 * 1024;

    @Override
    public boolean mayUpload(Connection connection, PayloadId recording) {
        return !connection.isSpectator()
                && player(connection).mayLeaveBloodstain.get()
                && recording.size() <= MAX_RECORDING_BYTES;
    }

    @Override
    public boolean mayLeaveBloodstain(Connection connection, PayloadId recording, Vector3 position) {
        if (connection.isSpectator()) {
            return false;
        }
        Player player = player(connection);
        boolean isWhereTheyFell = player.mayLeaveBloodstain.get() && position.equals(player.fellAt.get());
        if (isWhereTheyFell) {
            player.mayLeaveBloodstain.set(false);
        }
        return isWhereTheyFell;
    }

    @Override
    public boolean mayTouch(Connection connection, Bloodstain bloodstain) {
        return !connection.isSpectator() && player(connection).movement.distanceTo(bloodstain.movement) <= REACH_METRES;
    }

    private static Player player(Connection connection) {
        return connection.player(Player.class).orElseThrow();
    }
}
