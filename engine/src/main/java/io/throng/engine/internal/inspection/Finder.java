package io.throng.engine.internal.inspection;

import static io.throng.engine.internal.inspection.InspectionException.Kind.AMBIGUOUS;
import static io.throng.engine.internal.inspection.InspectionException.Kind.NOT_FOUND;

import io.throng.engine.internal.actors.ActorTable;
import io.throng.engine.internal.actors.ServerActor;
import io.throng.engine.internal.players.ClientConnection;
import io.throng.engine.internal.players.ConnectionTable;
import io.throng.model.Connection;
import io.throng.model.internal.startup.StartupIndex;
import io.throng.model.internal.types.ActorType;
import io.throng.model.internal.values.ActorId;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the actors and the connections that an operator names. Each method throws {@link InspectionException} if there is none. */
public final class Finder {
    private static final Pattern ID = Pattern.compile("#?(?:(\\d{1,7})\\.(\\d{1,9})|(\\d{1,18}))");

    private final List<ActorType> types;
    private final ActorTable actors;
    private final ConnectionTable connections;
    private final StartupIndex names;

    public Finder(List<ActorType> types, ActorTable actors, ConnectionTable connections, StartupIndex names) {
        this.types = types;
        this.actors = actors;
        this.connections = connections;
        this.names = names;
    }

    /** Lists up to {@code limit} actors. A type or a player, if given, narrows the list to that type or to what the player holds. */
    public List<ActorSummary> list(@Nullable String type, @Nullable String player, int limit) {
        List<String> typeNames = types.stream().map(ActorType::name).toList();
        if (type != null && !typeNames.contains(type)) {
            throw new InspectionException(NOT_FOUND, "the game has no such type; it has " + typeNames);
        }
        List<Connection> holders = player == null ? List.of() : connectionsOf(player);
        return actors.live()
                .filter(actor -> type == null || actor.values.type.name().equals(type))
                .filter(actor -> player == null || holders.stream().anyMatch(each -> actor.roles(each) != 0))
                .limit(limit)
                .map(ActorSummary::of)
                .toList();
    }

    /** @param text a start-up actor's name, or else an id */
    ServerActor actor(String text) {
        ServerActor found = actors.findLive(names.idOf(text));
        Matcher id = ID.matcher(text);
        if (found == null && id.matches()) {
            found = id.group(3) == null
                    ? withId(Integer.parseInt(id.group(1)), Integer.parseInt(id.group(2)))
                    : withNumber(Long.parseLong(id.group(3)));
        }
        if (found == null) {
            throw new InspectionException(
                    NOT_FOUND, "no live actor has this id or start-up name; it may have been destroyed. See /actors");
        }
        return found;
    }

    /** The oldest actor under the client's authority. */
    ServerActor actorOf(Connection client) {
        return actors.authoredBy(client).stream()
                .findFirst()
                .orElseThrow(() -> new InspectionException(
                        NOT_FOUND, "this player has no actor of its own; name one with 'actor'. See /actors"));
    }

    /** The one connection that fits whichever of these are given, or null if neither is. */
    @Nullable
    ClientConnection client(@Nullable String player, @Nullable Integer connection) {
        if (connection != null) {
            ClientConnection found = connections.find(connection);
            if (found == null
                    || !connections.admissions.joinedAs(found.playerId()).contains(found)) {
                throw new InspectionException(NOT_FOUND, "no such connection is open; see /players");
            } else if (player != null && !player.equals(found.playerId())) {
                throw new InspectionException(NOT_FOUND, "that connection is another player's; see /players");
            }
            return found;
        } else if (player == null) {
            return null;
        }
        List<Connection> all = connectionsOf(player);
        if (all.size() > 1) {
            throw new InspectionException(
                    AMBIGUOUS,
                    "this player has the connections "
                            + all.stream().map(Connection::id).toList() + "; choose one with 'connection'");
        }
        return ClientConnection.of(all.get(0));
    }

    private List<Connection> connectionsOf(String player) {
        List<Connection> all = connections.admissions.joinedAs(player);
        if (all.isEmpty()) {
            throw new InspectionException(NOT_FOUND, "no such player is connected; see /players");
        }
        return all;
    }

    /** Takes a web client's id or Java's {@code id()}. Both have the slot in their lowest bits, so they cannot name two live actors. */
    private @Nullable ServerActor withNumber(long number) {
        int slot = (int) (number & ((1 << ActorId.SLOT_BITS) - 1));
        ServerActor found = withId(slot, number >> ActorId.SLOT_BITS);
        return found == null && ActorId.slot(number) == slot ? actors.findLive(number) : found;
    }

    private @Nullable ServerActor withId(int slot, long generation) {
        return slot < 2 * ActorId.MAX_SLOTS && generation <= Integer.MAX_VALUE
                ? actors.findLive(ActorId.of(slot, (int) generation))
                : null;
    }
}
