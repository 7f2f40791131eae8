package io.throng.recording.internal.playback;

import static java.util.Objects.requireNonNull;

import io.throng.link.internal.batch.Call;
import io.throng.link.internal.batch.DownlinkWriter;
import io.throng.link.internal.sbe.Audience;
import io.throng.link.internal.sbe.Caller;
import io.throng.model.internal.messages.Messages;
import io.throng.recording.internal.world.CopiedActor;
import io.throng.recording.internal.world.Multicast;
import io.throng.recording.internal.world.WorldCopy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The world as the gateways have been told of it. Each tick sends the difference between that and some recorded world, which is how
 * playing, pausing and seeking all work.
 */
public final class Screen {
    private final WorldCopy shown;
    private final List<ShownActor> updated = new ArrayList<>();

    /** The actors that have yet to reach their last recorded pose. */
    private final BitSet gliding = new BitSet();

    /** The slots that wait a tick for their new actor, since a gateway cannot destroy and spawn in one slot at once. */
    private final BitSet deferred = new BitSet();

    private @Nullable ShownActor[] actors = {};
    private @Nullable WorldCopy lastSource;

    /** An empty screen for this world's types. */
    public Screen(WorldCopy world) {
        shown = world.emptied();
    }

    public WorldCopy shown() {
        return shown;
    }

    /**
     * Writes the spawns and the values of one tick. Follow it with any {@link #writeCall}, and then {@link #endTick}.
     *
     * @param isNew whether {@code source} is at another tick than last time
     * @param isJump whether ticks have been skipped, by a seek or a gap
     * @param share how far the poses are from the recorded tick that was played before, up to 1
     */
    public void writeValues(DownlinkWriter out, WorldCopy source, boolean isNew, boolean isJump, double share) {
        BitSet slots = source.changed;
        if (!source.equals(lastSource)) {
            lastSource = source;
            slots.or(shown.taken());
            slots.or(source.taken());
        }
        slots.or(deferred);
        slots.or(gliding);
        deferred.clear();
        updated.clear();
        for (int slot = slots.nextSetBit(0); slot >= 0; slot = slots.nextSetBit(slot + 1)) {
            CopiedActor next = source.at(slot);
            ShownActor known = shown.at(slot) == null ? null : actors[slot];
            boolean glides = false;
            if (known != null && (next == null || next.id != known.actor.id || next.typeId != known.actor.typeId)) {
                shown.destroy(slot);
                deferred.set(slot);
            } else if (next != null && known != null) {
                if (isNew) {
                    known.aimAt(next, isJump);
                    known.writeBlobsAndArrays(out, next);
                }
                glides = known.glide(next.isGone ? 1 : share);
                updated.add(known);
            } else if (next != null && !(isJump && next.isGone)) {
                spawn(next).writeSpawn(out);
            }
            gliding.set(slot, glides);
            if (next != null && next.isGone && shown.at(slot) != null) {
                shown.destroy(slot);
            }
        }
        slots.clear();
        source.sweep();
        updated.forEach(actor -> actor.writeStep(out));
        out.endSteps();
        updated.forEach(actor -> actor.writeUpdate(out));
        out.endUpdates();
    }

    /**
     * Does nothing if the actor is not shown, which happens to one that lives for less than a tick of fast playback. No call has a
     * serial, since playback does not send calls again to a spectator who resumes.
     */
    public void writeCall(DownlinkWriter out, Multicast multicast, int order) {
        Messages.Call call = multicast.call();
        CopiedActor actor = shown.find(call.actorId());
        if (actor == null || call.rpc() >= actor.values.type.rpcs().size()) {
            return;
        }
        boolean isReliable = actor.values.type.rpcs().get(call.rpc()).isReliable();
        boolean isByLevel = multicast.audience() == Audience.FOREGROUND || multicast.audience() == Audience.MIDGROUND;
        out.call(new Call(
                multicast.audience(),
                isByLevel ? actor.slot() : 0,
                order,
                isReliable,
                isReliable && call.caller() != null ? Caller.CLIENT : Caller.SERVER,
                Messages.unnumbered(
                        Messages.UNNUMBERED_CALL,
                        Messages.call(call.actorId(), call.rpc(), call.argument(), call.caller())),
                multicast.sphere()));
    }

    /** Writes the tick's destroys, and any change of the boosted actors. */
    public void endTick(DownlinkWriter out) {
        shown.gone().forEach(actor -> {
            out.destroy(actor.slot());
            actors[actor.slot()] = null;
            gliding.clear(actor.slot());
        });
        shown.sweep();
        int[] boosted = lastSource == null ? shown.boosted : shown.present(lastSource.boosted);
        if (!Arrays.equals(boosted, shown.boosted)) {
            shown.boosted = boosted;
            out.boosted(boosted);
        }
    }

    /** Writes every actor, for a snapshot. */
    void writeAll(DownlinkWriter out) {
        shown.taken().stream().forEach(slot -> requireNonNull(actors[slot]).writeSpawn(out));
        out.boosted(shown.boosted);
    }

    private ShownActor spawn(CopiedActor source) {
        int slot = source.slot();
        var made = new ShownActor(shown.spawn(source.id, source.typeId), source);
        actors = slot < actors.length ? actors : Arrays.copyOf(actors, slot + slot / 4 + 16);
        actors[slot] = made;
        return made;
    }
}
