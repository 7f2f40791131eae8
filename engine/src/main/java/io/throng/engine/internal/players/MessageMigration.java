package io.throng.engine.internal.players;

import static java.util.Objects.requireNonNull;

import io.throng.base.internal.bits.BitReader;
import io.throng.base.internal.bits.BitWriter;
import io.throng.base.internal.bits.MalformedException;
import io.throng.engine.internal.journal.Upgrade;
import io.throng.model.CallRefusal;
import io.throng.model.internal.hosting.ActorClass;
import io.throng.model.internal.hosting.ActorHandle;
import io.throng.model.internal.messages.ActorUpdates;
import io.throng.model.internal.messages.Messages;
import io.throng.model.internal.patches.TypeMigration;
import io.throng.model.internal.types.ActorType;
import io.throng.model.internal.types.ActorValues;
import io.throng.model.internal.types.RpcDescription;
import io.throng.model.internal.values.ActorId;
import io.throng.model.internal.values.Codecs;
import io.throng.model.internal.values.Shape;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Rewrites the messages that are on their way to clients for a new build of the game, whose types a client has by the time that it gets
 * them again. As under the rules for patches, a call that the new build lacks or cannot hold is skipped.
 */
final class MessageMigration {
    private final Upgrade upgrade;
    private final Map<Integer, ActorValues> initialValues = new HashMap<>();

    MessageMigration(Upgrade upgrade) {
        this.upgrade = upgrade;
    }

    static boolean isSkipped(byte[] message) {
        return Byte.toUnsignedInt(message[0]) == Messages.FIRST_SKIPPED;
    }

    /** Converts a whole numbered message or logged multicast. See {@link CallsInFlight.Sent} for {@code type} and {@code rpc}. */
    byte[] convert(byte[] message, int type, int rpc) {
        if (!upgrade.changesClients) {
            return message;
        }
        var in = new BitReader().wrap(message);
        int kind = in.readInt(8);
        int number = in.readVarint();
        byte[] body = in.readBytes(in.remainingBits() / Byte.SIZE);
        try {
            return Messages.withSerial(
                    kind,
                    number,
                    switch (kind) {
                        case Messages.CALL, Messages.LOGGED_MULTICAST ->
                            convertCall(Messages.Call.read(in.wrap(body)), type);
                        case Messages.ANSWER -> convertAnswer(in.wrap(body), type, rpc);
                        case Messages.CORRECTION -> convertCorrection(in.wrap(body), type);
                        case Messages.PRIVATE -> convertUpdates(body);
                        default -> body;
                    });
        } catch (MalformedException e) {
            // The number stays in use, so that the messages after it are still in order.
            return kind == Messages.ANSWER
                    ? Messages.withSerial(
                            Messages.REFUSED,
                            number,
                            Messages.refusal(in.wrap(body).readVarint(), CallRefusal.NO_ANSWER))
                    : Messages.withSerial(Messages.FIRST_SKIPPED, number, new byte[0]);
        }
    }

    /** Converts what {@link ActorUpdates} wrote. */
    byte[] convertUpdates(byte[] updates) {
        if (!upgrade.changesClients) {
            return updates;
        }
        var in = new BitReader().wrap(updates);
        var out = new BitWriter();
        while (in.readBit()) {
            var entry = new BitWriter();
            entry.writeBit(true);
            ActorId.write(entry, ActorId.read(in));
            boolean isHeld = in.readBit();
            entry.writeBit(isHeld);
            if (!isHeld || convertUpdate(in, entry)) {
                out.writeBits(entry.array(), 0, entry.bitLength());
            }
        }
        out.writeBit(false);
        return out.toBytes();
    }

    /** Returns false if the new build lacks the actor's type. */
    private boolean convertUpdate(BitReader in, BitWriter out) {
        out.writeInt(in.readInt(2), 2);
        int type = in.readGolomb(0);
        Upgrade.Match match = upgrade.of(type);
        if (match == null) {
            ActorType gone = upgrade.old.types().get(type).shared();
            new TypeMigration(gone, gone).convertPatch(in, new ActorValues(gone), out);
            return false;
        }
        out.writeGolomb(match.next().id(), 0);
        match.shared()
                .convertPatch(in, initialValues.computeIfAbsent(type, unused -> initialValuesOf(match.next())), out);
        return true;
    }

    private byte[] convertCall(Messages.Call call, int type) {
        Shape from = oldRpc(type, call.rpc()).argument();
        Shape to = newRpc(type, call.rpc()).argument();
        return Messages.call(
                call.actorId(),
                upgrade.rpcIndex(type, call.rpc()),
                convertArgument(from, to, call.argument()),
                call.caller());
    }

    private byte[] convertAnswer(BitReader in, int type, int rpc) {
        Shape to = newRpc(type, rpc).answer();
        if (to == null) {
            throw new MalformedException("the call no longer has an answer");
        }
        return Messages.answer(
                in.readVarint(),
                convertArgument(
                        requireNonNull(oldRpc(type, rpc).answer()), to, in.readBytes(in.remainingBits() / Byte.SIZE)));
    }

    private byte[] convertCorrection(BitReader in, int type) {
        var out = new BitWriter();
        ActorId.write(out, ActorId.read(in));
        out.writeVarint(in.readVarint());
        match(type).shared().convertValues(in, out);
        return out.toBytes();
    }

    private static byte[] convertArgument(Shape from, Shape to, byte[] value) {
        byte[] converted = TypeMigration.convert(from, to, value);
        BitReader.below(converted.length, Codecs.MAX_ARGUMENT_BYTES + 1, "an argument's size");
        return converted;
    }

    private RpcDescription oldRpc(int type, int rpc) {
        return match(type).old().shared().rpcs().get(rpc);
    }

    private RpcDescription newRpc(int type, int rpc) {
        List<RpcDescription> rpcs = match(type).next().type().rpcs();
        return rpcs.get(BitReader.below(upgrade.rpcIndex(type, rpc), rpcs.size(), "an RPC"));
    }

    private Upgrade.Match match(int type) {
        Upgrade.Match match = upgrade.of(type);
        if (match == null) {
            throw new MalformedException("the new build lacks the type");
        }
        return match;
    }

    private static ActorValues initialValuesOf(ActorClass actorClass) {
        var values = new ActorValues(actorClass.type());
        ActorHandle handle = ActorHandle.of(actorClass.factory().get());
        for (int property = 0; property < values.type.properties().size(); property++) {
            handle.bind(property, values, property);
            handle.initialise(property);
        }
        return values;
    }
}
