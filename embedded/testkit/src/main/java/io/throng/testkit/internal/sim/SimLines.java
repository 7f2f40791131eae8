package io.throng.testkit.internal.sim;

import io.throng.engine.internal.core.Inbox;
import io.throng.link.internal.terms.Line;
import io.throng.link.internal.terms.Lines;
import io.throng.link.internal.terms.Notice;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/** A gateway's or a follower's lines to the engines of a {@link Simulation}, with methods that inject faults. */
public final class SimLines implements Lines {
    private final Simulation simulation;
    private final long peerId;
    private final String ownAddress;
    private final List<SimLine> open = new ArrayList<>();
    private final Set<SimEngine> cutOff = new HashSet<>();
    private final Set<SimEngine> unheard = new HashSet<>();
    private boolean isUplinkBlocked;
    private int reportedTick;
    private boolean hasRedialled;

    SimLines(Simulation simulation, long peerId, String ownAddress) {
        this.simulation = simulation;
        this.peerId = peerId;
        this.ownAddress = ownAddress;
    }

    /** While this peer is cut off from an engine, nothing passes between them in either direction, and dialling fails. */
    public void setCutOff(SimEngine engine, boolean isCut) {
        if (isCut) {
            cutOff.add(engine);
        } else {
            cutOff.remove(engine);
        }
    }

    /** Nothing that the engine sends from now on reaches this peer, ever. What it has already sent still does, and it still hears the peer. */
    public void stopHearing(SimEngine engine) {
        unheard.add(engine);
        open.stream().filter(line -> engine.equals(line.engine)).forEach(line -> line.down.isBlocked = true);
    }

    /** The last tick that a follower has said it has, whether or not its primary heard that. */
    public int reportedTick() {
        return reportedTick;
    }

    /** Whether a follower has dialled again since it last got a tick, and so may never get the next. */
    public boolean hasRedialled() {
        return hasRedialled;
    }

    /** While blocked, no engine can publish to this peer on the present connections. */
    public void setDownlinkBlocked(boolean blocked) {
        open.forEach(line -> line.down.isBlocked = blocked);
    }

    /** While blocked, this peer can publish nothing. */
    public void setUplinkBlocked(boolean blocked) {
        isUplinkBlocked = blocked;
    }

    /** Loses everything in flight in both directions and dials again, as when the peer's Aeron client dies. */
    public void breakAll() {
        open.forEach(SimLine::redial);
    }

    @Override
    public List<String> addresses() {
        return simulation.engines().stream()
                .map(engine -> engine.address)
                .filter(address -> !address.equals(ownAddress))
                .distinct()
                .toList();
    }

    @Override
    public Line open(String address, Line.Handler handler) {
        var line = new SimLine(address, handler);
        open.add(line);
        line.redial();
        return line;
    }

    @Override
    public String ownAddress() {
        return ownAddress;
    }

    /** The peer has crashed, and what it had sent is lost. */
    void kill() {
        open.forEach(line -> line.up.close());
        setDownlinkBlocked(true);
    }

    /** Moves what this peer has sent to an engine into that engine's ring. */
    void feed(SimEngine engine, long nowNs) {
        Inbox inbox = engine.engine().inbox();
        for (SimLine line : open) {
            if (!engine.equals(line.engine) || cutOff.contains(engine)) {
                continue;
            }
            if (!line.isOffered && inbox.room() > 0) {
                line.isOffered = true;
                inbox.offerGateway(peerId, line.down, nowNs);
            }
            for (DirectBuffer message; inbox.room() > 0 && (message = line.up.poll()) != null; ) {
                inbox.offerMessage(message, 0, message.capacity(), nowNs);
            }
        }
    }

    private final class SimLine implements Line {
        private final String address;
        private final Line.Handler handler;
        private Pipe up = new Pipe();
        private Pipe down = new Pipe();
        private @Nullable SimEngine engine;
        private boolean isOffered;
        private boolean isNew;

        SimLine(String address, Line.Handler handler) {
            this.address = address;
            this.handler = handler;
        }

        @Override
        public boolean poll() {
            if (engine == null) {
                dial();
            }
            if (isNew) {
                isNew = false;
                return true;
            }
            for (DirectBuffer message; !cutOff.contains(engine) && (message = down.poll()) != null; ) {
                handler.onMessage(message, 0, message.capacity());
            }
            return false;
        }

        @Override
        public void redial() {
            hasRedialled = true;
            up = new Pipe();
            down = new Pipe();
            isOffered = false;
            dial();
        }

        @Override
        public boolean offer(DirectBuffer buffer, int offset, int length) {
            if (Notice.read(buffer, offset, length) instanceof Notice.Report report) {
                hasRedialled &= report.lastTick() <= reportedTick;
                reportedTick = report.lastTick();
            }
            return engine != null && !isUplinkBlocked && up.offer(buffer, offset, length);
        }

        @Override
        public void close() {
            open.remove(this);
        }

        private void dial() {
            engine = simulation.engines().stream()
                    .filter(each -> each.address.equals(address)
                            && !each.isDead()
                            && !cutOff.contains(each)
                            && !unheard.contains(each))
                    .findFirst()
                    .orElse(null);
            isNew = engine != null;
        }
    }
}
