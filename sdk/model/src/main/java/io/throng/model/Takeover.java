package io.throng.model;

import java.time.Duration;
import java.util.List;

/** What {@link GameMode#tookOver} and the actors' own hooks are told about a change of engine. */
public interface Takeover {
    /** True for a handover, and false if a standby has replaced an engine that died or hung. */
    boolean wasPlanned();

    /**
     * About how long the world has stood still in real time, as the hooks begin. Game time leaves that out, but clients have gone on
     * moving, so a limit on their speed should allow for it, and for a few ticks more.
     */
    Duration pause();

    /**
     * How many pieces of offloaded work were unfinished on the old engine. Each has run once, in part, or not at all, and its
     * callbacks will never run. A handover waits for all such work, so it loses none.
     */
    int lostOffloads();

    /** The keys of those pieces that had one, oldest first. */
    List<String> lostOffloadKeys();

    /**
     * The transfers that the server is sending to this player. They carry on, but their callbacks stayed with the old engine, so add
     * any that the game needs.
     */
    List<Transfer> sending(Connection player);

    /**
     * As {@link #sending}, for what the server is receiving. One that has no {@link Transfer#onDone} callback once the hooks have run is
     * cancelled, since nothing would take its payload.
     */
    List<Transfer> receiving(Connection player);
}
