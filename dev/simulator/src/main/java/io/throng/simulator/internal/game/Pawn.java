package io.throng.simulator.internal.game;

import io.throng.model.Condition;
import io.throng.model.Level;
import io.throng.model.RotationAxes;
import io.throng.model.ServerRpc;

/** A player's own actor. */
public final class Pawn extends Subject {
    private final ServerRpc<Integer> mark;
    private final ServerRpc<Aim> aim;
    private final ServerRpc<Aim> aimStrictly;

    Pawn(int side, Witness witness, Build build) {
        super(side, witness, build);
        weigh(4);
        moving(RotationAxes.YAW).byClient();
        name("nickname").at(Level.BACKGROUND).byClient();
        number("aim").at(Level.BACKGROUND).byClient().forbidding(value -> (Integer) value % 8 == 1);
        real("lean").at(Level.MIDGROUND).byClient();
        text("status").byClient();
        numbers("hotbar").byClient();
        numbersById("pockets").byClient();
        number("health").at(Level.MIDGROUND);
        number("ammunition").only(Condition.OWNER_ONLY);
        text("plan").only(Condition.GROUP);
        callsGroups();
        mark = serverRpc("mark", Integer.class, witness::onMark);
        aim = serverRpc("shoot", Aim.class, shot -> witness.onAim(shot, viewTime()));
        aimStrictly = serverRpc("shootStrictly", Aim.class, shot -> witness.onAim(shot, viewTime()))
                .maxRewind(Aim.MAX_REWIND)
                .onRefused((shot, reason) -> witness.onAimRefused(shot, reason));
    }

    /** Sends a marker on the reliable stream. One marker before and one after an input tell the server's checks when it arrived. */
    public void mark(int number) {
        mark.call(number);
    }

    public void aim(Aim shot) {
        (shot.isStrict() ? aimStrictly : aim).call(shot, shot.claimed());
    }
}
