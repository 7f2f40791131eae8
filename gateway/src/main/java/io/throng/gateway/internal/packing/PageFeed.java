package io.throng.gateway.internal.packing;

import static java.util.Objects.requireNonNull;

import io.throng.base.internal.bits.BitWriter;
import io.throng.base.internal.memory.Hot;
import io.throng.base.internal.memory.Prefetch;
import io.throng.gateway.internal.counters.GatewayCounter;
import io.throng.gateway.internal.encoding.Page;
import io.throng.gateway.internal.encoding.PageEncoding;
import io.throng.gateway.internal.encoding.Pages;
import io.throng.gateway.internal.learning.CodebookFeed;
import io.throng.model.Level;
import io.throng.protocol.internal.packet.PacketLink;
import io.throng.protocol.internal.packet.PacketWriter;
import io.throng.protocol.internal.packet.Packets;
import io.throng.protocol.internal.state.StateBunches;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Sends one client the background. Each page continues from the version last sent, without waiting for an acknowledgement.
 *
 * <p>When the link reports a version as lost, the next pass sends the same bytes again, ahead of any new version. If the gateway no
 * longer keeps that encoding, the client gets a keyframe at the page's next refresh. It also gets one in place of several large lost
 * versions, if the keyframe is smaller.
 *
 * <p>A client that has fallen behind gets whichever is smaller: the hops that it has missed, or a keyframe.
 */
final class PageFeed {
    /** A small page may wait for its period divided by this, to save a datagram. A datagram costs far more than its bytes. */
    private static final int MAX_WAIT_DIVISOR = 5;

    private static final int MAX_IDLE_PASSES = 4;

    // A page's state is the version last sent, shifted left past these flags. HAS_OLDER says that the client also has
    // the version before that one.
    private static final int HAS_OLDER = 1;
    private static final int NEEDS_KEYFRAME = 2;
    private static final int FLAG_BITS = 2;
    private static final int NEVER_SENT = -1 << FLAG_BITS | NEEDS_KEYFRAME;

    private final PackingContext shared;
    private final Pages pages;
    private final PacketLink link;
    private final CodebookFeed codebooks;
    private final int rosterTick;

    /** Null until a narrow path needs it. */
    private @Nullable KeyframeStream keyframes;

    @Hot
    private int[] states = {};

    /** By page, the last version that was sent as a keyframe. */
    private int[] keyframeVersions = {};

    private long[] lost = {};
    private int lostCount;
    private int next;
    private int owed;
    private long refreshesSeen;
    private long visits;
    private int served;
    /** How many passes in a row have had pages waiting, and have sent none. */
    private int idlePasses;

    /** The client is being sent a roster of the mirror's present tick, so it needs no page that is older. */
    PageFeed(PackingContext shared, PacketLink link, CodebookFeed codebooks) {
        this.link = link;
        this.shared = shared;
        this.codebooks = codebooks;
        pages = shared.encoders.pages;
        rosterTick = shared.encoders.mirror.tick();
        next = pages.nextToRefresh();
        refreshesSeen = pages.refreshCount();
        fit(pages.count());
    }

    /** Writes the lost versions, and then the pages that have been refreshed, in order, for as long as there is room. */
    void write(PacketWriter out, Budget budget, int stride) {
        long due = takeRefreshes();
        served = 0;
        idlePasses = owed == 0 && lostCount == 0 ? 0 : idlePasses + 1;
        if (keyframes != null) {
            keyframes.write(out, budget);
        }
        if (lostCount == 0 || resend(out, budget)) {
            while (owed > 0 && bringUpToDate(next, out, budget, stride)) {
                owed--;
                visits++;
                next = next + 1 == pages.count() ? 0 : next + 1;
            }
        }
        shared.meter.onRefreshes(Level.BACKGROUND, due, served);
    }

    /**
     * Call it in place of {@link #write} while the background is paused for this client. The refreshes stay owed, and count as missed
     * until they are served.
     */
    void skip() {
        shared.meter.onRefreshes(Level.BACKGROUND, takeRefreshes(), 0);
    }

    /**
     * Whether the client has had every page's first keyframe. The hops that it missed meanwhile may take a second cycle through the
     * pages.
     */
    boolean hasCaughtUp() {
        return visits >= 2L * pages.count() || (visits >= pages.count() && owed == 0);
    }

