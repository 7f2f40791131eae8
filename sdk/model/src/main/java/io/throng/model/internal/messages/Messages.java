package io.throng.model.internal.messages;

import io.throng.base.internal.bits.BitReader;
import io.throng.base.internal.bits.BitWriter;
import io.throng.model.CallRefusal;
import io.throng.model.Connection;
import io.throng.model.DisconnectReason;
import io.throng.model.internal.focus.FocusValue;
import io.throng.model.internal.transfer.TransferEnd;
import io.throng.model.internal.types.ActorValues;
import io.throng.model.internal.values.ActorId;
import io.throng.model.internal.values.Codecs;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * The formats of the messages between a client and the engine. Each starts with one of the kinds below, in a byte. A "numbered"
 * message goes through a {@link Mailbox}. Each kind's comment gives its delivery and then its contents.
 */
public final class Messages {
    /** Unreliable, to the engine: actor, write number, corrections seen, values, and a {@link MoveTime} if they hold a movement. */
    public static final int WRITE = 0;
    /** Reliable: the number of the last numbered message handled. */
    public static final int ACK = 1;
    /** Numbered: number, and a {@link #call}. From a client, a {@link #callViewing}. */
    public static final int CALL = 2;
    /** Numbered, to a client: number, actor, the actor's count of corrections, values. */
    public static final int CORRECTION = 3;

    /** A call without a number: an unreliable call in either direction, or a multicast from a playback. */
    public static final int UNNUMBERED_CALL = 4;

    /** Numbered, to the engine: number, a {@link FocusValue}. */
    public static final int FOCUS = 5;

    /** Numbered, to a client: number, {@link ActorUpdates} of private actors. */
    public static final int PRIVATE = 6;

    /** Numbered: number, and what {@link TransferEnd#onControl} reads. */
    public static final int TRANSFER = 7;

    /** On the bulk stream: the receiver's tag, an offset, and bytes of the payload. */
    public static final int CHUNK = 8;

    /**
     * To a client, ahead of calls on an actor that it may never have held, and that is now destroyed or hidden from it: the number of the
     * last of those calls, the serial of the last of those that is a multicast, and the actor's {@link ActorUpdates}.
     */
    public static final int DEPARTED = 9;

    /** Unreliable, to the engine: actor, the tick at which the newest input was given, the number of the newest input, and the latest inputs. */
    public static final int DRIVE_INPUT = 10;

    /** Unreliable, to the driver: actor, tick, the number of the last input applied, and the state after it. */
    public static final int DRIVE_STATE = 11;

    /** Numbered, to a client: number, the number of its call that was refused, and a {@link CallRefusal} in a byte. */
    public static final int REFUSED = 12;

    /** Reliable, to a client: a serial and a {@link #call}. It is a multicast, which the engine sends again after a break. */
    public static final int LOGGED_MULTICAST = 13;

    /** Reliable, to the engine: the serial of the last {@link #LOGGED_MULTICAST} that the client has run. */
    public static final int MULTICAST_ACK = 14;

    /** Numbered, to a driver: number, actor, and the tick on which its new period of ownership began. */
    public static final int DRIVE_PERIOD = 15;

    /** Unreliable, to a client that asks for it: the stamp of the last move that would reach the engine in time for some tick. */
    public static final int MOVE_DEADLINE = 16;

    /** Numbered, to a client: number, the number of its call, and the answer. */
    public static final int ANSWER = 17;

    /** Numbered, to a client: number, and the token of the world to go to, as a string. */
    public static final int TRAVEL = 18;

    /** Numbered, to the engine: number, and why the other world refused the client: a {@link Reasons reason} in a byte, and a string. */
    public static final int TRAVEL_REFUSED = 19;

    /** Kinds from this one up are for later releases. A receiver skips them, and acknowledges those that are numbered. */
    public static final int FIRST_SKIPPED = 128;

    /** Numbered. To the engine, with only its number, it asks for a {@link Status}. To the client it is the answer. */
    public static final int STATUS = 129;

    /** The skipped kinds from this one up have no number. */
    public static final int FIRST_SKIPPED_UNNUMBERED = 192;

    /**
     * Reliable, from a playback to its spectators: a byte that is 1 while it is paused, the recorded tick, and as doubles the speed, the
     * seconds from the start and the duration. A client that has no use for it skips it.
     */
    public static final int PLAYBACK = 193;

    /** Reliable, from a gateway to a client that may have missed reliable multicasts: a {@link MulticastGap} in a byte. */
    public static final int MULTICAST_GAP = 194;

    /** An unreliable call fits in one packet, since the loss of any piece would lose it. */
    public static final int MAX_UNRELIABLE_ARGUMENT_BYTES = 1000;

    private static final ThreadLocal<BitWriter> SCRATCH = ThreadLocal.withInitial(BitWriter::new);

    private Messages() {}

    public static void writeWrite(
            BitWriter out, long actorId, int number, int corrections, ActorValues values, IntPredicate chosen) {
        out.writeInt(WRITE, 8);
        ActorId.write(out, actorId);
        out.writeVarint(number);
        out.writeVarint(corrections);
        values.write(out, chosen);
    }

    /** A whole message of a kind that has no number. */
    public static byte[] unnumbered(int kind, byte[] body) {
        BitWriter out = scratch();
        out.writeInt(kind, 8);
        out.writeBytes(body, 0, body.length);
        return out.toBytes();
    }

    /** The part of a call after its kind and any number. Only the engine names a caller. */
    public static byte[] call(long actorId, int rpc, byte[] argument, @Nullable Connection caller) {
        return writeCall(scratch(), actorId, rpc, argument, caller);
    }

