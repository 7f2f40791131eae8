package io.throng.gateway.internal.view;

import static io.throng.base.internal.memory.Hot.Job.SENDING;

import io.throng.base.internal.bits.BitWriter;
import io.throng.base.internal.counters.Counters;
import io.throng.base.internal.memory.Hot;
import io.throng.base.internal.memory.Prefetch;
import io.throng.gateway.internal.channels.ChannelTable;
import io.throng.gateway.internal.mirror.Mirror;
import io.throng.gateway.internal.mirror.TickEvents;
import io.throng.gateway.internal.packing.Budget;
import io.throng.gateway.internal.packing.Downloads;
import io.throng.gateway.internal.packing.Packer;
import io.throng.gateway.internal.packing.UnreliableCalls;
import io.throng.gateway.internal.plan.SendPlan;
import io.throng.link.internal.batch.Call;
import io.throng.model.Level;
import io.throng.model.internal.focus.FocusValue;
import io.throng.model.internal.messages.Mailbox;
import io.throng.model.internal.messages.Roles;
import io.throng.model.internal.values.ActorId;
import io.throng.protocol.internal.events.Events;
import io.throng.protocol.internal.packet.PacketLink;
import io.throng.protocol.internal.packet.PacketWriter;
import io.throng.protocol.internal.packet.ReliableSender;
import org.agrona.collections.IntArrayList;
import org.jspecify.annotations.Nullable;

/** One admitted client's view of the scene: it turns each step into that client's events, and packs its state. */
public final class View {
    /** About the most in blobs and arrays that is queued for a client at once, where there is a choice. */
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

    // What an ordinary pass needs of the tiers is kept here, so that it does not have to fetch them.
    @Hot(SENDING)
    private final ChannelTable foregroundChannels;

    @Hot(SENDING)
    private final ChannelTable midgroundChannels;

    private int nextRankingPass;

    private final Viewpoint viewpoint;

    private final UnreliableCalls unreliable;
    private @Nullable PinHolders pinHolders;

    private final BlobFeed blobs;

    @Hot(SENDING)
    private final Packer packer;

    private final CallFeed calls;

    private final IntArrayList roleSlots = new IntArrayList();
    private SendPlan plan = SendPlan.NONE;

    /** Whether the coming step has something for this client alone. */
    private boolean hasNews = true;

    private boolean mustRank;
    private boolean needsResync;
    private boolean isFinishing;
    private boolean isFinished;
    private int lastEventsTick;

    // Offsets in the stream, which are 0 until the first step.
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
        calls = new CallFeed(scene, foreground.channels, midground.channels, unreliable, counters);
        blobs = new BlobFeed(scene, foreground.channels, connectionId, calls::isMember);
        downloads = new Downloads(link, mirror.description().transfers().chunksPerTick(), counters);

        packer =
                new Packer(scene.packing, link, foreground.channels, midground.channels, unreliable, downloads, budget);
    }

    /** Adds a message from the engine to the coming step. */
    public void onCall(Call call) {
        calls.add(call);
        hasNews = true;
    }

    /** In the coming step this client gains authority over an actor, or gains or loses its ownership. */
    public void onRole(int slot) {
        if (!roleSlots.containsInt(slot)) {
            roleSlots.addInt(slot);
        }
        mustRank = true;
        hasNews = true;
    }

    public void onMember(int order, int group, boolean isMember) {
        calls.onMember(order, group, isMember);
        blobs.onGroupsChanged();
        hasNews = true;
    }

    public Downloads downloads() {
        return downloads;
    }

    public void onFocus(FocusValue focus) {
        mustRank |= viewpoint.onFocus(focus, foreground.radius());
        pinHolders = pinHolders == null && !focus.pins().isEmpty() ? new PinHolders() : pinHolders;
        hasNews = true;
    }

    /** Has the coming step ask the client for everything that the engine may have missed. */
    public void requestResync() {
        needsResync = true;
        hasNews = true;
    }

    /** Makes the coming step the client's last. It brings every level's values up to date. */
    public void finish() {
        isFinishing = true;
        hasNews = true;
    }

    /** Whether the last step has been written. */
    public boolean isFinished() {
        return isFinished;
    }

    /** Whether the present step may have events for this client. In most steps it has none. */
    public boolean isConcerned() {
        return hasNews
                || scene.concernsEveryone
                || (scene.isBeingSent && scene.encoders.passes() >= nextRankingPass)
                || (scene.tickEvents.hasFlags() && foregroundChannels.hasFlagged(scene.tickEvents.flags()));
    }

    /** Writes the step's events in their order: spawns, opens, calls, closes, destroys. */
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
            promote(midground, true);
            midground.writeOpens(viewpoint.point, stream);
        } else {
            scene.events.addSpawns(stream);
            if (isFinishing || scene.tickEvents.has(TickEvents.DESTROYED)) {
                writeLastValues();
            }
            if (mustRank) {
                takeRoles();
                writeRoles();
            }
            promote(foreground, mustRank || scene.tickEvents.hasNewBoosts());
            promote(midground, mustRank);
            // In this order, an actor that loses its foreground channel already has its midground one.
            midground.writeOpens(viewpoint.point, stream);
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
        if (isFirst) {
            BitWriter bunch = scene.bunch.clear();
            bunch.writeVarint(connectionId);
            stream.addKind(Events.JOINED, bunch.array(), 0, bunch.byteLength());
        } else if (needsResync) {
            stream.addKind(Events.RESYNC, NOTHING, 0, 0);
        }
        needsResync = false;
        isFinished = isFinishing;
        hasNews = blobs.isWaiting() || pinHolders != null;
        if (stream.end() != start) {
            endTickEvents();
        }
        if (isFirst) {
            rosterEnd = stream.end();
        } else if (isFinished) {
            // In a step of their own, so that the last calls do not wait for so many bytes.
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

    /** As of the last pass. */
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

    /** Two steps: the types, and then the foreground, so that a joiner can play while the roster is on its way. */
    private void welcome() {
        scene.events.addWelcome(stream);
        endTickEvents();
        welcomeEnd = stream.end();
        // After a resynchronisation, its actors may be older than this step.
        roleSlots.clear();
        for (int slot = 0; slot < mirror.slotLimit(); slot++) {
            if (mirror.generation(slot) != 0 && roles(slot) != 0) {
                roleSlots.addInt(slot);
            }
        }
        takeRoles();
        promote(foreground, true);
        scene.events.addSpawnsOf(foreground.opened(), stream);
        writeRoles();
        foreground.writeOpens(viewpoint.point, stream);
        blobs.onTickEvents(stream, 0);
        endTickEvents();
    }

    /**
     * Frames may be lost or skipped, and these actors will have no more. So their channels are opened again, since an opening carries
     * an actor's values.
     */
    private void writeLastValues() {
        midground.writeReopens(isFinishing, viewpoint.point, stream);
        foreground.writeReopens(isFinishing, viewpoint.point, stream);
        blobs.writeLast(isFinishing, stream);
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

    private void promote(InterestSet interest, boolean rankNow) {
        interest.channels.onAcknowledged(stream.acknowledged());
        boolean isDue = rankNow || interest.isDue();
        if (isDue || !scene.tickEvents.spawned().isEmpty()) {
            viewpoint.locate();
            if (isDue || !interest.openNewcomers(viewpoint.point)) {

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
