package io.throng.gateway.internal.view;

import static java.util.Objects.requireNonNull;

import io.throng.base.internal.counters.Counters;
import io.throng.gateway.internal.channels.ChannelTable;
import io.throng.gateway.internal.counters.GatewayCounter;
import io.throng.gateway.internal.mirror.TickEvents;
import io.throng.gateway.internal.packing.UnreliableCalls;
import io.throng.gateway.internal.plan.SendPlan;
import io.throng.link.internal.batch.Call;
import io.throng.protocol.internal.events.Events;
import io.throng.protocol.internal.packet.ReliableSender;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.agrona.collections.IntArrayList;
import org.jspecify.annotations.Nullable;

/** Gathers one client's calls for a tick: the messages addressed to the client, and the multicasts that reach it. */
final class CallFeed {
    private static final Comparator<Call> IN_ORDER = Comparator.comparingInt(Call::order);

    /** How long other clients' multicasts may wait on a path that is not narrow, where a burst soon passes. */
    private static final int BACKLOG_SECONDS = 4;

    private static final int LEAST_BACKLOG_BYTES = 8192;

    private final Scene scene;
    private final ChannelTable foreground;
    private final ChannelTable midground;
    private final Viewpoint viewpoint;
    private final UnreliableCalls unreliable;
    private final Counters counters;

    private final List<Call> calls = new ArrayList<>();

    // A relayed call is a reliable multicast that a client made. These are the relayed bytes queued since none was
    // waiting, and the stream offset at which the last relayed call ends.
    private long relayedBytes;
    private long relayedEnd;

    private @Nullable Membership membership;

    CallFeed(
            Scene scene,
            ChannelTable foreground,
            ChannelTable midground,
            Viewpoint viewpoint,
            UnreliableCalls unreliable,
            Counters counters) {
        this.counters = counters;
        this.scene = scene;
        this.viewpoint = viewpoint;
        this.foreground = foreground;
        this.midground = midground;
        this.unreliable = unreliable;
    }

    void add(Call call) {
        calls.add(call);
    }

    /** Adds the foreground multicasts of an actor whose channel closes before {@link #write}. */
    void addMulticastsOf(int slot) {
        if ((scene.tickEvents.flags()[slot] & TickEvents.MULTICAST) != 0) {
            addAll(scene.tickEvents.multicasts(slot));
        }
    }

    void onMember(int order, int group, boolean isMember) {
        membership = membership == null ? new Membership() : membership;
        membership.set(order, group, isMember);
    }

    boolean isMember(int group) {
        return membership != null && membership.contains(group);
    }

    void write(ReliableSender stream, SendPlan plan) {
        TickEvents tickEvents = scene.tickEvents;
        if (tickEvents.has(TickEvents.MULTICAST)) {
            for (int block = 0; block < foreground.blocks(); block++) {
                for (long rest = foreground.flagged(block, tickEvents.flags(), TickEvents.MULTICAST);
                        rest != 0;
                        rest &= rest - 1) {
                    addAll(tickEvents.multicasts(foreground.firstSlot(block, rest)));
                }
            }
        }
        addAll(tickEvents.broadcasts());
        if (!tickEvents.radiusCalls().isEmpty()) {
            addWithinReach(tickEvents.radiusCalls());
        }
        if (membership != null) {
            membership.takeCalls(tickEvents, calls);
        }
        if (!calls.isEmpty()) {
            calls.sort(IN_ORDER);
            for (int i = 0; i < calls.size(); i++) {
                Call call = calls.get(i);
                if (call.isRelayed() && !takeRelayed(call.payload().length, stream, plan)) {
                    counters.add(GatewayCounter.MULTICASTS_SHED);
                } else if (call.isReliable()) {
                    stream.addKind(Events.MESSAGE, call.payload(), 0, call.payload().length);
                } else {
                    unreliable.add(call.payload());
                }
            }
            calls.clear();
        }
        if (tickEvents.has(TickEvents.MIDGROUND_CALL)) {
            addMidgroundCalls();
        }
    }

    private void addWithinReach(List<Call> radiusCalls) {
        int[] point = scene.row;
        viewpoint.locatePresent(point);
        double unit = scene.mirror.description().settings().metresPerUnit();
        for (int i = 0; i < radiusCalls.size(); i++) {
            Call call = radiusCalls.get(i);
            if (requireNonNull(call.sphere()).contains(point[0] * unit, point[1] * unit, point[2] * unit)) {
                calls.add(call);
            }
        }
    }

    /** {@link List#addAll} would allocate an array for each call. */
    private void addAll(List<Call> more) {
        for (int i = 0; i < more.size(); i++) {
            calls.add(more.get(i));
        }
    }

    /**
     * Returns false if a relayed call must be dropped, so that other clients cannot flood this one. The backlog is measured against
     * half of the client's rate, which is the share that events get.
     */
    private boolean takeRelayed(int bytes, ReliableSender stream, SendPlan plan) {
        relayedBytes =
                stream.end() - stream.unsentBytes() >= relayedEnd ? 0 : Math.min(relayedBytes, stream.unsentBytes());
        long perSecond = Math.min(
                        plan.bytesPerSecond(),
                        scene.mirror.description().settings().budgetKbps() * (1000 / 8))
                / 2;
        if (relayedBytes > Math.max(LEAST_BACKLOG_BYTES, perSecond * (plan.isPathNarrow() ? 1 : BACKLOG_SECONDS))) {
            return false;
        }
        relayedBytes += bytes;
        relayedEnd = stream.end() + bytes;
        return true;
    }

    /** An actor may have a channel at both levels. The foreground's actors are marked, so that their calls are not added twice. */
    private void addMidgroundCalls() {
        byte[] marks = scene.marks();
        IntArrayList near = scene.slots;

        for (int block = 0; block < foreground.blocks(); block++) {
            for (long rest = foreground.flagged(block, scene.tickEvents.flags(), TickEvents.MIDGROUND_CALL);
                    rest != 0;
                    rest &= rest - 1) {
                int slot = foreground.firstSlot(block, rest);
                near.addInt(slot);
                marks[slot] = 1;
                scene.tickEvents.midgroundCalls(slot).forEach(unreliable::add);
            }
        }
        for (int block = 0; block < midground.blocks(); block++) {
            for (long rest = midground.flagged(block, scene.tickEvents.flags(), TickEvents.MIDGROUND_CALL);
                    rest != 0;
                    rest &= rest - 1) {
                int slot = midground.firstSlot(block, rest);
                if (marks[slot] == 0) {
                    scene.tickEvents.midgroundCalls(slot).forEach(unreliable::addDistant);
                }
            }
        }
        while (!near.isEmpty()) {
            marks[near.popInt()] = 0;
        }
    }
}
