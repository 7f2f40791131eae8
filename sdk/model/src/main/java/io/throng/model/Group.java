package io.throng.model;

import java.util.List;

/**
 * A set of players, such as a party or a team. A multicast or a foreground property that is addressed to a group is encoded once,
 * and reaches only the members. A group exists only on the server, for as long as the game keeps a reference to it. A player who
 * leaves the world is removed from every group.
 */
public interface Group {
    String name();

    /**
     * The new member gets the present values that are addressed to the group, and the calls made from now on. This does nothing if
     * the player is already a member or has disconnected.
     *
     * @throws IllegalStateException if the player is already in 64 groups
     */
    void add(Connection player);

    /** The player's copies of the group's properties go back to their initial values. */
    void remove(Connection player);

    boolean contains(Connection player);

    /** A new list of the members, in the order in which they were added. */
    List<Connection> members();
}
