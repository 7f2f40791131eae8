package io.throng.engine.internal.players;

import io.throng.engine.internal.actors.ServerActor;
import io.throng.model.CallRefusal;
import io.throng.model.internal.counters.GameCounter;
import io.throng.model.internal.messages.Mailbox;
import io.throng.model.internal.messages.Messages;
import io.throng.model.internal.messages.Status;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One tick's messages for one client. They are numbered only as the tick ends, so that they arrive in the same order as
 * the rest of a tick's events: private actors' values, then calls, then the removal of private actors.
 */
public final class Outbound {
    private static final String PILED_UP = "the server's calls piled up faster than this client took them";

    @SuppressWarnings("ArrayRecordComponent")
    private record Queued(int order, int kind, @Nullable ServerActor subject, int type, int rpc, byte[] body) {
        Queued(int order, int kind, @Nullable ServerActor subject, byte[] body) {
            this(order, kind, subject, subject == null ? -1 : subject.actorClass.id(), -1, body);
        }
    }

    private static boolean isUnreliable(int kind) {
        return kind == Messages.UNNUMBERED_CALL || kind == Messages.DRIVE_STATE || kind == Messages.MOVE_DEADLINE;
    }

    final CallsInFlight inFlight = new CallsInFlight();

    private final ClientConnection connection;
    private final ConnectionTable connections;
    private final List<Queued> queued = new ArrayList<>();
    private final List<byte[]> controls = new ArrayList<>();

    /**
     * The shared actors that the client stopped owning while calls on them were on their way to it, as it last might see them. If such
     * an actor is hidden, no gateway will spawn it for the client, so the calls need this image to run on.
     */
    Map<ServerActor, byte[]> parted = Map.of();

    @Nullable
    PrivateFeed privates;

    private boolean needsParted;
    private int queuedBytes;
    private boolean isListed;
    private boolean hasOverflowed;

    Outbound(ClientConnection connection, ConnectionTable connections) {
        this.connection = connection;
        this.connections = connections;
    }

    /** Makes sure that {@link #flush} is called as the tick ends. */
    public void wake() {
        if (!isListed) {
            isListed = true;
            connections.flushLater(connection);
        }
    }

    public PrivateFeed privates() {
        wake();
        if (privates == null) {
            privates = new PrivateFeed(
                    connection, connections.description.settings().budgetKbps());
        }
        return privates;
    }

    /**
     * Queues a message about an actor. If there is no room, an unreliable message is dropped, and a reliable one ends
     * the connection.
     */
    public void add(int kind, ServerActor subject, byte[] body) {
        int order = connections.clock.nextOrder();
        boolean isUnreliable = isUnreliable(kind);
        int share = isUnreliable ? 2 : 1;
        if (queued.size() < Mailbox.MAX_MESSAGES / share && queuedBytes < Mailbox.MAX_BYTES / share) {
            queued.add(new Queued(order, kind, subject, body));
            queuedBytes += body.length;
            if (subject.isPrivate) {
                privates().need(subject);
            }
            wake();
        } else if (isUnreliable) {
            connections.counters.add(GameCounter.UNRELIABLE_CALLS_DROPPED);
        } else {
            connections.overflow(connection, PILED_UP);
        }
    }

    /** Queues the refusal of one of the client's calls. A client has no more calls in flight than an outbox holds. */
    public void refuse(int call, CallRefusal reason) {
        if (queued.size() < Mailbox.MAX_MESSAGES) {
            queued.add(
                    new Queued(connections.clock.nextOrder(), Messages.REFUSED, null, Messages.refusal(call, reason)));
            wake();
        } else {
            connections.overflow(connection, PILED_UP);
        }
    }

    /**
     * Queues the answer to one of the client's calls. Returns false if that would take the outbox past three quarters full, so that a
     * client cannot lose its connection by asking for too much at once.
     */
    public boolean answer(int call, int type, int rpc, byte[] answer) {
        boolean hasRoom = queuedBytes + connection.mailbox.outboxBytes() + answer.length <= Mailbox.MAX_BYTES / 4 * 3;
        if (hasRoom) {
            addUnlessEnded(Messages.ANSWER, type, rpc, Messages.answer(call, answer));
        }
        return hasRoom;
    }

    /** Queues the order to go to another world. */
    public void travel(String token) {
        addUnlessEnded(Messages.TRAVEL, -1, -1, Messages.travel(token));
    }

    void status(Status status) {
        addUnlessEnded(Messages.STATUS, -1, -1, status.encode());
    }

    private void addUnlessEnded(int kind, int type, int rpc, byte[] body) {
        if (connection.isListening()) {
            queued.add(new Queued(connections.clock.nextOrder(), kind, null, type, rpc, body));
            queuedBytes += body.length;
            wake();
        }
    }

