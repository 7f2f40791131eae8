package io.throng.gateway.internal.view;

import static io.throng.base.internal.memory.Hot.Job.SENDING;

import io.throng.base.internal.bits.BitWriter;
import io.throng.base.internal.counters.Counters;
import io.throng.base.internal.memory.Hot;
import io.throng.base.internal.memory.Prefetch;
import io.throng.base.internal.text.Names;
import io.throng.gateway.internal.channels.ChannelTable;
import io.throng.gateway.internal.mirror.Mirror;
import io.throng.gateway.internal.mirror.TickEvents;
import io.throng.gateway.internal.packing.Budget;
import io.throng.gateway.internal.packing.Downloads;
import io.throng.gateway.internal.packing.Packer;
import io.throng.gateway.internal.packing.UnreliableCalls;
import io.throng.gateway.internal.plan.SendPlan;
import io.throng.link.internal.batch.Call;
import io.throng.link.internal.batch.Delivery;
import io.throng.model.Level;
import io.throng.model.internal.focus.FocusValue;
import io.throng.model.internal.messages.Mailbox;
import io.throng.model.internal.messages.Roles;
import io.throng.model.internal.values.ActorId;
import io.throng.protocol.internal.events.Events;
import io.throng.protocol.internal.packet.PacketLink;
import io.throng.protocol.internal.packet.PacketWriter;
import io.throng.protocol.internal.packet.ReliableSender;
import java.util.Comparator;
import org.agrona.collections.IntArrayList;
import org.jspecify.annotations.Nullable;

/** One admitted client's view of the scene. It writes the client's share of each tick's events, and packs the client's state. */
public final class View {
    /** About the most bytes of blobs and arrays to queue for a client at once, unless they cannot wait. */
    static final int MAX_BULK_BYTES = 256 * 1024;

    /** Twice the engine's outbox, so that a replay fits behind the original. */
    private static final int MAX_BUFFERED_BYTES = 2 * Mailbox.MAX_BYTES + 512 * 1024;

    private static final byte[] NOTHING = {};

    private final Scene scene;
    private final Mirror mirror;
    private final int connectionId;
    private final ReliableSender stream;
    private final Downloads downloads;

    private final InterestSet foreground;

    private final InterestSet midground;

    // Copies of what an ordinary pass needs from the interest sets, which saves it the cache misses of fetching them.
    @Hot(SENDING)
    private final ChannelTable foregroundChannels;

    @Hot(SENDING)
    private final ChannelTable midgroundChannels;

    private int nextRankingPass;

    private final Viewpoint viewpoint;

    private final UnreliableCalls unreliable;
    private @Nullable PinHolders pinHolders;

    /** Null until the client first has to do with a hidden actor. */
    private @Nullable HiddenActors hidden;

    private final BlobFeed blobs;

    @Hot(SENDING)
    private final Packer packer;

    private final CallFeed calls;

    private final IntArrayList roleSlots = new IntArrayList();
    private SendPlan plan = SendPlan.NONE;

    /** Whether the next tick's events include something for this client alone. */
    private boolean hasOwnEvents = true;

    private boolean mustRank;
    private boolean needsResync;
    private boolean isFinishing;
    private boolean isFinished;
    private int lastEventsTick;

    // Offsets in the reliable stream. They are 0 until the client's first tick is written.
    private long welcomeEnd;
    private long rosterEnd;

    public View(Scene scene, int connectionId, PacketLink link, Budget budget, Counters counters) {
        this.scene = scene;
        this.connectionId = connectionId;

        stream = link.reliable();
        mirror = scene.mirror;
        foreground = new InterestSet(scene, Level.FOREGROUND, connectionId);
        midground = new InterestSet(scene, Level.MIDGROUND, connectionId);

        foregroundChannels = foreground.channels;
        midgroundChannels = midground.channels;
        viewpoint = new Viewpoint(scene, connectionId);
        unreliable = new UnreliableCalls(counters);
        calls = new CallFeed(scene, connectionId, foreground, midground.channels, viewpoint, unreliable, counters);
        blobs = new BlobFeed(scene, foreground.channels, connectionId, calls::isMember);
        downloads = new Downloads(link, mirror.description().transfers().chunksPerTick(), counters);

        packer =
                new Packer(scene.packing, link, foreground.channels, midground.channels, unreliable, downloads, budget);
    }

