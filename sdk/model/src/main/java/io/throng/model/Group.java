package io.throng.model;

import java.util.List;

/**
 * Some of the players, such as a party, a team or the staff. Multicasts and foreground properties can be addressed to
 * one, and are then encoded once and never reach anyone else. It exists only on the server, for as long as the game keeps
 * it. A player who leaves the world leaves its groups.
 */
public interface Group {
    String name();

    /**
     * The new member gets the present values that are addressed to the group, and the calls made from now on. Does
     * nothing for a member, or a connection that has closed.
     *
     * @throws IllegalStateException if the player is already in 64 groups
     */
    void add(Connection player);

    /** The player's copies of the group's properties go back to their initial values. */
    void remove(Connection player);

    boolean contains(Connection player);

    /** A new list, in the order that they were added. */
    List<Connection> members();
}
