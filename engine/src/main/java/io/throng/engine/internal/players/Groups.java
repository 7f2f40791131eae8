package io.throng.engine.internal.players;

import static java.util.Objects.requireNonNull;

import io.throng.base.internal.bits.BitReader;
import io.throng.base.internal.bits.BitWriter;
import io.throng.engine.internal.journal.Journal;
import io.throng.model.Group;
import java.lang.ref.WeakReference;
import java.util.HashMap;
import java.util.Map;

/** Makes a world's groups, and finds those that the game knows by name. A group that nothing refers to is simply garbage. */
public final class Groups {
    private static final int FIRST_SWEEP = 64;

    private final ConnectionTable connections;
    private final Map<String, WeakReference<PlayerGroup>> named = new HashMap<>();
    private int sweepAt = FIRST_SWEEP;
    int lastId;

    /** Counts the additions to all groups, which keeps each group's members in order on another engine. */
    long lastAddition;

    Groups(ConnectionTable connections) {
        this.connections = connections;
    }

    public Group create(String name) {
        lastId = Math.incrementExact(lastId);
        return add(lastId, requireNonNull(name, "name"), false);
    }

    public Group named(String name) {
        WeakReference<PlayerGroup> known = named.get(requireNonNull(name, "name"));
        PlayerGroup group = known == null ? null : known.get();
        lastId = group == null ? Math.incrementExact(lastId) : lastId;
        return group == null ? add(lastId, name, true) : group;
    }

    public boolean isOwn(Group group) {
        return group instanceof PlayerGroup own && own.connections.equals(connections);
    }

    /** A group has no record of its own in the journal. Each member, and each actor that is addressed to it, writes this much. */
    public static void write(BitWriter out, Group group) {
        var own = (PlayerGroup) group;
        out.writeVarint(own.id);
        out.writeBit(own.isNamed);
        Journal.writeText(out, own.name());
    }

    /** @param restored the groups that have been read so far, by id */
    PlayerGroup read(BitReader in, Map<Integer, PlayerGroup> restored) {
        int id = in.readVarint();
        boolean isNamed = in.readBit();
        String name = Journal.readText(in);
        return restored.computeIfAbsent(id, unused -> add(id, name, isNamed));
    }

    private PlayerGroup add(int id, String name, boolean isNamed) {
        var group = new PlayerGroup(connections, id, name, isNamed);
        if (isNamed && named.put(name, new WeakReference<>(group)) == null && named.size() >= sweepAt) {
            named.values().removeIf(reference -> reference.get() == null);
            sweepAt = Math.max(FIRST_SWEEP, 2 * named.size());
        }
        return group;
    }
}
