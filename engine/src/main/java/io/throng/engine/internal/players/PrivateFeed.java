package io.throng.engine.internal.players;

import io.throng.engine.internal.actors.ServerActor;
import io.throng.link.internal.batch.Delivery;
import io.throng.link.internal.batch.LevelReason;
import io.throng.link.internal.batch.ValueReason;
import io.throng.model.Level;
import io.throng.model.internal.messages.ActorUpdates;
import io.throng.model.internal.messages.Mailbox;
import io.throng.model.internal.messages.Roles;
import io.throng.model.internal.types.ActorType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one client up to date on its private actors. Changes wait while the client's outbox is busy. A player who is
 * given thousands of items therefore gets them as fast as the link allows, with only the latest value of each property.
 */
public final class PrivateFeed {
    private static final int MAX_WINDOW_BYTES = Mailbox.MAX_BYTES / 4;

    private final ClientConnection connection;
    private final int windowBytes;
    private final Map<ServerActor, ActorUpdates.Image> held = new HashMap<>();
    private final Set<ServerActor> stale = new LinkedHashSet<>();

    /**
     * The actors that this tick's calls mention, which must be sent now. If the client has since lost an actor, the map
     * holds the actor's values at that moment.
     */
    private final Map<ServerActor, ActorUpdates.@Nullable Image> needed = new LinkedHashMap<>();

    private final List<ServerActor> departed = new ArrayList<>();
    private final ActorUpdates updates = new ActorUpdates();

    /** The ids of actors that the client holds, and that were destroyed before this engine took over. */
    private final List<Long> forgotten = new ArrayList<>(0);

    private boolean isBackedUp;

    /** Rises whenever {@link #heldIds} changes. */
    int heldVersion;

    PrivateFeed(ClientConnection connection, int budgetKbps) {
        // Half a second of the budget, so a call never waits longer than that behind private values.
        windowBytes = Math.min(MAX_WINDOW_BYTES, budgetKbps * 1000 / 8 / 2);
        this.connection = connection;
    }

    /**
     * For an operator: how a client is being sent a private actor. Call it after the tick's messages have been sent. The function only
     * adds what the gateway says of the client.
     */
    public static Function<Delivery.Client, Delivery> explain(ServerActor actor, ClientConnection connection) {
        ActorType type = actor.values.type;
        if (!isRelevant(actor, connection)) {
            return client -> Delivery.withheld(client, type, LevelReason.PRIVATE_ACTOR, ValueReason.PRIVATE_ACTOR);
        }
        Set<LevelReason> reasons = EnumSet.noneOf(LevelReason.class);
        if (connection.equals(actor.authority)) {
            reasons.add(LevelReason.AUTHORITY);
        }
        var now = new ActorUpdates.Image(actor.actorClass.id(), actor.roles(connection), actor.values);
        if (Roles.isOwner(now.roles())) {
            reasons.add(LevelReason.OWNER);
        }
        PrivateFeed feed = connection.outbound.privates;
        ActorUpdates.Image sent = feed == null ? null : feed.held.get(actor);
        IntFunction<Set<ValueReason>> reasonsFor = property -> {
            if (!now.isVisible(property, false)) {
                return Set.of(ValueReason.of(type.properties().get(property).condition()));
            }
            boolean isSent =
                    sent != null && sent.roles() == now.roles() && !actor.values.differs(property, sent.values());
            return isSent ? Set.of() : Set.of(ValueReason.QUEUED);
        };
        List<Integer> fields = Arrays.stream(actor.fields).boxed().toList();
        List<Set<ValueReason>> properties = IntStream.range(0, type.properties().size())
                .mapToObj(reasonsFor)
                .toList();
        return client -> new Delivery(client, Level.FOREGROUND, reasons, null, fields, properties);
    }

    private static boolean isRelevant(ServerActor actor, ClientConnection connection) {
        return actor.roles(connection) != 0;
    }

    boolean hasWork() {
        return !stale.isEmpty();
    }

    /** The actors that the client has been sent, and has not been told to remove. */
    List<Long> heldIds() {
        return Stream.concat(held.keySet().stream().map(ServerActor::id), forgotten.stream())
                .sorted()
                .toList();
    }

    /** The client holds this actor, with values that only another engine knew. It is sent them all again. */
    void restoreHeld(long id, @Nullable ServerActor actor) {
        if (actor == null) {
            forgotten.add(id);
        } else {
            // No client has these roles, so the next update is whole.
            held.put(actor, new ActorUpdates.Image(actor.actorClass.id(), -1, actor.values));
            stale.add(actor);
        }
    }

    public void onChanged(ServerActor actor) {
        if (isBackedUp && !actor.isAlive() && !held.containsKey(actor)) {
            stale.remove(actor);
        } else {
            stale.add(actor);
        }
    }

    /** The client is about to stop owning the actor. */
    public void onLosing(ServerActor actor) {
        if (needed.containsKey(actor)) {
            needed.put(actor, image(actor));
        }
        if (held.containsKey(actor) || connection.equals(actor.authority)) {
            stale.add(actor);
        } else {
            stale.remove(actor);
        }
    }

    public void need(ServerActor actor) {
        needed.put(actor, null);
    }

    /**
     * The values to send before the tick's calls. {@code isLast} means that the connection is ending, so as much as
     * possible is sent now.
     */
    Optional<byte[]> takeValues(int outboxBytes, boolean isLast) {
        int maxBytes = isLast ? MAX_WINDOW_BYTES : windowBytes;
        needed.forEach((actor, parting) -> {
            update(actor, parting != null && !isRelevant(actor, connection) ? parting : image(actor));
            stale.add(actor);
        });
        needed.clear();
        Iterator<ServerActor> waiting = stale.iterator();
        // A departure takes about eight bytes.
        while (waiting.hasNext() && outboxBytes + updates.bytes() + 8 * departed.size() < maxBytes) {
            ServerActor actor = waiting.next();
            waiting.remove();
            boolean isRelevant = isRelevant(actor, connection);
            if (isRelevant) {
                update(actor, image(actor));
            }
            if ((!isRelevant || !actor.isAlive()) && held.remove(actor) != null) {
                departed.add(actor);
            }
        }
        isBackedUp = waiting.hasNext();
        return updates.take();
    }

    /** The removals of actors, to send after the tick's calls. */
    Optional<byte[]> takeDepartures() {
        departed.forEach(actor -> updates.remove(actor.id()));
        forgotten.forEach(updates::remove);
        heldVersion += departed.size() + forgotten.size();
        departed.clear();
        forgotten.clear();
        return updates.take();
    }

    private void update(ServerActor actor, ActorUpdates.Image now) {
        ActorUpdates.Image before = held.put(actor, now);
        heldVersion += before == null ? 1 : 0;
        updates.update(actor.id(), now, before, property -> false);
    }

    private ActorUpdates.Image image(ServerActor actor) {
        return new ActorUpdates.Image(actor.actorClass.id(), actor.roles(connection), actor.values.copy());
    }
}