    /** The client is about to stop owning a shared actor. A connection that has ended may still have its last calls sent again. */
    public void onLosing(ServerActor actor) {
        if (isAbout(actor)) {
            parted = parted.isEmpty() ? new LinkedHashMap<>() : parted;
            parted.put(actor, Resender.imageOf(actor, connection));
            needsParted = true;
            wake();
        }
    }

    /** Sends the images of the hidden actors that this client's calls may need. They go before every call of the tick. */
    private void sendParted() {
        if (parted.isEmpty()) {
            return;
        }
        parted.forEach((actor, image) -> {
            if (actor.isHiddenFrom(connection)) {
                connection.route.send(
                        connection, -1, true, Messages.departed(connection.mailbox.lastAdded(), 0, image));
            }
        });
    }

    private boolean isAbout(ServerActor actor) {
        return inFlight.isAbout(actor) || queued.stream().anyMatch(message -> actor.equals(message.subject));
    }

    /** Whether the outbox, with this tick's messages, is less than {@code 1 / divisor} full. */
    public boolean isUnder(int divisor) {
        return queued.size() + connection.mailbox.outboxMessages() < Mailbox.MAX_MESSAGES / divisor
                && queuedBytes + connection.mailbox.outboxBytes() < Mailbox.MAX_BYTES / divisor;
    }

    /** The client has handled every message up to this number. */
    public void onAck(int number) {
        int before = connection.mailbox.outboxMessages();
        connection.mailbox.onAck(number);
        if (connection.mailbox.outboxMessages() != before) {
            connection.touch();
        }
        inFlight.releaseAcknowledged(connection.mailbox);
        forgetParted();
    }

    /** Only a numbered message holds its actor's slot. An image that outlived those might name a slot that another actor has taken. */
    private void forgetParted() {
        if (!parted.isEmpty()) {
            parted.keySet().removeIf(actor -> !isAbout(actor));
        }
    }

    /** Sends again every message that the client has not acknowledged. */
    void resendNumbered() {
        connection.mailbox.replay();
        sendWaiting(0);
        sendParted();
        needsParted = true;
        // The acknowledgement waits for the tick's end, since some refusals may not have been sent yet.
        wake();
    }

    /** Queues a transfer's control message. */
    void control(byte[] body) {
        controls.add(body);
        wake();
    }

    /** Returns true if there is more for the next tick. */
    boolean flush() {
        connection.touch();
        if (connection.isListening()) {
            sendAll();
        }
        if (hasOverflowed) {
            connections.overflow(connection, PILED_UP);
        }
        connection.sayFarewell();
        queued.clear();
        forgetParted();
        controls.clear();
        queuedBytes = 0;
        privates = connection.isOpen ? privates : null;
        isListed = privates != null && privates.hasWork();
        return isListed;
    }

    private void sendAll() {
        connection.focus.sendIfChanged();
        if (privates != null) {
            privates.takeValues(connection.mailbox.outboxBytes(), !connection.isOpen)
                    .ifPresent(body -> send(0, Messages.PRIVATE, body));
        }
        for (int i = 0; i < queued.size(); i++) {
            Queued message = queued.get(i);
            if (isUnreliable(message.kind)) {
                connection.route.send(
                        connection, message.order, false, Messages.unnumbered(message.kind, message.body));
            } else {
                send(message.order, message.kind, message.body);
                if (message.type >= 0) {
                    ServerActor held = (message.subject == null || message.subject.isPrivate) ? null : message.subject;
                    inFlight.add(
                            new CallsInFlight.Sent(connection.mailbox.lastAdded(), held, message.type, message.rpc));
                }
            }
        }
        if (needsParted) {
            sendParted();
        }
        needsParted = false;
        if (privates != null) {
            privates.takeDepartures().ifPresent(body -> send(Integer.MAX_VALUE, Messages.PRIVATE, body));
        }
        for (int i = 0; i < controls.size(); i++) {
            send(Integer.MAX_VALUE, Messages.TRANSFER, controls.get(i));
        }
        byte[] ack = connection.mailbox.pollAck();
        if (ack != null) {
            // The acknowledgement goes last in the tick, after the refusals of the calls that it covers.
            connection.route.send(connection, Integer.MAX_VALUE, true, ack);
        }
    }

    private void send(int order, int kind, byte[] body) {
        hasOverflowed = hasOverflowed || !connection.mailbox.add(kind, body);
        sendWaiting(order);
    }

    private void sendWaiting(int order) {
        Mailbox mailbox = connection.mailbox;
        for (byte[] message = mailbox.poll(); message != null; message = mailbox.poll()) {
            connection.route.send(connection, order, true, message);
        }
    }
}
