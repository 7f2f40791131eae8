package io.throng.gateway.internal.view;

import static java.util.Objects.requireNonNull;

import io.throng.base.internal.counters.Counters;
import io.throng.gateway.internal.channels.ChannelTable;
import io.throng.gateway.internal.counters.GatewayCounter;
import io.throng.gateway.internal.mirror.TickEvents;
import io.throng.gateway.internal.packing.UnreliableCalls;
import io.throng.gateway.internal.plan.SendPlan;
import io.throng.link.internal.batch.Call;
import io.throng.link.internal.sbe.Caller;
import io.throng.model.internal.messages.MulticastGap;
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

    /** How long other clients' multicasts may wait. On a narrow path, where a burst does not soon pass, a flood may wait only 1 s. */
    private static final int BACKLOG_SECONDS = 4;

    private static final int LEAST_BACKLOG_BYTES = 32 * 1024;
    private static final int LEAST_FLOOD_BYTES = 8192;

    private final Scene scene;
    private final int connectionId;
    private final InterestSet interest;
    private final ChannelTable foreground;
    private final ChannelTable midground;
    private final Viewpoint viewpoint;
    private final UnreliableCalls unreliable;
    private final Counters counters;

    private final List<Call> calls = new ArrayList<>();

    // The reliable multicasts that other clients made within their allowances, and those that they made beyond them.
    private final RelayBacklog relayed = new RelayBacklog();
    private final RelayBacklog floods = new RelayBacklog();

    /** The offset in the stream at which the last report of a gap ends. */
    private long gapReportEnd;

    private @Nullable MissedCalls missed;
    private @Nullable Membership membership;

    CallFeed(
            Scene scene,
            int connectionId,
            InterestSet foreground,
            ChannelTable midground,
            Viewpoint viewpoint,
            UnreliableCalls unreliable,
            Counters counters) {
        this.counters = counters;
        this.scene = scene;
        this.viewpoint = viewpoint;
        this.connectionId = connectionId;
        interest = foreground;
        this.foreground = foreground.channels;
        this.midground = midground;
        this.unreliable = unreliable;
    }

    void add(Call call) {
        calls.add(call);
    }

    void onReplay(MissedCalls replay) {
        missed = replay;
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
        if (!calls.isEmpty() || missed != null) {
            writeCalls(stream, plan);
        }
        if (tickEvents.has(TickEvents.MIDGROUND_CALL)) {
            addMidgroundCalls();
        }
    }

    /** Replayed calls go after the messages with a negative order, which spawn actors for them, and before all the others. */
    private void writeCalls(ReliableSender stream, SendPlan plan) {
        calls.sort(IN_ORDER);
        int next = 0;
        if (missed != null) {
            for (; next < calls.size() && calls.get(next).order() < 0; next++) {
                addMessage(calls.get(next).payload(), stream);
            }
            writeMissed(missed, stream);
            missed = null;
        }
        for (; next < calls.size(); next++) {
            Call call = calls.get(next);
            if (call.caller() != Caller.SERVER && !takeRelayed(call, stream, plan)) {
                counters.add(GatewayCounter.MULTICASTS_SHED);
                reportGap(MulticastGap.SLOW_LINK, stream);
            } else if (call.isReliable()) {
                addMessage(call.payload(), stream);
            } else {
                unreliable.add(call.payload());
            }
        }
        calls.clear();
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

    private void writeMissed(MissedCalls replay, ReliableSender stream) {
        MissedCalls.Choice choice = replay.choose(scene, connectionId, interest, viewpoint);
        counters.add(GatewayCounter.MULTICASTS_SHED, choice.dropped());
        if (choice.dropped() > 0 || replay.receiver.hasMissedOlder()) {
            reportGap(MulticastGap.LONG_BREAK, stream);
        }
        choice.messages().forEach(message -> addMessage(message, stream));
    }

    /**
     * Returns false if a client's call must be dropped, so that other clients cannot bury this one. The backlog is measured against
     * half of the client's rate, which is the share that events get. Floods have a backlog of their own, so they push out no other call.
     */
    private boolean takeRelayed(Call call, ReliableSender stream, SendPlan plan) {
        long perSecond = Math.min(
                        plan.bytesPerSecond(),
                        scene.mirror.description().settings().budgetKbps() * (1000 / 8))
                / 2;
        boolean isFlood = call.caller() == Caller.FLOODER;
        long limit = isFlood
                ? Math.max(LEAST_FLOOD_BYTES, perSecond * (plan.isPathNarrow() ? 1 : BACKLOG_SECONDS))
                : Math.max(LEAST_BACKLOG_BYTES, perSecond * BACKLOG_SECONDS);
        return (isFlood ? floods : relayed).take(call.payload().length, sent(stream), stream.end(), limit);
    }

    /** Tells the client that it has missed calls, unless an earlier report has yet to be sent. */
    private void reportGap(MulticastGap gap, ReliableSender stream) {
        if (sent(stream) >= gapReportEnd) {
            addMessage(gap.toMessage(), stream);
            gapReportEnd = stream.end();
        }
    }

    private static long sent(ReliableSender stream) {
        return stream.end() - stream.unsentBytes();
    }

    private static void addMessage(byte[] message, ReliableSender stream) {
        stream.addKind(Events.MESSAGE, message, 0, message.length);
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