    /** Adds a message from the engine to the next tick's events. */
    public void onCall(Call call) {
        calls.add(call);
        hasOwnEvents = true;
    }

    /** Adds the multicasts that the client missed in a break to the next tick's events. */
    public void onReplay(MissedCalls missed) {
        calls.onReplay(missed);
        hasOwnEvents = true;
    }

    /** In the next tick's events, this client gains authority over an actor, or gains or loses ownership of it. */
    public void onRole(int slot) {
        if (!roleSlots.containsInt(slot)) {
            roleSlots.addInt(slot);
        }
        mustRank = true;
        hasOwnEvents = true;
    }

    public void onMember(int order, int group, boolean isMember) {
        calls.onMember(order, group, isMember);
        blobs.onGroupsChanged();
        hasOwnEvents = true;
    }

    public Downloads downloads() {
        return downloads;
    }

    public void onFocus(FocusValue focus) {
        mustRank |= viewpoint.onFocus(focus, foreground.radius());
        pinHolders = pinHolders == null && !focus.pins().isEmpty() ? new PinHolders() : pinHolders;
        hasOwnEvents = true;
    }

    /** Makes the next tick's events ask the client to send again whatever the engine may have missed. */
    public void requestResync() {
        needsResync = true;
        hasOwnEvents = true;
    }

    /** Makes the next tick's events the client's last. They bring every level's values up to date. */
    public void finish() {
        isFinishing = true;
        hasOwnEvents = true;
    }

    /** Whether the client's last events have been written. */
    public boolean isFinished() {
        return isFinished;
    }

    /** Whether the present tick may have events for this client. Most ticks have none. */
    public boolean isConcerned() {
        return hasOwnEvents
                || scene.shared.concernsEveryone
                || (scene.shared.isBeingSent && scene.encoders.passes() >= nextRankingPass)
                || (scene.tickEvents.hasFlags() && foregroundChannels.hasFlagged(scene.tickEvents.flags()));
    }

    /** Writes the tick's events in the protocol's order: spawns, opens, calls, closes, destroys. */
    public void onTickEvents() {
        if (isFinished) {
            return;
        }
        boolean isFirst = rosterEnd == 0;
        long unsentBefore = stream.unsentBytes();
        long start = stream.end();
        foreground.allowBulk(MAX_BULK_BYTES - stream.bufferedBytes());
        if (isFirst) {
            welcome();
            scene.events.addRoster(stream);
            updateInterest(midground, true);
            midground.writeOpens(viewpoint.point, stream);
            midground.writeStrings(false, stream);
        } else {
            scene.events.addSpawns(stream);
            if (hidden != null || scene.tickEvents.has(TickEvents.NEWLY_HIDDEN) || (mustRank && hasHiddenRole())) {
                beginHidden();
            }
            if (isFinishing || scene.tickEvents.has(TickEvents.DESTROYED)) {
                writeLastValues();
            }
            if (mustRank) {
                takeRoles();
                writeRoles();
            }
            updateInterest(foreground, mustRank || scene.tickEvents.hasNewBoosts());
            updateInterest(midground, mustRank);
            // In this order, an actor that loses its foreground channel already has its midground one.
            midground.writeOpens(viewpoint.point, stream);
            midground.writeStrings(isFinishing, stream);
            foreground.writeOpens(viewpoint.point, stream);
            blobs.onTickEvents(stream, unsentBefore);
        }
        mustRank = false;
        noteNextRanking();
        calls.write(stream, plan);
        if (pinHolders != null) {
            pinHolders.write(scene, viewpoint.livePins(), stream);
        }
        if (scene.tickEvents.has(TickEvents.DESTROYED)) {
            foreground.closeDestroyed();
            midground.closeDestroyed();
            viewpoint.forgetDestroyed();
        }
        // In this order, an actor that loses both channels keeps the foreground's finer values.
        midground.writeCloses(stream);
        foreground.writeCloses(stream);
        scene.events.addDestroys(stream);
        if (hidden != null) {
            hidden.end(stream);
        }
        if (isFirst) {
            BitWriter bunch = scene.bunch.clear();
            bunch.writeVarint(connectionId);
            stream.addKind(Events.JOINED, bunch.array(), 0, bunch.byteLength());
        } else if (needsResync) {
            stream.addKind(Events.RESYNC, NOTHING, 0, 0);
        }
        needsResync = false;
        isFinished = isFinishing;
        hasOwnEvents = blobs.isWaiting() || pinHolders != null;
        if (stream.end() != start) {
            endTickEvents();
        }
        if (isFirst) {
            rosterEnd = stream.end();
        } else if (isFinished) {
            // These are ended separately, so that the client can run its last calls before all these bytes have
            // arrived.
            scene.events.addSurvivors(stream);
            endTickEvents();
        }
    }

