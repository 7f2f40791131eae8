package io.throng.gateway.internal.view;

import io.throng.gateway.internal.mirror.Mirror;
import io.throng.link.internal.batch.Delivery;
import io.throng.link.internal.batch.LevelReason;
import io.throng.link.internal.batch.ValueReason;
import io.throng.model.Level;
import io.throng.model.Vector3;
import io.throng.model.internal.types.ActorType;
import io.throng.model.internal.types.Levels;
import io.throng.model.internal.types.PropertyDescription;
import io.throng.model.internal.types.Storage;
import io.throng.protocol.internal.state.ActorCodec;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Says how one client is being sent one actor, for an operator. It changes nothing, and has no rules of its own: it asks the parts
 * of the {@link View} that decide what is sent.
 */
record Explainer(
        Scene scene,
        int connectionId,
        InterestSet foreground,
        InterestSet midground,
        Viewpoint viewpoint,
        BlobFeed blobs) {

    Delivery explain(Delivery.Client client, int slot) {
        Mirror mirror = scene.mirror;
        if (mirror.generation(slot) == 0) {
            // A private actor is not in the mirror. The engine sends it, and asks only about the client.
            return new Delivery(client, null, Set.of(), null, List.of(), List.of());
        }
        ActorType type = mirror.type(slot);
        IntStream properties = IntStream.range(0, type.properties().size());
        if (!mirror.isVisibleTo(connectionId, slot)) {
            return Delivery.withheld(client, type, LevelReason.HIDDEN_ACTOR, ValueReason.HIDDEN_ACTOR);
        }
        Level level = foreground.channels.channelOf(slot) >= 0
                ? Level.FOREGROUND
                : midground.channels.channelOf(slot) >= 0 ? Level.MIDGROUND : Level.BACKGROUND;
        ActorCodec codec = scene.codecs.of(level)[mirror.typeId(slot)];
        int[] row = new int[codec.fields()];
        codec.quantise(mirror.fields().current(), mirror.row(slot), row, 0);
        return new Delivery(
                client,
                level,
                reasonsFor(level, slot),
                rankingOf(slot),
                IntStream.range(0, row.length)
                        .mapToObj(field -> codec.restore(field, row[field]))
                        .toList(),
                properties
                        .mapToObj(property -> reasonsFor(level, slot, property, codec))
                        .toList());
    }

    private Set<LevelReason> reasonsFor(Level level, int slot) {
        ActorType type = scene.mirror.type(slot);
        Set<LevelReason> reasons =
                level == Level.FOREGROUND ? viewpoint.exemptions(slot) : EnumSet.noneOf(LevelReason.class);
        if (level != Level.BACKGROUND && type.minimumLevel() == level) {
            reasons.add(LevelReason.MINIMUM_LEVEL);
        }
        if (level == Level.FOREGROUND) {
            return reasons.isEmpty() ? Set.of(LevelReason.RANK) : reasons;
        }
        if (type.movementFields() == 0) {
            reasons.add(LevelReason.NO_POSITION);
            return reasons;
        }
        Level maximum = type.ranking().maximumLevel();
        if (maximum != level || (level == Level.MIDGROUND && reasons.isEmpty())) {
            reasons.add(LevelReason.RANK);
        }
        if (maximum == level) {
            reasons.add(LevelReason.MAXIMUM_LEVEL);
        } else if ((maximum == Level.FOREGROUND && foreground.isShrunk())
                || (level == Level.BACKGROUND && midground.isShrunk())) {
            reasons.add(LevelReason.BANDWIDTH);
        }
        return reasons;
    }

    private Set<ValueReason> reasonsFor(Level level, int slot, int property, ActorCodec codec) {
        ActorType type = codec.type();
        PropertyDescription description = type.properties().get(property);
        Set<ValueReason> reasons = EnumSet.noneOf(ValueReason.class);
        if (type.storage(property) == Storage.FIELDS) {
            return type.end(property) <= codec.fields() ? reasons : Set.of(ValueReason.LEVEL);
        }
        int index = type.start(property) + (type.storage(property) == Storage.ARRAY ? type.blobs() : 0);
        if (level != Level.FOREGROUND && !isCrowdString(type, index, level)) {
            reasons.add(ValueReason.LEVEL);
        }
        if (!blobs.isVisible(description, slot, index)) {
            reasons.add(ValueReason.of(description.condition()));
        }
        if (reasons.isEmpty()
                && (level == Level.FOREGROUND ? blobs.isQueued(slot, index) : scene.tickEvents.isStringQueued(slot))) {
            reasons.add(ValueReason.QUEUED);
        }
        return reasons;
    }

    private static boolean isCrowdString(ActorType type, int index, Level level) {
        return Levels.ALL.stream()
                .filter(level::includes)
                .flatMapToInt(each -> Arrays.stream(type.crowdStrings(each)))
                .anyMatch(each -> each == index);
    }

    private Delivery.@Nullable Ranking rankingOf(int slot) {
        if (scene.mirror.type(slot).movementFields() == 0) {
            return null;
        }
        double metresPerUnit = scene.mirror.description().settings().metresPerUnit();
        int[] units = new int[3];
        viewpoint.locatePresent(units);
        Vector3 from = metres(units, metresPerUnit);
        scene.crowd.locate(slot, false, units);
        double scale = metresPerUnit * scene.crowd.weight(scene.mirror.typeId(slot));
        Delivery.Places near = foreground.places(scale);
        return new Delivery.Ranking(
                from, from.distanceTo(metres(units, metresPerUnit)), near, beyond(near, midground.places(scale)));
    }

    /** The midground's {@link InterestSet} counts the foreground's places among its own, but the settings do not. */
    private static Delivery.Places beyond(Delivery.Places near, Delivery.Places both) {
        return new Delivery.Places(
                Math.max(0, both.count() - near.count()),
                Math.max(0, both.configured() - near.configured()),
                both.reach());
    }

    private static Vector3 metres(int[] units, double metresPerUnit) {
        return new Vector3(units[0] * metresPerUnit, units[1] * metresPerUnit, units[2] * metresPerUnit);
    }
}
