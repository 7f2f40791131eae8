package io.throng.protocol.internal.packet;

/** The share of packets that a path loses by itself, which {@link Congestion} learns so that it can ignore those losses. */
final class PathLoss {
    /** More than this is never the path's own. */
    static final double MAX_SHARE = 0.4;

    /**
     * On a thin path one full datagram can overflow a queue that never stands. The sender would take those losses for the path's own,
     * and send still more to make up for them, so there it makes up for no greater share than this.
     */
    private static final double THIN_SHARE = 0.08;

    private static final int WINDOW_PACKETS = 128;
    private static final int ROUND_PACKETS = 16;

    /** Above this share, a few rounds' delivery rate varies too much to confirm a bandwidth. */
    private static final double HEAVY_SHARE = 0.05;

    /** The share that the sender makes up for. */
    private double share;

    /** The share that is lost while no queue stands, on a thin path too. Losses are judged against this one. */
    private double usualShare;

    boolean isHeavy() {
        return usualShare >= HEAVY_SHARE;
    }

    double share() {
        return share;
    }

    /** Learns from a round that had no queue. */
    void learn(Round round, boolean isThin) {
        int packets = round.arrived + Math.max(0, round.lost);
        double weight = (double) Math.min(packets, ROUND_PACKETS) / WINDOW_PACKETS;
        double latest = (double) round.lost / packets;
        double next = share + (latest - share) * weight;
        usualShare = Math.max(0, Math.min(MAX_SHARE, usualShare + (latest - usualShare) * weight));
        share = Math.max(0, Math.min(isThin ? Math.max(share, THIN_SHARE) : 1, next));
    }

    void set(double newShare) {
        share = Math.max(0, Math.min(MAX_SHARE, newShare));
        usualShare = share;
    }

    /** How many packets the round lost beyond twice the usual share. It is negative if it lost fewer. */
    double excessIn(Round round) {
        return round.lost - 2 * usualShare * round.packets();
    }
}
