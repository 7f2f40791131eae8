package io.throng.gateway.internal.encoding;

import io.throng.protocol.internal.state.PageCodec;
import io.throng.protocol.internal.state.PageVersion;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The recent versions of one background page. Each version can be encoded in a fixed set of <em>forms</em>: a keyframe, or a hop.
 *
 * <p>A <em>hop</em> is a delta from an earlier version: one version back at the full rate, and four or eight back for narrow paths.
 * Hops of n end on every nth version, and form a <em>chain</em>. The chain is offset by the page's index, which spreads its bytes
 * evenly over time. For example, hops of four end on versions 4, 8 and 12 of page 0, and on versions 7, 11 and 15 of page 1.
 */
public final class Page {
    public static final int SLOW_HOP = 4;
    public static final int LONGEST_HOP = 8;

    /** The form that has no baseline. */
    public static final int KEYFRAME = 0;

    /** A hop of one that is predicted from the two versions before it. This is the usual form. */
    public static final int PREDICTED = 1;

    /** By form, how many versions back its newer baseline is. Only {@link #PREDICTED} also has an older baseline. */
    private static final int[] HOPS = {0, 1, 1, SLOW_HOP, LONGEST_HOP};

    public static final int FORMS = HOPS.length;

    final int index;
    final PageVersion[] versions = new PageVersion[LONGEST_HOP + 1];

    /** By form, the bytes of its latest encoding, or 0 while the page is at rest. */
    final int[] latestBytes = new int[FORMS];

    private final Pages owner;
    private final PageEncoding[] encodings = new PageEncoding[PageVersion.HISTORY * FORMS];
    int newest = -1;
    /** How many actors the newest version has. */
    int actors;

    boolean hadChanged;

    Page(Pages owner, int index, PageCodec codec) {
        this.owner = owner;
        this.index = index;
        Arrays.setAll(versions, unused -> codec.newVersion());
        Arrays.setAll(encodings, at -> new PageEncoding(at % FORMS));
    }

    /** The number of the newest version, or -1. */
    public int newest() {
        return newest;
    }

    /** Whether the newest version repeats the one before. The page then gets no more versions until something changes. */
    public boolean isAtRest() {
        return !hadChanged;
    }

    /** The newest version on which a hop of this length ends. It may be negative. */
    public int newestOnChain(int hop) {
        return newest - ((newest + index) & (hop - 1));
    }

    /** The tick of one of the versions that a hop can start from. */
    public int tickOf(int number) {
        return version(number).tick;
    }

    /**
     * Returns a version in one form, and encodes it on first use. Returns null if the version or its baselines are no longer kept, or
     * if its codebook has been retired.
     */
    public @Nullable PageEncoding encoding(int version, int form) {
        if (newest - version >= PageVersion.HISTORY) {
            // A later version now owns this entry, and could overwrite it while the caller still held the old encoding.
            return null;
        }
        PageEncoding found = place(version, form);
        if (found.version != version && keepsBaselinesOf(version, form)) {
            owner.encode(this, version, found);
        }
        return found.version == version && (found.codebook == null || !found.codebook.isRetired()) ? found : null;
    }

    /**
     * The longest hop that starts at version {@code from} and does not pass {@code target}, or null if it is no longer available.
     *
     * @param hasOlder whether the client also has the version just before {@code from}
     */
    public @Nullable PageEncoding hop(int from, int target, boolean hasOlder) {
        int form = FORMS - 1;
        while (HOPS[form] > target - from || ((from + index) & (HOPS[form] - 1)) != 0) {
            form--;
        }
        return encoding(from + HOPS[form], HOPS[form] == 1 && hasOlder ? PREDICTED : form);
    }

    /** How many versions back a form's newer baseline is. */
    public static int hopOf(int form) {
        return HOPS[form];
    }

    /** The form that a client gets for as long as it follows the chain of this hop. */
    static int formOfChain(int hop) {
        int form = PREDICTED;
        while (HOPS[form] != hop) {
            form++;
        }
        return form;
    }

    boolean keepsBaselinesOf(int version, int form) {
        return newest - version + (form == PREDICTED ? 2 : HOPS[form]) < versions.length;
    }

    /** Whether the newest version has this form. */
    boolean hasForm(int form) {
        int hop = hopOf(form);
        return form == PREDICTED ? newest >= 2 : form == KEYFRAME || (newest >= hop && newestOnChain(hop) == newest);
    }

    PageEncoding place(int version, int form) {
        return encodings[version % PageVersion.HISTORY * FORMS + form];
    }

    PageVersion version(int number) {
        return versions[number % versions.length];
    }
}
