package io.throng.protocol.internal.sequence;

/** Which of the 64 sequence numbers up to the newest have been seen. Numbers start at 0 and never wrap. */
public final class SequenceWindow {
    private long newest = -1;
    private long seen;

    /** The number nearest to {@code near} whose low {@code bits} are those of {@code truncated}. */
    public static long expand(int truncated, int bits, long near) {
        int unused = Integer.SIZE - bits;
        return near + ((truncated - (int) near) << unused >> unused);
    }

    public long expand(int truncated, int bits) {
        return expand(truncated, bits, newest);
    }

    /** False for a number that was seen, or is {@code depth} or more behind the newest. */
    public boolean isNew(long number, int depth) {
        long behind = newest - number;
        return number >= 0 && (behind < 0 || (behind < depth && (seen >>> behind & 1) == 0));
    }

    public void add(long number) {
        long ahead = number - newest;
        if (ahead > 0) {
            seen = ahead < Long.SIZE ? seen << ahead | 1 : 1;
            newest = number;
        } else if (ahead > -Long.SIZE) {
            seen |= 1L << -ahead;
        }
    }

    public long newest() {
        return newest;
    }

    /** Bit {@code i} is set if {@code newest() - i} was seen. */
    public long seen() {
        return seen;
    }
}