    /** The keyframe bytes that the bulk stream has yet to send. The meter has already counted them. */
    int unsentKeyframeBytes() {
        return keyframes == null ? 0 : keyframes.unsentBytes();
    }

    /** Reads the state of the next page, since a large world has more states than are read as {@link Hot}. See {@link Prefetch}. */
    long prefetch() {
        return next < states.length ? states[next] : 0;
    }

    void onLost(long receipt) {
        // The list is bounded: the link tracks a limited number of receipts, and resending one takes it off the list.
        lost = lostCount < lost.length ? lost : Arrays.copyOf(lost, 2 * lostCount + 16);
        lost[lostCount++] = receipt;
    }

    private void fit(int count) {
        int known = states.length;
        if (known < count) {
            states = Arrays.copyOf(states, count);
            keyframeVersions = Arrays.copyOf(keyframeVersions, count);
            Arrays.fill(states, known, count, NEVER_SENT);
            Arrays.fill(keyframeVersions, known, count, NEVER_SENT);
        }
    }

    private long takeRefreshes() {
        int count = pages.count();
        fit(count);
        long due = pages.refreshCount() - refreshesSeen;
        refreshesSeen += due;
        if (due > 0) {
            int behind = pages.nextToRefresh() - next;
            owed = owed + due >= count ? count : behind > 0 ? behind : behind + count;
        }
        return due;
    }

    /** Sends the lost versions again, or marks their pages as needing a keyframe. Returns false if the room ran out. */
    private boolean resend(PacketWriter out, Budget budget) {
        // Writing may itself declare old packets lost, which adds to the list.
        int done = 0;
        for (; done < lostCount; done++) {
            int index = Receipts.unit(lost[done]);
            int version = Receipts.version(lost[done]);
            int form = Receipts.form(lost[done]);
            int keyframe = keyframeVersions[index];
            boolean isNeeded = (states[index] & NEEDS_KEYFRAME) == 0
                    && (version > keyframe || (version == keyframe && form == Page.KEYFRAME));
            PageEncoding encoding = pages.get(index).encoding(version, form);
            if (isNeeded
                    && (encoding == null || (encoding.bytes() > Packets.MAX_BYTES && isKeyframeSmaller(index, done)))) {
                states[index] |= NEEDS_KEYFRAME;
            } else if (isNeeded && encoding != null) {
                if (!mayGo(encoding.bytes(), out, budget)) {
                    break;
                }
                shared.counters.add(GatewayCounter.PAGES_RESENT);
                send(out, budget, index, encoding);
            }
        }
        lostCount -= done;
        System.arraycopy(lost, done, lost, 0, lostCount);
        return lostCount == 0;
    }

    /**
     * Whether a page has several lost versions from entry {@code first} on, and a keyframe is smaller than their sum. The search is
     * worthwhile only for large versions.
     */
    private boolean isKeyframeSmaller(int index, int first) {
        Page page = pages.get(index);
        int versions = 0;
        int bytes = 0;
        for (int i = first; i < lostCount; i++) {
            PageEncoding encoding = Receipts.unit(lost[i]) == index
                    ? page.encoding(Receipts.version(lost[i]), Receipts.form(lost[i]))
                    : null;
            versions += encoding == null ? 0 : 1;
            bytes += encoding == null ? 0 : encoding.bytes();
        }
        return versions > 1
                && bytes
                        > requireNonNull(page.encoding(page.newest(), Page.KEYFRAME))
                                .bytes();
    }

    /** Returns false if the page has to wait for a later pass. */
    private boolean bringUpToDate(int index, PacketWriter out, Budget budget, int stride) {
        Page page = pages.get(index);
        PageEncoding encoding = choose(page, states[index], stride);
        if (encoding == null && (page.isAtRest() || states[index] == NEVER_SENT)) {
            served++;
        }
        for (; encoding != null; encoding = choose(page, states[index], stride)) {
            if (!codebooks.holds(encoding.codebook())) {
                return true;
            }
            if (shouldWait(encoding.bytes(), out, budget)) {
                return false;
            }
            int sent = states[index] >> FLAG_BITS;
            shared.counters.add(
                    GatewayCounter.BACKGROUND_TURNS_SKIPPED, sent < 0 ? 0 : Math.max(0, encoding.version() - sent - 1));
            states[index] = encoding.version() << FLAG_BITS | (Page.hopOf(encoding.form) == 1 ? HAS_OLDER : 0);
            if (encoding.form == Page.KEYFRAME) {
                keyframeVersions[index] = encoding.version();
            }
            send(out, budget, index, encoding);
            served++;
        }
        return true;
    }

