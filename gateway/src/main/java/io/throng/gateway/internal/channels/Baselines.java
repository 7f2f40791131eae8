package io.throng.gateway.internal.channels;

/** The last two versions of a unit that one client has acknowledged. Versions are compared by subtraction. */
public final class Baselines {
    private final int history;
    private int known;
    private int newer;
    private int older;

    /** {@code history} is how many versions both sides keep. */
    public Baselines(int history) {
        this.history = history;
    }

    public void acknowledge(int version) {
        if (known == 0 || version - newer > 0) {
            older = newer;
            newer = version;
            known = Math.min(2, known + 1);
        } else if (version != newer && (known == 1 || version - older > 0)) {
            older = version;
            known = 2;
        }
    }

    public boolean has(int version) {
        return known > 0 && newer == version;
    }

    /** How many versions before this one the newer baseline is, or 0 if there is none that is still kept. */
    public int newerBack(int version) {
        return known > 0 && version - newer < history ? version - newer : 0;
    }

    public int olderBack(int version) {
        return known > 1 && version - older < history ? version - older : 0;
    }
}
