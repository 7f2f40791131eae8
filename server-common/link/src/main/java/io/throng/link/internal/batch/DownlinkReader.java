package io.throng.link.internal.batch;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.throng.base.internal.bits.BitReader;
import io.throng.link.internal.sbe.AddressedDecoder;
import io.throng.link.internal.sbe.AdmittedDecoder;
import io.throng.link.internal.sbe.ArrayPatchDecoder;
import io.throng.link.internal.sbe.Audience;
import io.throng.link.internal.sbe.BlobDecoder;
import io.throng.link.internal.sbe.BoostedDecoder;
import io.throng.link.internal.sbe.CallDecoder;
import io.throng.link.internal.sbe.DestroyDecoder;
import io.throng.link.internal.sbe.DropPayloadDecoder;
import io.throng.link.internal.sbe.EndedDecoder;
import io.throng.link.internal.sbe.ExplainDecoder;
import io.throng.link.internal.sbe.HiddenDecoder;
import io.throng.link.internal.sbe.MemberDecoder;
import io.throng.link.internal.sbe.MessageHeaderDecoder;
import io.throng.link.internal.sbe.OwnerDecoder;
import io.throng.link.internal.sbe.PayloadPartDecoder;
import io.throng.link.internal.sbe.RadiusCallDecoder;
import io.throng.link.internal.sbe.ReplayDecoder;
import io.throng.link.internal.sbe.SessionFocusDecoder;
import io.throng.link.internal.sbe.SpawnDecoder;
import io.throng.link.internal.sbe.StartPumpDecoder;
import io.throng.link.internal.sbe.StepsDecoder;
import io.throng.link.internal.sbe.TickDecoder;
import io.throng.link.internal.sbe.TokenKeyIdDecoder;
import io.throng.link.internal.sbe.UpdatesDecoder;
import io.throng.link.internal.sbe.WorldDecoder;
import io.throng.model.DisconnectReason;
import io.throng.model.Focus;
import io.throng.model.internal.focus.FocusValue;
import io.throng.model.internal.messages.Reasons;
import io.throng.model.internal.types.ActorType;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.agrona.concurrent.UnsafeBuffer;

/** Reads what {@link DownlinkWriter} wrote. A gateway trusts its engine, so a broken batch is a broken invariant. */
public final class DownlinkReader {
    /** Takes the messages that every gateway gets. Arrays of fields are reused once a call returns. */
    public interface WorldListener {
        default void onWorld(long worldId, String name, byte[] description) {}

        default void onTick(int tick) {}

        default void onSpawn(int slot, int generation, int type, int authority, int[] fields) {}

        /** {@code values} holds one field for each bit of {@code mask}. */
        default void onUpdate(int slot, int firstField, int mask, int[] values) {}

        /** The actor has moved by this much along each axis, and has this yaw. See {@link Step}. */
        default void onStep(int slot, int byX, int byY, int byZ, int yaw) {}

        default void onBlob(int slot, int index, byte[] value) {}

        default void onArray(int slot, int index, byte[] patch) {}

        default void onMulticast(Call call) {}

        /** Also called after every spawn. The id is 0 if the actor has no owning connection. */
        default void onOwner(int slot, int connectionId) {}

        /** Also called straight after the spawn of every actor. */
        default void onHidden(int slot, boolean isHidden) {}

        default void onBoosted(int[] slots) {}

        default void onAddressed(int slot, int property, int group) {}

        default void onDestroy(int slot) {}
    }

    /** Takes the messages about this gateway's own clients, which come after the others. */
    public interface SessionListener {
        default void onAdmitted(int sessionId, int connectionId) {}

        default void onFocus(int sessionId, FocusValue focus) {}

        default void onCall(Call call) {}

        default void onReplay(Replay replay) {}

        default void onPayloadPart(int key, int size, int offset, byte[] part) {}

        default void onDropPayload(int key) {}

        default void onTokenKey(long keyId) {}

        default void onMember(int order, int sessionId, int group, boolean isMember) {}

        /** Starts sending a cached payload to a client. A key of 0 stops the transfer instead. */
        default void onPump(int sessionId, int tag, int key, int offset, int chunkBytes) {}

        default void onEnded(int sessionId, DisconnectReason reason, String detail) {}

        /** The engine wants the {@link Delivery} of an actor to a client. */
        default void onExplain(int question, int sessionId, int slot) {}
    }

