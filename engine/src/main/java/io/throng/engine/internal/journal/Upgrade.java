package io.throng.engine.internal.journal;

import io.throng.base.internal.bits.BitReader;
import io.throng.base.internal.text.SetupException;
import io.throng.model.internal.hosting.ActorClass;
import io.throng.model.internal.hosting.ActorClasses;
import io.throng.model.internal.patches.TypeMatch;
import io.throng.model.internal.patches.TypeMigration;
import io.throng.model.internal.types.PropertyDescription;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How the types of the engine that wrote an image match those of the engine that reads it. They are usually the same. */
public final class Upgrade {
    /**
     * One old type, and the class of the same name.
     *
     * @param migrations from the shared layout and then the server-only one, each to the new shared layout and then the new server-only one
     */
    public record Match(Schema.Type old, ActorClass next, List<TypeMigration> migrations) {
        public TypeMigration shared() {
            return migrations.get(0);
        }
    }

    public final Schema old;

    /** Whether clients are told other types than before. */
    public final boolean changesClients;

    private final List<@Nullable Match> matches = new ArrayList<>();

    /** @throws SetupException if the new build or its settings could not carry on the old world, whatever is in it */
    public Upgrade(Schema old, Schema next, ActorClasses classes) {
        this.old = old;
        Map<String, Object> running = byFlag(old);
        byFlag(next).forEach((flag, own) -> {
            if (!own.equals(running.get(flag))) {
                throw new SetupException(flag + " is " + own + " here, and " + running.get(flag)
                        + " in the running engine; start this one with the same settings");
            }
        });
        changesClients =
                !Arrays.equals(old.description().encode(), next.description().encode());
        for (Schema.Type type : old.types()) {
            ActorClass found = classes.named(type.shared().name());
            matches.add(found == null ? null : match(type, found));
        }
    }

    /** Null if the new build has no type of that name. */
    public @Nullable Match of(int oldType) {
        return matches.get(BitReader.below(oldType, matches.size(), "a type"));
    }

    /** The id in the new build of an old type, or -1 if there is none. */
    public int typeId(int oldType) {
        Match match = oldType < 0 ? null : of(oldType);
        return match == null ? -1 : match.next.id();
    }

    /** The index in the new build of an old type's RPC, or -1 if there is none. */
    public int rpcIndex(int oldType, int oldRpc) {
        Match match = (oldType < 0 || oldRpc < 0) ? null : of(oldType);
        return match == null
                ? -1
                : match.next.type().rpc(match.old.shared().rpcs().get(oldRpc).name());
    }

    /** The members of the old build whose state the new one has no place for, such as {@code Door.isLocked}. */
    public List<String> droppedMembers() {
        List<String> dropped = new ArrayList<>();
        for (Match match : matches) {
            if (match != null) {
                Stream.concat(
                                Stream.of(match.old.shared(), match.old.serverOnly())
                                        .flatMap(layout ->
                                                layout.properties().stream().map(PropertyDescription::name))
                                        .filter(name -> match.next.property(name) < 0),
                                match.old.timers().stream()
                                        .filter(name -> !match.next.timers().contains(name)))
                        .forEach(name -> dropped.add(match.next.type().name() + "." + name));
            }
        }
        return dropped;
    }

    private static Match match(Schema.Type old, ActorClass next) {
        if (old.shared().isPrivate() != next.type().isPrivate()) {
            throw new SetupException(next.type().name()
                    + " is ownerOnly() in only one of the two builds; give the new type another name");
        }
        try {
            TypeMatch.check(old.shared(), next.type());
        } catch (IllegalArgumentException e) {
            throw new SetupException(
                    "the new build would disconnect every client of the running one, which would be told: "
                            + e.getMessage() + "; give the changed member another name",
                    e);
        }
        return new Match(
                old,
                next,
                Stream.of(old.shared(), old.serverOnly())
                        .flatMap(from ->
                                Stream.of(next.type(), next.serverOnly()).map(to -> new TypeMigration(from, to)))
                        .toList());
    }

    /** The settings that a world keeps for life. */
    private static Map<String, Object> byFlag(Schema schema) {
        Map<String, Object> values = new LinkedHashMap<>();
        values.put("--world", schema.worldName());
        schema.description().settings().describeTo(values::put);
        schema.description().transfers().describeTo(values::put);
        return values;
    }
}