    /**
     * A client's call. It starts with the time that the client was viewing, as the low 32 bits of the milliseconds, and the newest tick
     * that the client had heard of.
     */
    public static byte[] callViewing(long actorId, int rpc, byte[] argument, double viewTime, int newestTick) {
        BitWriter out = scratch();
        writeViewTime(out, viewTime);
        out.writeInt(newestTick, 32);
        return writeCall(out, actorId, rpc, argument, null);
    }

    /** A client's whole {@link #CALL} message, with its number and times, but with another call in it. */
    public static byte[] withCall(byte[] message, Call call) {
        var in = new BitReader().wrap(message);
        var out = new BitWriter();
        out.writeInt(in.readInt(8), 8);
        out.writeVarint(in.readVarint());
        out.writeLong(in.readLong());
        return writeCall(out, call.actorId(), call.rpc(), call.argument(), null);
    }

    static void writeViewTime(BitWriter out, double viewTime) {
        out.writeInt((int) Math.round(viewTime * 1000), 32);
    }

    /** The part of a {@link #MOVE_DEADLINE} message after its kind. */
    public static byte[] moveDeadline(int stamp) {
        BitWriter out = scratch();
        out.writeInt(stamp, MoveTime.STAMP_BITS);
        return out.toBytes();
    }

    /** Reads a view time. Only its low 32 bits are sent, so this returns the matching time nearest to {@code now}. */
    public static double readViewTime(BitReader in, double now) {
        long nowMs = Math.round(now * 1000);
        return (nowMs + (in.readInt(32) - (int) nowMs)) / 1000.0;
    }

    /** An empty writer for one of the frequent messages, which then cost only their own array. The next call on this thread reuses it. */
    private static BitWriter scratch() {
        return SCRATCH.get().clear();
    }

    private static byte[] writeCall(
            BitWriter out, long actorId, int rpc, byte[] argument, @Nullable Connection caller) {
        ActorId.write(out, actorId);
        out.writeVarint(rpc);
        out.writeVarint(caller == null ? 0 : caller.id());
        if (caller != null) {
            out.writeString(caller.playerId());
        }
        out.writeBytes(argument, 0, argument.length);
        return out.toBytes();
    }

    /** A whole {@link #DEPARTED} message. */
    public static byte[] departed(int lastCall, int lastMulticast, byte[] update) {
        var out = new BitWriter();
        out.writeInt(DEPARTED, 8);
        out.writeVarint(lastCall);
        out.writeVarint(lastMulticast);
        out.writeBytes(update, 0, update.length);
        return out.toBytes();
    }

    /** A whole message of a kind that starts with a number, such as its own or the serial of a logged multicast. */
    public static byte[] withSerial(int kind, int serial, byte[] rest) {
        BitWriter out = scratch();
        out.writeInt(kind, 8);
        out.writeVarint(serial);
        out.writeBytes(rest, 0, rest.length);
        return out.toBytes();
    }

    /** A whole {@link #LOGGED_MULTICAST} on no actor. It only moves a client on to this serial. */
    public static byte[] multicastMark(int serial) {
        return withSerial(LOGGED_MULTICAST, serial, call(0, 0, new byte[0], null));
    }

    /** The part of a refusal after its number. */
    @SuppressWarnings("EnumOrdinal")
    public static byte[] refusal(int call, CallRefusal reason) {
        var out = new BitWriter();
        out.writeVarint(call);
        out.writeInt(reason.ordinal(), 8);
        return out.toBytes();
    }

    /** A reason from a later release reads as a veto. */
    @SuppressWarnings("EnumOrdinal")
    public static CallRefusal readRefusal(BitReader in) {
        int code = in.readInt(8);
        return code <= CallRefusal.NO_ANSWER.ordinal() && code != CallRefusal.DISCONNECTED.ordinal()
                ? CallRefusal.values()[code]
                : CallRefusal.VETOED;
    }

    /** The part of an {@link #ANSWER} after its number. */
    public static byte[] answer(int call, byte[] answer) {
        var out = new BitWriter();
        out.writeVarint(call);
        out.writeBytes(answer, 0, answer.length);
        return out.toBytes();
    }

    /** The part of a {@link #TRAVEL} after its number. */
    public static byte[] travel(String token) {
        var out = new BitWriter();
        out.writeString(token);
        return out.toBytes();
    }

    /** The part of a {@link #TRAVEL_REFUSED} after its number. */
    public static byte[] travelRefused(DisconnectReason reason, String detail) {
        var out = new BitWriter();
        out.writeInt(Reasons.code(reason), 8);
        out.writeString(detail);
        return out.toBytes();
    }

    /** The part of a {@link #DRIVE_PERIOD} message after its number. */
    public static byte[] drivePeriod(long actorId, int sinceTick) {
        var out = new BitWriter();
        ActorId.write(out, actorId);
        out.writeVarint(sinceTick);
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
            long actorId = ActorId.read(in);
            int rpc = in.readVarint();
            Caller caller = readCaller(in);
            return new Call(actorId, rpc, readArgument(in), caller);
        }

        /** The argument is the rest of the message. */
        private static byte[] readArgument(BitReader in) {
            return in.readBytes(BitReader.below(
                    in.remainingBits() / Byte.SIZE, Codecs.MAX_ARGUMENT_BYTES + 1, "an argument's size"));
        }

        private static @Nullable Caller readCaller(BitReader in) {
            int id = in.readVarint();
            return id == 0 ? null : new Caller(id, in.readString());
        }
    }
}
