package io.throng.protocol.internal.packet;

/** A path's random loss: the share of packets that it loses with no queue. {@link Congestion} ignores such losses. */
final class PathLoss {
    /** A greater share than this is never taken for random loss. */
    static final double MAX_SHARE = 0.4;

    /**
     * On a thin path, one full datagram can overflow a queue that never stands. The sender would take those losses for
     * random, and send still more to make up for them. So on a thin path {@link #share} does not grow past this.
     */
    private static final double THIN_SHARE = 0.08;

    /** Losses up to this many times the usual share may be chance. */
    private static final int TOLERANCE = 2;

    // The shares are running means over a window of packets. One round counts for only a limited part of it.
    private static final int WINDOW_PACKETS = 128;
    private static final int ROUND_PACKETS = 16;

    /** Above this share, a few rounds' delivery rate varies too much to confirm a bandwidth. */
    private static final double HEAVY_SHARE = 0.05;

    /** The share that the sender makes up for. */
    private double share;

    /**
     * The share that is lost while no queue stands, without the cap for thin paths. Excess loss is measured from it.
     */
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

    /** How many packets the round lost beyond what chance explains. The result is negative if the round lost fewer. */
    double excessIn(Round round) {
        return round.lost - TOLERANCE * usualShare * round.packets();
    }
}
