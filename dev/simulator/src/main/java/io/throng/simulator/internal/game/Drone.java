package io.throng.simulator.internal.game;

import io.throng.model.Condition;
import io.throng.model.Level;
import io.throng.model.RotationAxes;

/** An actor that a client writes besides its pawn, and which another player may own. */
public final class Drone extends Subject {
    Drone(int side, Witness witness, Build build) {
        super(side, witness, build);
        moving(RotationAxes.YAW_PITCH_ROLL).walkable().byClient();
        number("throttle").byClient().forbidding(value -> (Integer) value % 8 == 1);
        numbers("waypoints").byClient();
        dossier("quarry").byClient();
        numbersById("cargo").byClient();
        name("callSign").at(Level.MIDGROUND).byClient();
        dossiersByName("contacts").only(Condition.OWNER_ONLY);
        text("orders").only(Condition.OWNER_ONLY);
        text("disguise").only(Condition.SKIP_OWNER);
        texts("sightings").only(Condition.GROUP);
        callsGroups();
    }
}
