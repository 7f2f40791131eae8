package io.throng.model.internal.messages;

import io.throng.model.Connection;
import io.throng.model.internal.bits.BitReader;
import io.throng.model.internal.bits.BitWriter;
import io.throng.model.internal.types.ActorId;
import io.throng.model.internal.types.ActorValues;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** The format of the messages. Each starts with one of the kinds below, in a byte. */
public final class Messages {
    /** Unreliable, to the engine: actor, write number, corrections seen, values. */
    public static final int WRITE = 0;
    /** Reliable: the number of the last numbered message handled. */
    public static final int ACK = 1;
    /** Numbered: number, actor, RPC, argument. */
    public static final int CALL = 2;
    /** Numbered, to a client: number, actor, the actor's count of corrections, values. */
    public static final int CORRECTION = 3;

    /** Unreliable, to the engine: a call without a number. */
    public static final int UNRELIABLE_CALL = 4;

    /** Numbered, to the engine: number, a {@link FocusValue}. */
    public static final int FOCUS = 5;

    /** Numbered, to a client: number, {@link PrivateUpdates}. */
    public static final int PRIVATE = 6;

    /** Numbered: number, and what {@link TransferEnd#onControl} reads. */
    public static final int TRANSFER = 7;

    /** On the bulk stream: the receiver's tag, an offset, and bytes of the payload. */
    public static final int CHUNK = 8;

    /** To a client that has changed gateways: an actor that has gone, for the sake of the calls on it that follow. */
    public static final int DEPARTED = 9;

    /** Kinds from this one up are for later releases. A receiver skips them, and acknowledges those that are numbered. */
    public static final int FIRST_SKIPPED = 128;

    /** The skipped kinds from this one up have no number. */
    public static final int FIRST_SKIPPED_UNNUMBERED = 192;

    /** An unreliable call fits in one packet, since the loss of any piece would lose it. */
    public static final int MAX_UNRELIABLE_ARGUMENT_BYTES = 1000;

    /** The most that an RPC's argument takes, which leaves room for headers in a bunch of 64 KiB. */
    public static final int MAX_ARGUMENT_BYTES = 65_000;

    private Messages() {}

    public static void writeWrite(
            BitWriter out, long actorId, int number, int corrections, ActorValues values, IntPredicate chosen) {
        out.writeInt(WRITE, 8);
        ActorId.write(out, actorId);
        out.writeVarint(number);
        out.writeVarint(corrections);
        values.write(out, chosen);
    }

    /** The part of a call after its number. A multicast is this alone. Only the engine names a caller. */
    public static byte[] call(long actorId, int rpc, byte[] argument, @Nullable Connection caller) {
        var out = new BitWriter();
        ActorId.write(out, actorId);
        out.writeVarint(rpc);
        out.writeBlob(argument);
        out.writeVarint(caller == null ? 0 : caller.id());
        if (caller != null) {
            out.writeString(caller.playerId());
        }
        return out.toBytes();
    }

    /** Whether a client made this {@link #call}. */
    public static boolean isRelayed(byte[] call) {
        return Call.read(new BitReader().wrap(call)).caller() != null;
    }

    /** A client's call, which ends with the time that it was viewing: the low 32 bits of the milliseconds. */
    @SuppressWarnings("ByteBufferBackingArray")
    public static byte[] callViewing(long actorId, int rpc, byte[] argument, double viewTime) {
        byte[] call = call(actorId, rpc, argument, null);
        return ByteBuffer.allocate(call.length + Integer.BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .put(call)
                .putInt((int) Math.round(viewTime * 1000))
                .array();
    }

    /** What follows a client's call, as the time nearest to {@code now} that it could be. Without one it is now. */
    public static double readViewTime(BitReader in, double now) {
        long nowMs = Math.round(now * 1000);
        return in.remainingBits() < Integer.SIZE ? now : (nowMs + (in.readInt(32) - (int) nowMs)) / 1000.0;
    }

    /** The whole message: the number of its last call, the actor, its type, its {@link Roles} and some values. */
    public static byte[] departed(
            int lastCall, long actorId, int type, int roles, ActorValues values, IntPredicate chosen) {
        var out = new BitWriter();
        out.writeInt(DEPARTED, 8);
        out.writeVarint(lastCall);
        ActorId.write(out, actorId);
        out.writeVarint(type);
        out.writeInt(roles, 8);
        values.write(out, chosen);
        return out.toBytes();
    }

    /** The part of a correction after its number. */
    public static byte[] correction(long actorId, int corrections, ActorValues values, IntPredicate chosen) {
        var out = new BitWriter();
        ActorId.write(out, actorId);
        out.writeVarint(corrections);
        values.write(out, chosen);
        return out.toBytes();
    }

    /** A call as read back. */
    @SuppressWarnings("ArrayRecordComponent")
    public record Call(
            long actorId,
            int rpc,
            byte[] argument,
            @Nullable Caller caller) {
        public static Call read(BitReader in) {
            return new Call(ActorId.read(in), in.readVarint(), readArgument(in), readCaller(in));
        }

        /** A larger one fits in the bunch that brings it, but not in one that relays it with its caller's name. */
        private static byte[] readArgument(BitReader in) {
            return in.readBytes(in.readVarint(MAX_ARGUMENT_BYTES + 1, "an argument's size"));
        }

        private static @Nullable Caller readCaller(BitReader in) {
            int id = in.readVarint();
            return id == 0 ? null : new Caller(id, in.readString());
        }
    }
}