    /** The next encoding of a page to send, or null if the client is up to date at its stride. */
    private @Nullable PageEncoding choose(Page page, int state, int stride) {
        int sent = state >> FLAG_BITS;
        if ((state & NEEDS_KEYFRAME) != 0) {
            boolean isNewToClient = page.newest() >= 0 && (sent >= 0 || page.tickOf(page.newest()) > rosterTick);
            return isNewToClient ? keyframe(page, sent, stride) : null;
        }
        int target = page.isAtRest() ? page.newest() : page.newestOnChain(stride);
        if (sent >= target) {
            return null;
        }
        PageEncoding first = page.hop(sent, target, (state & HAS_OLDER) != 0);
        first = first == null || codebooks.willHold(first.codebook()) ? first : null;
        if (first != null && first.version() == target) {
            return first;
        }
        PageEncoding keyframe = keyframe(page, sent, stride);
        int bytes = 0;
        for (PageEncoding hop = first;
                hop != null && (bytes += hop.bytes()) < keyframe.bytes();
                hop = page.hop(hop.version(), target, Page.hopOf(hop.form) == 1)) {
            if (hop.version() == target) {
                return first;
            }
        }
        return keyframe;
    }

    /**
     * Chooses the version to send as a keyframe. For a page at rest it is the version before the last, because the client needs both
     * to see that the actors have stopped. For any other page it is the newest version on the client's chain, if the client lacks
     * that. A client that started off its chain would need many short hops, and soon another keyframe.
     */
    private PageEncoding keyframe(Page page, int sent, int stride) {
        int version = page.isAtRest() ? page.newest() - 1 : page.newestOnChain(stride);
        boolean isNewToClient = version > sent && (page.isAtRest() || page.tickOf(version) > rosterTick);
        return requireNonNull(page.encoding(isNewToClient ? version : page.newest(), Page.KEYFRAME));
    }

    private boolean shouldWait(int bytes, PacketWriter out, Budget budget) {
        if (!mayGo(bytes, out, budget)) {
            return true;
        }
        boolean isLittle = bytes > budget.tokens(out)
                ? bytes < Packets.MAX_BYTES / 2
                : owed * bytes < Packets.MAX_BYTES && owed * MAX_WAIT_DIVISOR <= pages.count();
        return isLittle && out.wouldOverflow(bytes);
    }

    /**
     * Whether the budget allows a page. After {@link #MAX_IDLE_PASSES} the pass's limit is ignored, so that a large page cannot wait
     * for ever.
     */
    private boolean mayGo(int bytes, PacketWriter out, Budget budget) {
        if (budget.tokens(out) <= 0) {
            return budget.dueToBackground() > 0;
        }
        return idlePasses > MAX_IDLE_PASSES || (budget.room(out) > 0 && !budget.wouldPassLimit(out, bytes));
    }

    private void send(PacketWriter out, Budget budget, int index, PageEncoding encoding) {
        idlePasses = 0;
        int bytes = encoding.bytes();
        if (!tryStreaming(out, budget, index, encoding)) {
            BitWriter bunch = encoding.bunch(index, shared.encoders.mirror.tick(), shared.bunch);
            bytes = bunch.byteLength();
            budget.onBackground(bytes);
            out.writeUnreliable(
                    StateBunches.kind(Level.BACKGROUND),
                    bunch.array(),
                    bytes,
                    Receipts.of(Level.BACKGROUND, index, encoding.form, encoding.version()));
        }
        if (shared.meter.onBunch(Level.BACKGROUND, bytes)) {
            pages.describe(pages.get(index), encoding, shared.meter.breakdown());
        }
    }

    private boolean tryStreaming(PacketWriter out, Budget budget, int index, PageEncoding encoding) {
        if (encoding.form != Page.KEYFRAME || !budget.isPathNarrow() || encoding.bytes() <= Packets.MAX_BYTES / 2) {
            return false;
        }
        keyframes = keyframes == null ? new KeyframeStream(link.bulk()) : keyframes;
        if (!keyframes.tryAdd(index, encoding, shared.bunch)) {
            return false;
        }
        keyframes.write(out, budget);
        return true;
    }
}
