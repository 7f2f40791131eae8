package io.throng.engine.internal.players;

import io.throng.model.Connection;
import io.throng.model.Group;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A group of players. Each change of membership is ordered among the tick's calls, so a gateway knows who was a member
 * when each call was made.
 */
public final class PlayerGroup implements Group {
    private static final int MAX_PER_PLAYER = 64;

    final int id;
    final ConnectionTable connections;

    /** Whether {@link Groups#named} finds it. */
    final boolean isNamed;

    private final String name;

    /** Each member, oldest first, with its {@link Groups#lastAddition}. */
    final Map<ClientConnection, Long> members = new LinkedHashMap<>();

    PlayerGroup(ConnectionTable connections, int id, String name, boolean isNamed) {
        this.isNamed = isNamed;
        this.connections = connections;
        this.id = id;
        this.name = name;
    }

    public static int idOf(@Nullable Group group) {
        return group == null ? 0 : ((PlayerGroup) group).id;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public void add(Connection player) {
        ClientConnection client = connections.own(player);
        if (!client.isOpen || members.containsKey(client)) {
            return;
        }
        if (client.groups.size() == MAX_PER_PLAYER) {
            throw new IllegalStateException(
                    client + " is already in " + MAX_PER_PLAYER + " groups; remove it from one");
        }
        members.put(client, ++connections.groups.lastAddition);
        client.touch();
        connections.multicasts.onJoined(client, id);
        client.groups.add(this);
        client.route.member(client, connections.clock.nextOrder(), id, true);
    }

    @Override
    public void remove(Connection player) {
        ClientConnection client = connections.own(player);
        if (members.remove(client) != null) {
            client.touch();
            connections.multicasts.onLeft(client, id);
            client.groups.remove(this);
            client.route.member(client, connections.clock.nextOrder(), id, false);
        }
    }

    @Override
    public boolean contains(Connection player) {
        connections.guard.checkThread();
        return members.containsKey(player);
    }

    @Override
    public List<Connection> members() {
        connections.guard.checkThread();
        return new ArrayList<>(members.keySet());
    }

    @Override
    public String toString() {
        return "group " + name;
    }
}
