package io.throng.gateway.internal.view;

import io.throng.gateway.internal.channels.ChannelGroup;
import io.throng.gateway.internal.channels.ChannelTable;
import io.throng.gateway.internal.mirror.Mirror;
import io.throng.gateway.internal.mirror.Step;
import io.throng.gateway.internal.ranking.Ranker;
import io.throng.model.Level;
import io.throng.model.internal.settings.ReplicationSettings;
import io.throng.model.internal.values.Shape;
import io.throng.protocol.internal.state.Origin;
import org.agrona.collections.IntArrayList;
import org.agrona.collections.IntHashSet;

/** Decides which actors one client holds in the foreground and the midground, and opens and closes their channels. */
final class Interest {
    /** A mark beside the ranker's: the actor's channel stays. */
    private static final int KEPT = 8;

    final ChannelTable foreground = new ChannelTable(Level.FOREGROUND);
    final ChannelTable midground = new ChannelTable(Level.MIDGROUND);
    /** The slots that the client has authority over, oldest first. */
    final IntArrayList own = new IntArrayList();

    private final Scene scene;
    private final Mirror mirror;
    private final int phase;
    private final int[] viewpoint = new int[3];
    private long lastTurn = -1;
    private double radius;
    private double foregroundRadius;

    /** Clients with different phases are ranked on different ticks. */
    Interest(Scene scene, int phase) {
        this.scene = scene;
        this.phase = phase;
        mirror = scene.mirror;
    }

    /** Ranks if it is this client's turn or {@code now} is set. Between turns only new raised actors are promoted. */
    void update(boolean now) {
        ReplicationSettings settings = mirror.description().settings();
        long turn = ((long) mirror.tick() + phase) * settings.rankHz() / settings.tickHz();
        if (now || turn != lastTurn) {
            lastTurn = turn;
            rank();
            return;
        }
        IntArrayList raised = scene.step.raisedSpawns();
        for (int i = 0; i < raised.size(); i++) {
            int slot = raised.getInt(i);
            table(mirror.type(slot).minimumLevel()).open(slot, mirror.tick());
        }
    }

    void closeDestroyed() {
        byte[] flags = scene.step.flags();
        closeDestroyed(foreground, flags);
        closeDestroyed(midground, flags);
        own.removeIfInt(slot -> (flags[slot] & Step.DESTROYED) != 0);
    }

    /** What a level's openings are coded against: the viewpoint, and how far from it they are likely to be. */
    Origin origin(Level level) {
        int shift = mirror.description().settings().positionShift(level);
        double reach = level == Level.FOREGROUND ? foregroundRadius : radius;
        int order = Math.min(24, Shape.bitsFor((int) reach >> shift));
        return new Origin(viewpoint[0] >> shift, viewpoint[1] >> shift, viewpoint[2] >> shift, order);
    }

    private ChannelTable table(Level level) {
        return level == Level.FOREGROUND ? foreground : midground;
    }

    private void rank() {
        byte[] marks = scene.marks();
        mark(foreground, marks, Ranker.FOREGROUND);
        mark(midground, marks, Ranker.MIDGROUND);
        boolean hasViewpoint = false;
        for (int i = 0; i < own.size(); i++) {
            int slot = own.getInt(i);
            if (!hasViewpoint && mirror.type(slot).movementLanes() > 0) {
                hasViewpoint = true;
                scene.crowd.locate(slot, viewpoint);
            }
            marks[slot] |= Ranker.EXEMPT;
            want(foreground, Ranker.FOREGROUND, slot, marks);
        }
        Ranker ranker = scene.crowd.ranker();
        ranker.rank(viewpoint[0], viewpoint[1], viewpoint[2], radius, marks, own.size());
        radius = ranker.radius();
        foregroundRadius = ranker.foregroundRadius();
        int[] chosen = ranker.chosen();
        for (int i = 0; i < ranker.foregroundCount(); i++) {
            want(foreground, Ranker.FOREGROUND, chosen[i], marks);
        }
        for (int i = ranker.foregroundCount(); i < ranker.count(); i++) {
            want(midground, Ranker.MIDGROUND, chosen[i], marks);
        }
        for (IntHashSet.IntIterator raised = mirror.raisedSlots().iterator(); raised.hasNext(); ) {
            int slot = raised.nextValue();
            Level level = mirror.type(slot).minimumLevel();
            if ((marks[slot] & KEPT) == 0) {
                want(table(level), level == Level.FOREGROUND ? Ranker.FOREGROUND : Ranker.MIDGROUND, slot, marks);
            }
        }
        sweep(foreground, marks, Ranker.FOREGROUND);
        sweep(midground, marks, Ranker.MIDGROUND);
        own.forEachInt(slot -> marks[slot] = 0);
    }

    /** Leaves the slot marked as kept at this level alone, with a channel there. */
    private void want(ChannelTable table, int levelMark, int slot, byte[] marks) {
        if ((marks[slot] & levelMark) != 0 || table.open(slot, mirror.tick())) {
            marks[slot] = (byte) ((marks[slot] & Ranker.EXEMPT) | KEPT | levelMark);
        }
    }

    private static void mark(ChannelTable table, byte[] marks, int levelMark) {
        for (ChannelGroup group : table.groups()) {
            for (long rest = group.open; rest != 0; rest &= rest - 1) {
                marks[group.slots[Long.numberOfTrailingZeros(rest)]] = (byte) levelMark;
            }
        }
    }

    /** Closes the channels that were not kept at this level, and clears the marks that belong to it. */
    private static void sweep(ChannelTable table, byte[] marks, int levelMark) {
        for (ChannelGroup group : table.groups()) {
            long unwanted = 0;
            for (long rest = group.open; rest != 0; rest &= rest - 1) {
                int slot = group.slots[Long.numberOfTrailingZeros(rest)];
                int mark = marks[slot];
                if ((mark & (KEPT | levelMark)) != (KEPT | levelMark)) {
                    unwanted |= Long.lowestOneBit(rest);
                }
                if ((mark & levelMark) != 0) {
                    marks[slot] = 0;
                }
            }
            group.close(unwanted);
        }
    }

    private static void closeDestroyed(ChannelTable table, byte[] flags) {
        for (ChannelGroup group : table.groups()) {
            group.close(group.flagged(flags, Step.DESTROYED));
        }
    }
}