    public void pack(PacketWriter out, long nowNs) {
        long acknowledged = stream.acknowledged();
        foregroundChannels.onAcknowledged(acknowledged);
        midgroundChannels.onAcknowledged(acknowledged);
        SendPlan before = plan;
        plan = packer.plan(acknowledged < rosterEnd, isFinished, nowNs);
        if (!plan.hasSamePlacesAs(before)) {
            foreground.setSmall(plan.isForegroundSmall(), plan.hasRoomToSpare());
            midground.setSmall(plan.fidelity().isMidgroundSmall, plan.hasRoomToSpare());
            noteNextRanking();
        }
        if (isFinished) {
            packer.packEvents(out, nowNs);
        } else {
            packer.pack(out, acknowledged >= welcomeEnd, acknowledged < rosterEnd, nowNs);
        }
    }

    /** How the client is being sent an actor. Call it between two ticks' events, while no sender runs. */
    public Delivery explain(int slot, boolean isSilent) {
        long acknowledged = stream.acknowledged();
        Delivery.State state = isSilent
                ? Delivery.State.SILENT
                : acknowledged < rosterEnd ? Delivery.State.JOINING : Delivery.State.PLAYING;
        var client = new Delivery.Client(state, Names.label(plan.fidelity()), (int) (stream.end() - acknowledged));
        return new Explainer(scene, connectionId, foreground, midground, viewpoint, blobs).explain(client, slot);
    }

    /** The plan of the last pass. */
    public SendPlan plan() {
        return plan;
    }

    /** See {@link Packer#frameState}. */
    public Object frameState(Level level) {
        return packer.frameState(level);
    }

    /** Reads what {@link #onTickEvents} usually needs. See {@link Prefetch}. */
    public long prefetchEvents() {
        return stream.prefetch() + viewpoint.prefetch() + foreground.prefetch() + midground.prefetch();
    }

    /** Reads what a pass needs beyond the {@link Hot} objects. See {@link Prefetch}. */
    public long prefetch() {
        return packer.prefetch();
    }

    public void onDelivered(long receipt) {
        packer.onDelivered(receipt);
    }

    public void onLost(long receipt) {
        packer.onLost(receipt);
    }

    /** Whether more events wait for the client than the gateway will hold. A joiner's roster does not count, nor do the last values. */
    public boolean isOverflowing() {
        return !isFinished && stream.end() - Math.max(rosterEnd, stream.acknowledged()) > MAX_BUFFERED_BYTES;
    }

