package io.throng.client.internal.link;

import io.throng.base.internal.counters.Counters;
import io.throng.base.internal.memory.Hot;
import io.throng.client.Disconnect;
import io.throng.model.CallRefusal;
import io.throng.model.internal.counters.GameCounter;
import io.throng.model.internal.focus.FocusValue;
import io.throng.model.internal.hosting.AnswerSink;
import io.throng.model.internal.messages.Mailbox;
import io.throng.model.internal.messages.Messages;
import io.throng.protocol.internal.events.Events;
import io.throng.protocol.internal.packet.PacketWriter;
import io.throng.protocol.internal.packet.Packets;
import io.throng.protocol.internal.packet.ReliableSender;
import io.throng.protocol.internal.state.StateBunches;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.function.BooleanSupplier;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Queues everything but writes that a client sends to the engine: calls, drive input, its focus and transfer control. */
public final class Outbox {
    private static final int MAX_UNRELIABLE_BYTES = 8 * Packets.MAX_BYTES;

    /** A call that the engine may yet refuse. A refusal always arrives before the acknowledgement that covers the call. */
    private record Unanswered(int number, PendingCall call) {}

    /** A call that has been queued, and whose outcome is not yet known. */
    public interface PendingCall extends AnswerSink {
        /** The call as the server's present types have it. */
        Messages.Call encodeAgain();
    }

    @Hot
    final Mailbox mailbox = new Mailbox();

    private final IntSupplier newestTick;
    private final Counters counters;
    private final List<byte[]> unreliable = new ArrayList<>();
    private final Queue<byte[]> controls = new ArrayDeque<>();
    private final Queue<Unanswered> unanswered = new ArrayDeque<>(0);
    /** The calls that await an answer, by number. An answer or a refusal may come long after the acknowledgement. */
    private final Map<Integer, PendingCall> awaited = new LinkedHashMap<>(0);

    private int unreliableBytes;
    private @Nullable Supplier<FocusValue> focus;
    private int lastFocusNumber;
    private boolean hasControls;
    private byte @Nullable [] refusedTravel;

    Outbox(IntSupplier newestTick, Counters counters) {
        this.newestTick = newestTick;
        this.counters = counters;
    }

    /** Queues an RPC, or returns false if too many are unacknowledged. */
    public boolean call(long actorId, int rpc, byte[] argument, double viewTime) {
        return mailbox.add(
                Messages.CALL, Messages.callViewing(actorId, rpc, argument, viewTime, newestTick.getAsInt()));
    }

    /** Sets what is told if the engine refuses the call that has just been queued. */
    public void watchLastCall(PendingCall call) {
        unanswered.add(new Unanswered(mailbox.lastAdded(), call));
    }

    /** Sets what takes the outcome of the call that has just been queued, which has an answer. */
    public void awaitAnswer(PendingCall sink) {
        awaited.put(mailbox.lastAdded(), sink);
    }

    /** The server's types have changed. Encodes the unacknowledged calls again under the same numbers, and drops the unreliable ones. */
    public void onNewTypes() {
        unreliable.clear();
        unreliableBytes = 0;
        Map<Integer, PendingCall> pending = new HashMap<>(awaited);
        unanswered.forEach(each -> pending.put(each.number, each.call));
        List<byte[]> messages = mailbox.outbox();
        for (int i = 0; i < messages.size(); i++) {
            PendingCall call = pending.get(mailbox.lastAdded() - messages.size() + 1 + i);
            if (call != null) {
                messages.set(i, Messages.withCall(messages.get(i), call.encodeAgain()));
            }
        }
        mailbox.restore(mailbox.lastHandled(), mailbox.lastAdded(), messages);
    }

    public boolean isUnderHalf() {
        return mailbox.outboxMessages() < Mailbox.MAX_MESSAGES / 2 && mailbox.outboxBytes() < Mailbox.MAX_BYTES / 2;
    }

    public void callUnreliably(long actorId, int rpc, byte[] argument, double viewTime) {
        sendUnreliably(
                Messages.UNNUMBERED_CALL,
                Messages.callViewing(actorId, rpc, argument, viewTime, newestTick.getAsInt()));
    }

