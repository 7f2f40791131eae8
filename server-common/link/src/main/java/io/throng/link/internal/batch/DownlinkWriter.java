package io.throng.link.internal.batch;

import io.throng.link.internal.sbe.AddressedEncoder;
import io.throng.link.internal.sbe.AdmittedEncoder;
import io.throng.link.internal.sbe.ArrayPatchEncoder;
import io.throng.link.internal.sbe.Audience;
import io.throng.link.internal.sbe.BlobEncoder;
import io.throng.link.internal.sbe.BoostedEncoder;
import io.throng.link.internal.sbe.CallEncoder;
import io.throng.link.internal.sbe.Caller;
import io.throng.link.internal.sbe.DestroyEncoder;
import io.throng.link.internal.sbe.DropPayloadEncoder;
import io.throng.link.internal.sbe.EndedEncoder;
import io.throng.link.internal.sbe.ExplainEncoder;
import io.throng.link.internal.sbe.HiddenEncoder;
import io.throng.link.internal.sbe.MemberEncoder;
import io.throng.link.internal.sbe.OwnerEncoder;
import io.throng.link.internal.sbe.PayloadPartEncoder;
import io.throng.link.internal.sbe.RadiusCallEncoder;
import io.throng.link.internal.sbe.ReplayEncoder;
import io.throng.link.internal.sbe.SessionFocusEncoder;
import io.throng.link.internal.sbe.SpawnEncoder;
import io.throng.link.internal.sbe.StartPumpEncoder;
import io.throng.link.internal.sbe.StepsEncoder;
import io.throng.link.internal.sbe.TickEncoder;
import io.throng.link.internal.sbe.TokenKeyIdEncoder;
import io.throng.link.internal.sbe.UpdatesEncoder;
import io.throng.link.internal.sbe.WorldEncoder;
import io.throng.model.DisconnectReason;
import io.throng.model.internal.focus.FocusValue;
import io.throng.model.internal.messages.Reasons;
import io.throng.model.internal.types.ActorType;
import io.throng.model.internal.types.ActorValues;
import io.throng.model.internal.values.ActorId;
import java.nio.ByteOrder;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/** Writes the engine's batch for a gateway: one tick, or a snapshot. */
public final class DownlinkWriter extends Batch {
    private static final int FIELDS_PER_MASK = Integer.SIZE;
    private static final byte[] DEFAULT_FOCUS = FocusValue.DEFAULT.encode();

    private final WorldEncoder world = new WorldEncoder();
    private final TickEncoder tick = new TickEncoder();
    private final SpawnEncoder spawn = new SpawnEncoder();
    private final UpdatesEncoder updates = new UpdatesEncoder();
    private final StepsEncoder steps = new StepsEncoder();
    private final BlobEncoder blob = new BlobEncoder();
    private final ArrayPatchEncoder array = new ArrayPatchEncoder();
    private final SessionFocusEncoder focus = new SessionFocusEncoder();
    private final CallEncoder call = new CallEncoder();
    private final RadiusCallEncoder radiusCall = new RadiusCallEncoder();
    private final ReplayEncoder replay = new ReplayEncoder();
    private final HiddenEncoder hidden = new HiddenEncoder();
    private final OwnerEncoder owner = new OwnerEncoder();
    private final DestroyEncoder destroy = new DestroyEncoder();
    private final AdmittedEncoder admitted = new AdmittedEncoder();
    private final PayloadPartEncoder part = new PayloadPartEncoder();
    private final DropPayloadEncoder drop = new DropPayloadEncoder();
    private final TokenKeyIdEncoder tokenKey = new TokenKeyIdEncoder();
    private final StartPumpEncoder pump = new StartPumpEncoder();
    private final EndedEncoder ended = new EndedEncoder();
    private final BoostedEncoder boosted = new BoostedEncoder();
    private final AddressedEncoder addressed = new AddressedEncoder();
    private final MemberEncoder member = new MemberEncoder();
    private final ExplainEncoder explain = new ExplainEncoder();
    private final UnsafeBuffer fields = new UnsafeBuffer(new byte[ActorType.MAX_FIELDS * Integer.BYTES]);
    private UpdatesEncoder.@Nullable ChangesEncoder changes;
    private int changeCount;
    private StepsEncoder.@Nullable EntriesEncoder stepEntries;
    private int stepCount;

