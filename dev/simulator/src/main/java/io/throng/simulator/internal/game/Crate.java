package io.throng.simulator.internal.game;

import io.throng.model.Condition;
import io.throng.model.Level;
import io.throng.model.RotationAxes;

/** The crowd: a server's actor with something of every kind, at every level. */
public final class Crate extends Subject {
    Crate(int side, Witness witness, Build build) {
        super(side, witness, build);
        moving(RotationAxes.YAW_PITCH_ROLL);
        number("far").at(Level.BACKGROUND);
        flag("lit").at(Level.BACKGROUND);
        real("middle").at(Level.MIDGROUND);
        colour("colour").at(Level.MIDGROUND);
        reference("neighbour").at(Level.MIDGROUND);
        name("name").at(Level.BACKGROUND);
        name("title").at(Level.MIDGROUND);
        wide("near");
        quarters("weight");
        pair("load");
        text("label");
        numbers("history");
        textsByNumber("contents");
        text("secret").only(Condition.OWNER_ONLY);
        texts("diary").only(Condition.OWNER_ONLY);
        text("rumour").only(Condition.SKIP_OWNER);
        number("serial").only(Condition.INITIAL_ONLY);
        text("password").only(Condition.GROUP);
        callsGroups();
    }
}