    private final MessageHeaderDecoder header = new MessageHeaderDecoder();
    private final WorldDecoder world = new WorldDecoder();
    private final TickDecoder tick = new TickDecoder();
    private final SpawnDecoder spawn = new SpawnDecoder();
    private final UpdatesDecoder updates = new UpdatesDecoder();
    private final StepsDecoder steps = new StepsDecoder();
    private final BlobDecoder blob = new BlobDecoder();
    private final ArrayPatchDecoder array = new ArrayPatchDecoder();
    private final SessionFocusDecoder focus = new SessionFocusDecoder();
    private final CallDecoder call = new CallDecoder();
    private final RadiusCallDecoder radiusCall = new RadiusCallDecoder();
    private final ReplayDecoder replay = new ReplayDecoder();
    private final HiddenDecoder hidden = new HiddenDecoder();
    private final OwnerDecoder owner = new OwnerDecoder();
    private final DestroyDecoder destroy = new DestroyDecoder();
    private final AdmittedDecoder admitted = new AdmittedDecoder();
    private final PayloadPartDecoder part = new PayloadPartDecoder();
    private final DropPayloadDecoder drop = new DropPayloadDecoder();
    private final TokenKeyIdDecoder tokenKey = new TokenKeyIdDecoder();
    private final StartPumpDecoder pump = new StartPumpDecoder();
    private final EndedDecoder ended = new EndedDecoder();
    private final BoostedDecoder boosted = new BoostedDecoder();
    private final AddressedDecoder addressed = new AddressedDecoder();
    private final MemberDecoder member = new MemberDecoder();
    private final ExplainDecoder explain = new ExplainDecoder();
    private final UnsafeBuffer buffer = new UnsafeBuffer(0, 0);
    private final UnsafeBuffer view = new UnsafeBuffer(0, 0);
    private final int[] fields = new int[ActorType.MAX_FIELDS];

    public boolean isSnapshot(Batch batch) {
        return header.wrap(batch.buffer, 0).templateId() == WorldDecoder.TEMPLATE_ID;
    }

    public void read(Batch batch, WorldListener listener, SessionListener sessions) {
        buffer.wrap(batch.buffer, 0, batch.length);
        for (int at = 0; at < batch.length; ) {
            at = readMessage(at, listener, sessions);
        }
    }

