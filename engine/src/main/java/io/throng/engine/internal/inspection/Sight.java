package io.throng.engine.internal.inspection;

import io.throng.engine.internal.actors.ServerActor;
import io.throng.engine.internal.players.ClientConnection;
import io.throng.engine.internal.players.PrivateFeed;
import io.throng.link.internal.batch.Delivery;
import io.throng.link.internal.batch.LevelReason;
import io.throng.link.internal.batch.ValueReason;
import io.throng.model.Level;
import io.throng.model.internal.types.ActorType;
import io.throng.model.internal.types.ActorValues;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * An actor as one client is sent it: the gateway's {@link Delivery}, and what only the engine knows.
 *
 * @param values what the client is sent. The value of a property that is withheld means nothing.
 * @param properties the reasons for each property, numbered as in {@link ActorCopy}
 */
public record Sight(
        ActorSummary.Holder viewer,
        String clientVersion,
        String gateway,
        Delivery delivery,
        Set<LevelReason> reasons,
        ActorValues values,
        List<Set<ValueReason>> properties) {

    /** The engine's half. It is taken on the tick that asks the gateway, since the world moves on before the answer comes. */
    static final class Draft {
        private final ActorCopy copy;
        private final ClientConnection viewer;
        private final String gateway;
        private final int[] publishedMovement;
        private final Set<LevelReason> ofFocus = EnumSet.noneOf(LevelReason.class);

        /** By property, the reasons that hold if it is sent. */
        private final List<Set<ValueReason>> ifSent = new ArrayList<>();

        /** Null for a shared actor. */
        private final @Nullable Function<Delivery.Client, Delivery> privately;

        Draft(ServerActor actor, ActorCopy copy, ClientConnection viewer, String gateway) {
            this.copy = copy;
            this.viewer = viewer;
            this.gateway = gateway;
            ActorType type = actor.values.type;
            publishedMovement = Arrays.copyOf(actor.publishedMovement(), type.movementFields());
            privately = actor.isPrivate ? PrivateFeed.explain(actor, viewer) : null;
            if (viewer.focus.forbidsPinOf(actor.id())) {
                ofFocus.add(LevelReason.PIN_FORBIDDEN);
            }
            if (viewer.focus.ignoresViewpoint()) {
                ofFocus.add(LevelReason.VIEWPOINT_IGNORED);
            }
            for (int property = 0; property < type.properties().size(); property++) {
                Set<ValueReason> reasons = EnumSet.noneOf(ValueReason.class);
                if (type.properties().get(property).clientAuthority() && viewer.equals(actor.authority)) {
                    reasons.add(ValueReason.CLIENT_AUTHORITY);
                }
                if (copy.referencesOf(property)
                        .map(copy.targets()::get)
                        .filter(Objects::nonNull)
                        .anyMatch(target -> target.isOnlyForItsClients() && target.roles(viewer) == 0)) {
                    reasons.add(ValueReason.UNSEEN_REFERENCE);
                }
                ifSent.add(reasons);
            }
        }

        Sight finish(Delivery fromGateway) {
            Delivery delivery = privately == null ? fromGateway : privately.apply(fromGateway.client());
            Set<LevelReason> reasons = EnumSet.noneOf(LevelReason.class);
            reasons.addAll(delivery.reasons());
            if (delivery.level() != null && delivery.level() != Level.FOREGROUND) {
                reasons.addAll(ofFocus);
            }
            ActorValues sent = copy.values().copy();
            ActorType type = sent.type;
            for (int field = 0; field < delivery.fields().size(); field++) {
                sent.fields[field] = delivery.fields().get(field);
            }
            if (privately == null) {
                type.applyPreciseAngles(sent.fields);
            }
            List<Set<ValueReason>> properties = new ArrayList<>();
            for (int property = 0; property < copy.actorClass().properties().size(); property++) {
                properties.add(
                        property < type.properties().size()
                                ? reasonsFor(property, delivery, sent)
                                : Set.of(ValueReason.SERVER_ONLY));
            }
            return new Sight(
                    ActorSummary.Holder.of(viewer),
                    viewer.clientVersion(),
                    gateway,
                    delivery,
                    reasons,
                    sent,
                    properties);
        }

        private Set<ValueReason> reasonsFor(int property, Delivery delivery, ActorValues sent) {
            Set<ValueReason> reasons = EnumSet.noneOf(ValueReason.class);
            reasons.addAll(delivery.properties().get(property));
            if (reasons.stream().anyMatch(reason -> reason.withholds)) {
                return reasons;
            }
            reasons.addAll(ifSent.get(property));
            if (sent.type.properties().get(property).isMovement()) {
                if (!isPublished(sent.fields)) {
                    reasons.add(ValueReason.PRECISION);
                }
                if (!isPublished(copy.values().fields)) {
                    reasons.add(ValueReason.JITTER_BUFFER);
                }
            }
            return reasons;
        }

        private boolean isPublished(int[] row) {
            return Arrays.equals(row, 0, publishedMovement.length, publishedMovement, 0, publishedMovement.length);
        }
    }
}
