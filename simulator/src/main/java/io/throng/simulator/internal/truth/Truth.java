package io.throng.simulator.internal.truth;

import io.throng.simulator.internal.game.CallKind;
import io.throng.simulator.internal.game.Field;
import io.throng.simulator.internal.game.Subject;
import io.throng.simulator.internal.game.Supply;
import io.throng.simulator.internal.game.Witness;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Everything that the game has done. Whoever acts on the world records it here. */
public final class Truth {
    private final Map<Long, Life> lives = new HashMap<>();
    private final List<Life> living = new ArrayList<>();
    private final List<Call> calls = new ArrayList<>();
    private final List<Shipment> shipments = new ArrayList<>();
    private final Map<String, List<Version>> versionsByTag = new HashMap<>();

    public static String nameOf(int side) {
        return side == Witness.SERVER ? "the server" : "player " + side;
    }

    /** The caller goes on to {@link #record} a first value for each field. */
    public Life spawn(Subject actor, int authority) {
        var life = new Life(actor, authority);
        lives.put(actor.id(), life);
        living.add(life);
        return life;
    }

    public void destroy(Life life) {
        life.isAlive = false;
        living.remove(life);
        living.stream().filter(each -> life.equals(each.owner)).forEach(each -> each.owner = null);
        living.forEach(Life::followOwners);
    }

    public void setOwner(Life life, @Nullable Life owner) {
        life.owner = owner;
        living.forEach(Life::followOwners);
    }

    /** The server now has this value. */
    public void record(Life life, Field field, Object value) {
        var version = new Version(life, field, value);
        life.versions(field).add(version);
        for (Object part : value instanceof List<?> elements ? elements : List.of(value)) {
            if (part instanceof String text && !text.isEmpty()) {
                versionsByTag
                        .computeIfAbsent(text.substring(0, Supply.TAG_CHARS), tag -> new ArrayList<>())
                        .add(version);
            }
        }
    }

    /** The versions that hold the text which starts with this tag. */
    public List<Version> versionsWith(String tag) {
        return versionsByTag.getOrDefault(tag, List.of());
    }

    public Call call(CallKind kind, int caller, Life target, String text, @Nullable Life crate) {
        var call = new Call(calls.size(), kind, caller, target, text, crate, target.handovers());
        calls.add(call);
        return call;
    }

    public Optional<Call> findCall(int serial) {
        return serial >= 0 && serial < calls.size() ? Optional.of(calls.get(serial)) : Optional.empty();
    }

    /** Alive or not. */
    public Optional<Life> find(long actorId) {
        return Optional.ofNullable(lives.get(actorId));
    }

    /** Oldest first. */
    public List<Life> living() {
        return living;
    }

    /** The transfers that are not yet known to have ended well. */
    public List<Shipment> shipments() {
        return shipments;
    }
}