    /** Returns where the message ends. */
    private int readMessage(int at, WorldListener listener, SessionListener sessions) {
        switch (header.wrap(buffer, at).templateId()) {
            case WorldDecoder.TEMPLATE_ID -> {
                world.wrapAndApplyHeader(buffer, at, header).wrapWorldDescription(view);
                byte[] description = viewedBytes();
                world.wrapWorldName(view);
                listener.onWorld(world.worldId(), new String(viewedBytes(), UTF_8), description);
                return world.limit();
            }
            case TickDecoder.TEMPLATE_ID -> {
                listener.onTick(tick.wrapAndApplyHeader(buffer, at, header).tick());
                return tick.limit();
            }
            case SpawnDecoder.TEMPLATE_ID -> {
                spawn.wrapAndApplyHeader(buffer, at, header).wrapValues(view);
                listener.onSpawn(
                        spawn.slot(), spawn.generation(), spawn.actorType(), spawn.authority(), viewedFields());
                listener.onOwner(spawn.slot(), spawn.owner());
                listener.onHidden(spawn.slot(), spawn.hidden() != 0);
                return spawn.limit();
            }
            case OwnerDecoder.TEMPLATE_ID -> {
                owner.wrapAndApplyHeader(buffer, at, header);
                listener.onOwner(owner.slot(), owner.owner());
                return owner.limit();
            }
            case UpdatesDecoder.TEMPLATE_ID -> {
                readUpdates(at, listener);
                return updates.limit();
            }
            case StepsDecoder.TEMPLATE_ID -> {
                readSteps(at, listener);
                return steps.limit();
            }
            case BlobDecoder.TEMPLATE_ID -> {
                blob.wrapAndApplyHeader(buffer, at, header).wrapValue(view);
                listener.onBlob(blob.slot(), blob.blobIndex(), viewedBytes());
                return blob.limit();
            }
            case ArrayPatchDecoder.TEMPLATE_ID -> {
                array.wrapAndApplyHeader(buffer, at, header).wrapPatch(view);
                listener.onArray(array.slot(), array.arrayIndex(), viewedBytes());
                return array.limit();
            }
            case SessionFocusDecoder.TEMPLATE_ID -> {
                focus.wrapAndApplyHeader(buffer, at, header).wrapValue(view);
                sessions.onFocus(
                        focus.sessionId(), FocusValue.read(new BitReader().wrap(viewedBytes()), 2 * Focus.MAX_PINS));
                return focus.limit();
            }
            case CallDecoder.TEMPLATE_ID -> {
                call.wrapAndApplyHeader(buffer, at, header).wrapPayload(view);
                var made = new Call(
                        call.audience(),
                        call.target(),
                        call.order(),
                        call.reliable() != 0,
                        call.caller(),
                        viewedBytes(),
                        null);
                if (made.audience() == Audience.SESSION) {
                    sessions.onCall(made);
                } else {
                    listener.onMulticast(made);
                }
                return call.limit();
            }
            case RadiusCallDecoder.TEMPLATE_ID -> {
                radiusCall.wrapAndApplyHeader(buffer, at, header).wrapPayload(view);
                listener.onMulticast(new Call(
                        Audience.RADIUS,
                        0,
                        radiusCall.order(),
                        radiusCall.reliable() != 0,
                        radiusCall.caller(),
                        viewedBytes(),
                        new Call.Sphere(radiusCall.x(), radiusCall.y(), radiusCall.z(), radiusCall.radius())));
                return radiusCall.limit();
            }
            case ReplayDecoder.TEMPLATE_ID -> {
                replay.wrapAndApplyHeader(buffer, at, header).wrapValue(view);
                sessions.onReplay(Replay.decode(viewedBytes()));
                return replay.limit();
            }
            case HiddenDecoder.TEMPLATE_ID -> {
                hidden.wrapAndApplyHeader(buffer, at, header);
                listener.onHidden(hidden.slot(), hidden.hidden() != 0);
                return hidden.limit();
            }
            case BoostedDecoder.TEMPLATE_ID -> {
                boosted.wrapAndApplyHeader(buffer, at, header).wrapSlots(view);
                listener.onBoosted(Arrays.copyOf(viewedFields(), view.capacity() / Integer.BYTES));
                return boosted.limit();
            }
            case AddressedDecoder.TEMPLATE_ID -> {
                addressed.wrapAndApplyHeader(buffer, at, header);
                listener.onAddressed(addressed.slot(), addressed.property(), addressed.groupId());
                return addressed.limit();
            }
            case MemberDecoder.TEMPLATE_ID -> {
                member.wrapAndApplyHeader(buffer, at, header);
                sessions.onMember(member.order(), member.sessionId(), member.groupId(), member.isMember() != 0);
                return member.limit();
            }
            case DestroyDecoder.TEMPLATE_ID -> {
                listener.onDestroy(
                        destroy.wrapAndApplyHeader(buffer, at, header).slot());
                return destroy.limit();
            }
            case AdmittedDecoder.TEMPLATE_ID -> {
                admitted.wrapAndApplyHeader(buffer, at, header);
                sessions.onAdmitted(admitted.sessionId(), admitted.connectionId());
                return admitted.limit();
            }
            case PayloadPartDecoder.TEMPLATE_ID -> {
                part.wrapAndApplyHeader(buffer, at, header).wrapPart(view);
                sessions.onPayloadPart(part.key(), part.payloadSize(), part.partOffset(), viewedBytes());
                return part.limit();
            }
            case DropPayloadDecoder.TEMPLATE_ID -> {
                sessions.onDropPayload(
                        drop.wrapAndApplyHeader(buffer, at, header).key());
                return drop.limit();
            }
            case TokenKeyIdDecoder.TEMPLATE_ID -> {
                sessions.onTokenKey(
                        tokenKey.wrapAndApplyHeader(buffer, at, header).keyId());
                return tokenKey.limit();
            }
            case StartPumpDecoder.TEMPLATE_ID -> {
                pump.wrapAndApplyHeader(buffer, at, header);
                sessions.onPump(pump.sessionId(), pump.tag(), pump.key(), pump.firstByte(), pump.chunkBytes());
                return pump.limit();
            }
            case EndedDecoder.TEMPLATE_ID -> {
                ended.wrapAndApplyHeader(buffer, at, header).wrapDetail(view);
                sessions.onEnded(ended.sessionId(), Reasons.of(ended.reason()), new String(viewedBytes(), UTF_8));
                return ended.limit();
            }
            case ExplainDecoder.TEMPLATE_ID -> {
                explain.wrapAndApplyHeader(buffer, at, header);
                sessions.onExplain(explain.question(), explain.sessionId(), explain.slot());
                return explain.limit();
            }
            default ->
                throw new IllegalStateException("the engine sent message " + header.templateId()
                        + ", which this gateway does not know; run the same release on both");
        }
    }

    private void readSteps(int at, WorldListener listener) {
        StepsDecoder.EntriesDecoder entries =
                steps.wrapAndApplyHeader(buffer, at, header).entries();
        while (entries.hasNext()) {
            long step = entries.next().packed();
            listener.onStep(
                    Step.slot(step), Step.along(step, 0), Step.along(step, 1), Step.along(step, 2), Step.yaw(step));
        }
    }

    private void readUpdates(int at, WorldListener listener) {
        UpdatesDecoder.ChangesDecoder changes =
                updates.wrapAndApplyHeader(buffer, at, header).changes();
        while (changes.hasNext()) {
            changes.next();
            int slot = changes.slot();
            int firstField = changes.firstField();
            int mask = changes.mask();
            changes.wrapValues(view);
            listener.onUpdate(slot, firstField, mask, viewedFields());
        }
    }

    private byte[] viewedBytes() {
        byte[] bytes = new byte[view.capacity()];
        view.getBytes(0, bytes);
        return bytes;
    }

    private int[] viewedFields() {
        for (int field = 0; field < view.capacity() / Integer.BYTES; field++) {
            fields[field] = view.getInt(field * Integer.BYTES, ByteOrder.LITTLE_ENDIAN);
        }
        return fields;
    }
}