    public void world(long worldId, String name, byte[] description) {
        commit(world.wrapAndApplyHeader(buffer, length, header)
                .worldId(worldId)
                .putWorldDescription(description, 0, description.length)
                .worldName(name));
    }

    public void tick(int number) {
        commit(tick.wrapAndApplyHeader(buffer, length, header).tick(number));
    }

    public void spawn(
            long actorId, int type, int authority, int owningConnection, boolean isHidden, ActorValues values) {
        commit(spawn.wrapAndApplyHeader(buffer, length, header)
                .slot(ActorId.slot(actorId))
                .generation(ActorId.generation(actorId))
                .actorType(type)
                .authority(authority)
                .owner(owningConnection)
                .hidden((short) (isHidden ? 1 : 0))
                .putValues(fields, 0, copyToFields(values.fields)));
        for (int index = 0; index < values.blobs.length; index++) {
            blob(ActorId.slot(actorId), index, values.blobs[index]);
        }
        for (int index = 0; index < values.arrays.length; index++) {
            array(ActorId.slot(actorId), index, values.type.patches(index).encode(values.arrays[index], null));
        }
    }

    /**
     * Writes an actor's changed fields. From {@code at}, {@code rows} holds {@code count} present fields and then
     * {@code count} published fields, which this brings up to date. A run of these calls must be followed by
     * {@link #endUpdates} before anything else is written.
     */
    public void update(int slot, int[] rows, int at, int count) {
        for (int first = 0; first < count; first += FIELDS_PER_MASK) {
            int mask = 0;
            int bytes = 0;
            for (int field = first; field < Math.min(count, first + FIELDS_PER_MASK); field++) {
                // Without a branch: whether an actor has turned or jumped is not predictable.
                int value = rows[at + field];
                int difference = value ^ rows[at + count + field];
                int changed = (difference | -difference) >>> 31;
                rows[at + count + field] = value;
                fields.putInt(bytes, value, ByteOrder.LITTLE_ENDIAN);
                mask |= changed << (field - first);
                bytes += changed * Integer.BYTES;
            }
            if (mask != 0) {
                nextChange().slot(slot).firstField(first).mask(mask).putValues(fields, 0, bytes);
            }
        }
    }

    /** The step must {@link Step#fits fit}. A run of these calls must be followed by {@link #endSteps} before anything else is written. */
    public void step(int slot, int x, int y, int z, int yaw) {
        int most = StepsEncoder.EntriesEncoder.countMaxValue();
        if (stepCount == most) {
            endSteps();
        }
        if (stepEntries == null) {
            stepEntries = steps.wrapAndApplyHeader(buffer, length, header).entriesCount(most);
        }
        stepCount++;
        stepEntries.next().packed(Step.pack(slot, x, y, z, yaw));
    }

    public void endSteps() {
        if (stepEntries != null) {
            stepEntries.resetCountToIndex();
            commit(steps);
            stepEntries = null;
            stepCount = 0;
        }
    }

    public void endUpdates() {
        if (changes != null) {
            changes.resetCountToIndex();
            commit(updates);
            changes = null;
        }
    }

    public void blob(int slot, int index, byte[] value) {
        commit(blob.wrapAndApplyHeader(buffer, length, header)
                .slot(slot)
                .blobIndex(index)
                .putValue(value, 0, value.length));
    }

    public void array(int slot, int index, byte[] patch) {
        commit(array.wrapAndApplyHeader(buffer, length, header)
                .slot(slot)
                .arrayIndex(index)
                .putPatch(patch, 0, patch.length));
    }

    public void focus(int sessionId, FocusValue value) {
        byte[] encoded = (value.hasViewpoint() || !value.pins().isEmpty()) ? value.encode() : DEFAULT_FOCUS;
        commit(focus.wrapAndApplyHeader(buffer, length, header)
                .sessionId(sessionId)
                .putValue(encoded, 0, encoded.length));
    }

    public void hidden(int slot, boolean isHidden) {
        commit(hidden.wrapAndApplyHeader(buffer, length, header).slot(slot).hidden((short) (isHidden ? 1 : 0)));
    }