    /** Queues a message of a kind that has no number. */
    public void sendUnreliably(int kind, byte[] body) {
        if (unreliableBytes >= MAX_UNRELIABLE_BYTES) {
            counters.add(GameCounter.UNRELIABLE_CALLS_DROPPED);
            return;
        }
        unreliable.add(Messages.unnumbered(kind, body));
        unreliableBytes += 1 + body.length;
    }

    /** Only one focus is in flight at a time, so a camera that moves on every frame sends one focus each round trip. */
    public void sendFocus(Supplier<FocusValue> latest) {
        focus = latest;
    }

    /** Queues a transfer's control message. It waits in its own queue while the mailbox is full. */
    void control(byte[] body) {
        controls.add(body);
        hasControls = true;
    }

    /** See {@link Mailbox#deliveryOfAll}. */
    public BooleanSupplier deliveryOfAll() {
        return mailbox.deliveryOfAll();
    }

    void onAck(int number) {
        mailbox.onAck(number);
        forgetUpTo(number);
    }

    /** An answer that nothing awaits is dropped. That happens when only the server's version of the game gives the call one. */
    void onAnswer(int number, byte[] answer) {
        AnswerSink sink = awaited.remove(number);
        if (sink != null) {
            sink.onAnswer(answer);
        }
    }

    void onRefused(int number, CallRefusal reason) {
        AnswerSink sink = awaited.remove(number);
        if (sink != null) {
            sink.onRefused(reason);
            return;
        }
        forgetUpTo(number - 1);
        if (!unanswered.isEmpty() && unanswered.element().number == number) {
            unanswered.remove().call.onRefused(reason);
        }
    }

    /** Refuses every unanswered call as disconnected. Call it when the connection has ended. */
    public void refuseUnanswered() {
        // A callback may make another call, so the queue is emptied first.
        List<Unanswered> calls = List.copyOf(unanswered);
        unanswered.clear();
        calls.forEach(each -> each.call.onRefused(CallRefusal.DISCONNECTED));
    }

    /** Fails every call that awaits an answer. Call it when the connection has ended, even by this client's choice. */
    public void refuseAwaited() {
        // A callback may ask again.
        List<AnswerSink> sinks = List.copyOf(awaited.values());
        awaited.clear();
        sinks.forEach(sink -> sink.onRefused(CallRefusal.DISCONNECTED));
    }

    /** Tells the engine that the world to which it sent this client has not let the client in. */
    public void reportRefusedTravel(Disconnect refusal) {
        refusedTravel = Messages.travelRefused(refusal.reason(), refusal.detail());
    }

    void flush(PacketWriter out, ReliableSender stream) {
        if (unreliableBytes > 0) {
            unreliable.forEach(
                    call -> out.writeUnreliable(StateBunches.WRITE, call, call.length, PacketWriter.NO_RECEIPT));
            unreliable.clear();
            unreliableBytes = 0;
        }
        if (focus != null
                && mailbox.isAcknowledged(lastFocusNumber)
                && mailbox.add(Messages.FOCUS, focus.get().encode())) {
            focus = null;
            lastFocusNumber = mailbox.lastAdded();
        }
        while (hasControls && mailbox.add(Messages.TRANSFER, controls.element())) {
            controls.remove();
            hasControls = !controls.isEmpty();
        }
        if (refusedTravel != null && mailbox.add(Messages.TRAVEL_REFUSED, refusedTravel)) {
            refusedTravel = null;
        }
        writeNumbered(stream);
    }

    /** Puts the numbered messages that are waiting on the stream. */
    public void writeNumbered(ReliableSender stream) {
        for (byte[] message = mailbox.poll(); message != null; message = mailbox.poll()) {
            stream.addKind(Events.MESSAGE, message, 0, message.length);
        }
    }

    private void forgetUpTo(int number) {
        while (!unanswered.isEmpty() && number - unanswered.element().number >= 0) {
            unanswered.remove();
        }
    }
}
