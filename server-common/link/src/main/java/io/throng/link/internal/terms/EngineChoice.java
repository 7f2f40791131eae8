package io.throng.link.internal.terms;

import io.throng.base.internal.limits.AwakeClock;
import io.throng.link.internal.batch.Outlet;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Chooses the engine that a peer obeys, and passes on only that one's messages. Within a world that is the primary with the highest
 * term, and the peer never goes back to a lower term. It turns to another world only when no engine of its own is heard.
 *
 * <p>It also keeps a line open to the engine that follows the chosen one, so that a takeover needs no dialling.
 */
public final class EngineChoice implements Outlet {
    private static final Logger LOG = LoggerFactory.getLogger(EngineChoice.class);

    /** A peer that wakes from a pause must not take that for its engine's silence, and a standby's patience is under a second. */
    private static final long MAX_STEP_NS = 100_000_000;

    private static final long INQUIRY_NS = 100_000_000;
    private static final long SEARCH_NS = 250_000_000;

    /** After this long with nothing but notices of standing from the chosen engine, every known address is dialled. */
    private static final long LOST_NS = 1_000_000_000L;

    private static final long WORLD_GONE_NS = 2_000_000_000L;
    private static final long REDIAL_NS = 3_000_000_000L;

    /** Takes what the chosen engine sends. */
    public interface Listener extends Line.Handler {
        /** Messages now come from another engine, or over another connection, so some may have been lost in both directions. */
        void onChosen();
    }

    private final Notice.Inquiry inquiry;
    private final Lines lines;
    private final Listener listener;
    private final AwakeClock clock;
    private final List<Candidate> candidates = new ArrayList<>();
    private List<String> searched = List.of();
    private String followerAddress = "";
    private @Nullable Candidate chosen;
    private long worldId;
    private int term;

    // Times on the awake clock.
    private long nowNs;
    private long heardNs;
    private long worldHeardNs;
    private long searchedNs = -SEARCH_NS;

    public EngineChoice(long peerId, Lines lines, Listener listener, long timeNs) {
        inquiry = new Notice.Inquiry(peerId);
        this.lines = lines;
        this.listener = listener;
        clock = new AwakeClock(MAX_STEP_NS, timeNs);
    }

    /** Hands over everything that has arrived, and keeps the lines up. */
    public void poll(long timeNs) {
        nowNs = clock.advanceTo(timeNs);
        if (nowNs - searchedNs >= SEARCH_NS) {
            searchedNs = nowNs;
            searched = (chosen == null || nowNs - chosen.streamHeardNs > LOST_NS) ? lines.addresses() : List.of();
            searched.forEach(this::dial);
            candidates.removeIf(Candidate::closeIfUnwanted);
        }
        // The chosen engine goes first, so that its last ticks are not passed over for its successor.
        Candidate first = chosen;
        if (first != null) {
            first.poll();
        }
        for (int i = 0; i < candidates.size(); i++) {
            if (!candidates.get(i).equals(first)) {
                candidates.get(i).poll();
            }
        }
    }

    /** See {@link Line#readAhead}. */
    public void readAhead() {
        if (chosen != null) {
            chosen.line.readAhead();
        }
    }

    /** Offers a message to the chosen engine. */
    @Override
    public boolean offer(DirectBuffer buffer, int offset, int length) {
        return chosen != null && chosen.line.offer(buffer, offset, length);
    }

    /** The chosen engine's address, or null while there is none. */
    public @Nullable String address() {
        return chosen == null ? null : chosen.address;
    }

    /** Call it when an engine has been chosen, before using that engine. See {@link Lines#checkAgainst}. */
    public void checkAddresses() {
        if (chosen != null && chosen.standing != null) {
            lines.checkAgainst(chosen.standing.engines());
        }
    }

    /** The world of the last engine that was chosen, or 0. */
    public long worldId() {
        return worldId;
    }

    /** How long ago the chosen engine, or else the last one that was chosen, sent anything. */
    public long silentNs() {
        return nowNs - heardNs;
    }

    /** By address, the standing of each engine that has answered. */
    public Map<String, Notice.Standing> standings() {
        Map<String, Notice.Standing> all = new LinkedHashMap<>();
        for (Candidate each : candidates) {
            if (each.standing != null) {
                all.put(each.address, each.standing);
            }
        }
        return all;
    }

    @Override
    public void close() {
        candidates.forEach(each -> each.line.close());
        candidates.clear();
        chosen = null;
    }

    private void dial(String address) {
        if (!address.isEmpty() && candidates.stream().noneMatch(each -> each.address.equals(address))) {
            candidates.add(new Candidate(address));
        }
    }

    private boolean prefers(Notice.Standing standing) {
        if (!standing.isPrimary()) {
            return false;
        }
        if (standing.worldId() == worldId) {
            return standing.term() > term || (standing.term() == term && chosen == null);
        }
        return worldId == 0 || nowNs - worldHeardNs > WORLD_GONE_NS;
    }

    /** One address at which an engine may be. */
    private final class Candidate implements Line.Handler {
        final String address;
        final Line line;
        Notice.@Nullable Standing standing;

        /** When it was chosen or dialled, or last sent anything but its standing. For one that is not chosen, a standing counts too. */
        long streamHeardNs = nowNs;

        private long dialledNs = nowNs;
        private long inquiredNs = -INQUIRY_NS;

        Candidate(String address) {
            this.address = address;
            line = lines.open(address, this);
        }

        void poll() {
            if (line.poll()) {
                // Another process may be at this address now.
                standing = null;
                inquiredNs = nowNs - INQUIRY_NS;
                chosen = equals(chosen) ? null : chosen;
            }
            if (nowNs - inquiredNs >= INQUIRY_NS && inquiry.offerTo(line)) {
                inquiredNs = nowNs;
            }
            if (isSilent() && nowNs - dialledNs >= REDIAL_NS && isWanted()) {
                dialledNs = nowNs;
                line.redial();
            }
        }

        boolean closeIfUnwanted() {
            boolean isUnwanted = isSilent() && !isWanted();
            if (isUnwanted) {
                line.close();
            }
            return isUnwanted;
        }

        @Override
        public void onMessage(DirectBuffer buffer, int offset, int length) {
            if (Notice.read(buffer, offset, length) instanceof Notice.Standing next) {
                onStanding(next);
            } else if (equals(chosen)) {
                streamHeardNs = nowNs;
                worldHeardNs = nowNs;
                heardNs = nowNs;
                listener.onMessage(buffer, offset, length);
            }
        }

        private void onStanding(Notice.Standing next) {
            standing = next;
            boolean isNew = !equals(chosen) && prefers(next);
            if (!equals(chosen)) {
                streamHeardNs = nowNs;
            }
            chosen = isNew ? this : chosen;
            if (equals(chosen) && next.isPrimary()) {
                worldId = next.worldId();
                term = next.term();
                heardNs = nowNs;
                followerAddress = next.followerAddress();
                dial(followerAddress);
            }
            // A primary of a lower term has been replaced, and so is no sign that the world is alive.
            if (next.worldId() == worldId && (!next.isPrimary() || next.term() == term)) {
                worldHeardNs = nowNs;
            }
            if (isNew) {
                if (next.term() > 1) {
                    LOG.info("The engine of term {} runs the world", next.term());
                }
                listener.onChosen();
            }
        }

        private boolean isSilent() {
            return nowNs - streamHeardNs >= REDIAL_NS;
        }

        private boolean isWanted() {
            return equals(chosen) || address.equals(followerAddress) || searched.contains(address);
        }
    }
}