    public void call(Call made) {
        Call.Sphere sphere = made.sphere();
        if (sphere != null && made.audience() == Audience.RADIUS) {
            commit(radiusCall
                    .wrapAndApplyHeader(buffer, length, header)
                    .order(made.order())
                    .reliable((short) (made.isReliable() ? 1 : 0))
                    .caller(made.caller())
                    .x(sphere.x())
                    .y(sphere.y())
                    .z(sphere.z())
                    .radius(sphere.radius())
                    .putPayload(made.payload(), 0, made.payload().length));
            return;
        }
        writeCall(made.audience(), made.target(), made.order(), made.isReliable(), made.caller(), made.payload());
    }

    /** Writes the server's message for one client, without making a {@link Call} for it. */
    public void sessionCall(int sessionId, int order, boolean isReliable, byte[] payload) {
        writeCall(Audience.SESSION, sessionId, order, isReliable, Caller.SERVER, payload);
    }

    private void writeCall(
            Audience audience, int target, int order, boolean isReliable, Caller caller, byte[] payload) {
        commit(call.wrapAndApplyHeader(buffer, length, header)
                .audience(audience)
                .target(target)
                .order(order)
                .reliable((short) (isReliable ? 1 : 0))
                .caller(caller)
                .putPayload(payload, 0, payload.length));
    }

    public void replay(Replay missed) {
        byte[] value = missed.encode();
        commit(replay.wrapAndApplyHeader(buffer, length, header).putValue(value, 0, value.length));
    }

    public void boosted(int[] slots) {
        commit(boosted.wrapAndApplyHeader(buffer, length, header).putSlots(fields, 0, copyToFields(slots)));
    }

    public void addressed(int slot, int property, int group) {
        commit(addressed
                .wrapAndApplyHeader(buffer, length, header)
                .slot(slot)
                .property(property)
                .groupId(group));
    }

    public void member(int order, int sessionId, int group, boolean isMember) {
        commit(member.wrapAndApplyHeader(buffer, length, header)
                .order(order)
                .sessionId(sessionId)
                .groupId(group)
                .isMember((short) (isMember ? 1 : 0)));
    }

    public void owner(int slot, int connectionId) {
        commit(owner.wrapAndApplyHeader(buffer, length, header).slot(slot).owner(connectionId));
    }

    public void destroy(int slot) {
        commit(destroy.wrapAndApplyHeader(buffer, length, header).slot(slot));
    }

    public void admitted(int sessionId, int connectionId) {
        commit(admitted.wrapAndApplyHeader(buffer, length, header)
                .sessionId(sessionId)
                .connectionId(connectionId));
    }

    public void payloadPart(int key, int size, int offset, byte[] bytes, int count) {
        commit(part.wrapAndApplyHeader(buffer, length, header)
                .key(key)
                .payloadSize(size)
                .partOffset(offset)
                .putPart(bytes, 0, count));
    }

    public void tokenKey(long keyId) {
        commit(tokenKey.wrapAndApplyHeader(buffer, length, header).keyId(keyId));
    }

    public void explain(int question, int sessionId, int slot) {
        commit(explain.wrapAndApplyHeader(buffer, length, header)
                .question(question)
                .sessionId(sessionId)
                .slot(slot));
    }

    public void dropPayload(int key) {
        commit(drop.wrapAndApplyHeader(buffer, length, header).key(key));
    }

    /** Has the gateway start sending a cached payload to a client. A key of 0 stops the transfer instead. */
    public void pump(int sessionId, int tag, int key, int offset, int chunkBytes) {
        commit(pump.wrapAndApplyHeader(buffer, length, header)
                .sessionId(sessionId)
                .tag(tag)
                .key(key)
                .firstByte(offset)
                .chunkBytes(chunkBytes));
    }

    public void ended(int sessionId, DisconnectReason reason, String detail) {
        commit(ended.wrapAndApplyHeader(buffer, length, header)
                .sessionId(sessionId)
                .reason((short) Reasons.code(reason))
                .detail(detail));
    }

    /** Returns the number of bytes copied. */
    private int copyToFields(int[] values) {
        for (int i = 0; i < values.length; i++) {
            fields.putInt(i * Integer.BYTES, values[i], ByteOrder.LITTLE_ENDIAN);
        }
        return values.length * Integer.BYTES;
    }

    private UpdatesEncoder.ChangesEncoder nextChange() {
        int most = UpdatesEncoder.ChangesEncoder.countMaxValue();
        if (changeCount == most) {
            endUpdates();
        }
        if (changes == null) {
            changes = updates.wrapAndApplyHeader(buffer, length, header).changesCount(most);
            changeCount = 0;
        }
        changeCount++;
        return changes.next();
    }
}
