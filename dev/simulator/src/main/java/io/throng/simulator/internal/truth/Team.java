package io.throng.simulator.internal.truth;

import io.throng.model.Group;
import java.util.BitSet;

/** A group, and the players that the game has put in it. */
public final class Team {
    public Group group;

    final BitSet members = new BitSet();

    Team(Group group) {
        this.group = group;
    }
}