    /**
     * Writes the type descriptions and then the foreground. Each is ended like a tick's events, so that a joiner can play while the
     * roster is still on its way.
     */
    private void welcome() {
        scene.events.addWelcome(stream);
        endTickEvents();
        welcomeEnd = stream.end();
        // After a resynchronisation the client's actors may have spawned before this tick, so search the whole mirror.
        roleSlots.clear();
        for (int slot = 0; slot < mirror.slotLimit(); slot++) {
            if (mirror.generation(slot) != 0 && roles(slot) != 0) {
                roleSlots.addInt(slot);
                if (mirror.isHidden(slot)) {
                    hidden().onJoinedWith(slot);
                }
            }
        }
        // The default viewpoint is the oldest of them, which need not have the lowest slot.
        roleSlots.sort(Comparator.comparingLong(mirror::spawnOrder));
        takeRoles();
        updateInterest(foreground, true);
        scene.spawns.addSpawnsOf(foreground.opened(), stream);
        writeRoles();
        foreground.writeOpens(viewpoint.point, stream);
        blobs.onTickEvents(stream, 0);
        endTickEvents();
    }

    /**
     * Sends the final values of actors that will get no more frames, since their last frames may have been lost or skipped. An opening
     * carries an actor's values reliably, so their channels are opened again.
     */
    private void writeLastValues() {
        midground.writeReopens(isFinishing, viewpoint.point, stream);
        foreground.writeReopens(isFinishing, viewpoint.point, stream);
        blobs.writeLast(isFinishing, stream);
    }

    private HiddenActors hidden() {
        hidden = hidden == null ? new HiddenActors(scene, connectionId) : hidden;
        return hidden;
    }

    private boolean hasHiddenRole() {
        return roleSlots.intStream().anyMatch(mirror::isHidden);
    }

    /**
     * Closes the channels of the actors that the client may no longer see before anything else is written, so that none of this
     * tick's values reach it. It still gets the multicasts that they made before they were hidden.
     */
    private void beginHidden() {
        mustRank |= hidden().begin(roleSlots, stream);
        if (hidden().hasLost()) {
            foreground.closeHidden(calls::addMulticastsOf);
            midground.closeHidden(slot -> {});
        }
    }

    private void noteNextRanking() {
        nextRankingPass = Math.min(foreground.nextRankingPass(), midground.nextRankingPass());
    }

    private int roles(int slot) {
        return Roles.of(mirror.authority(slot) == connectionId, mirror.owner(slot) == connectionId);
    }

    private void takeRoles() {
        roleSlots.forEachInt(slot -> {
            viewpoint.onRole(slot, roles(slot));
            blobs.onRole(slot);
        });
    }

    private void writeRoles() {
        roleSlots.forEachInt(slot -> {
            BitWriter bunch = scene.bunch.clear();
            ActorId.write(bunch, ActorId.of(slot, mirror.generation(slot)));
            bunch.writeVarint(mirror.typeId(slot));
            bunch.writeInt(roles(slot), 8);
            stream.addKind(Events.ROLE, bunch.array(), 0, bunch.byteLength());
        });
        roleSlots.clear();
    }

    private void updateInterest(InterestSet interest, boolean rankNow) {
        interest.channels.onAcknowledged(stream.acknowledged());
        boolean isDue = rankNow || interest.isDue();
        if (isDue || !scene.tickEvents.spawned().isEmpty()) {
            viewpoint.locate();
            if (isDue || !interest.openSpawned(viewpoint.point)) {

                interest.rank(viewpoint.point, viewpoint.exempt());
            }
        }
    }

    private void endTickEvents() {
        BitWriter bunch = scene.bunch.clear();
        bunch.writeVarint(mirror.tick() - lastEventsTick);
        lastEventsTick = mirror.tick();
        stream.addKind(Events.END, bunch.array(), 0, bunch.byteLength());
        unreliable.onTickWritten();
        foreground.channels.endTickEvents(stream.end());
        midground.channels.endTickEvents(stream.end());
    }
}
