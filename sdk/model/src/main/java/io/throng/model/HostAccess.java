package io.throng.model;

import static java.util.Objects.requireNonNull;

import io.throng.model.internal.bits.BitReader;
import io.throng.model.internal.hosting.ActorAccess;
import io.throng.model.internal.hosting.ActorHost;
import io.throng.model.internal.hosting.GameGuard;
import io.throng.model.internal.limits.WorldLimits;
import io.throng.model.internal.settings.ReplicationSettings;
import io.throng.model.internal.transfer.TransferSettings;
import io.throng.model.internal.types.ActorType;
import io.throng.model.internal.types.ActorValues;
import io.throng.model.internal.values.References;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Opens this package's hidden methods to the engine and the client. */
final class HostAccess extends ActorAccess {
    @Override
    public ActorType describe(MorpheusActor prototype) {
        Movement movement = prototype.ownMovement;
        if (prototype.ownDrive != null && movement == null) {
            throw new IllegalArgumentException(prototype + ".drive has nothing to move; declare movement()");
        }
        if (prototype.isOwnerOnly && movement != null && movement.isRewindable) {
            throw new IllegalArgumentException(prototype
                    + ".movement is on an ownerOnly() type, which nobody else can aim at; remove rewindable()");
        }
        if (prototype.properties.stream()
                        .filter(each -> each.isPredicted)
                        .mapToLong(each -> each.shape().maxBytes())
                        .sum()
                > DrivenState.MAX_BYTES) {
            throw new IllegalArgumentException(
                    prototype + " predicts over " + DrivenState.MAX_BYTES + " bytes; predict fewer properties");
        }
        return new ActorType(
                prototype.toString(),
                prototype.minimumLevel,
                prototype.isOwnerOnly,
                prototype.properties.stream().map(Replicated::describe).toList(),
                prototype.rpcs.stream().map(Rpc::describe).toList(),
                prototype.ownDrive == null ? null : prototype.ownDrive.codec.shape());
    }

    @Override
    public void validate(MorpheusActor actor, int property, ActorValues values) {
        actor.properties.get(property).validate(values, property);
    }

    @Override
    public boolean allows(MorpheusActor actor, int property, ActorValues current, ActorValues proposed) {
        return actor.properties.get(property).allows(current, proposed, property);
    }

    @Override
    public long prefetch(MorpheusActor actor) {
        return actor.properties.isEmpty() ? 0 : actor.properties.get(0).prefetch();
    }

    @Override
    public boolean isWatched(MorpheusActor prototype) {
        return prototype.properties.stream().anyMatch(Replicated::isWatched);
    }

    @Override
    public void reportChanges(MorpheusActor actor, GameGuard guard) {
        for (Replicated<?, ?> property : actor.properties) {
            Runnable callback = actor.isAlive() ? property.takeChange() : null;
            if (callback != null) {
                guard.run(actor, callback);
            }
        }
    }

    @Override
    public void levelChanged(MorpheusActor actor, Level old) {
        actor.levelChanged(old);
    }

    @Override
    public void host(MorpheusActor actor, ActorHost host) {
        if (actor.host != null) {
            throw new IllegalStateException(
                    "the factory returned " + actor + " again; it must make a new actor each time");
        }
        actor.host = host;
    }

    @Override
    public void bind(MorpheusActor actor, int property, ActorValues values, int index) {
        actor.properties.get(property).bind(values, index);
    }

    @Override
    public void initialise(MorpheusActor actor, int property) {
        actor.properties.get(property).initialise();
    }

    @Override
    public Runnable handler(MorpheusActor actor, int rpc, byte[] argument, @Nullable Connection caller) {
        return actor.rpcs.get(rpc).handler(argument, caller);
    }

    @Override
    public BooleanSupplier vetting(MorpheusActor actor, int rpc, byte[] argument, Connection caller) {
        return actor.rpcs.get(rpc).vetting(argument, caller);
    }

    @Override
    public void beginPlay(MorpheusActor actor) {
        actor.properties.forEach(Replicated::noteKnown);
        for (Component component : actor.components) {
            actor.guarded(component::beginPlay);
        }
        if (actor.isAlive()) {
            actor.beginPlay();
        }
    }

    @Override
    public void tick(MorpheusActor actor, double seconds) {
        if (actor.ownDrive != null && actor.world().isServer()) {
            actor.ownDrive.serve();
            if (!actor.isAlive()) {
                return;
            }
        }
        actor.tick(seconds);
    }

    @Override
    public void endPlay(MorpheusActor actor) {
        actor.guarded(actor::endPlay);
        for (Component component : actor.components) {
            actor.guarded(component::endPlay);
        }
    }

    @Override
    public @Nullable Component component(MorpheusActor actor, int key) {
        return actor.components.stream()
                .filter(component -> References.key(component.name()) == key)
                .findFirst()
                .orElse(null);
    }

    @Override
    public List<Class<?>> targets(MorpheusActor prototype, int property) {
        return prototype.properties.get(property).targets();
    }

    @Override
    public @Nullable Movement movement(MorpheusActor actor) {
        return actor.ownMovement;
    }

    @Override
    public ReplicationSettings replication(WorldSettings settings) {
        return settings.replication;
    }

    @Override
    public @Nullable Path levelFile(WorldSettings settings) {
        return settings.levelFile;
    }

    @Override
    public @Nullable Path checkpointFile(WorldSettings settings) {
        return settings.checkpointFile;
    }

    @Override
    public Payload payload(PayloadId id, byte[] bytes) {
        return new Payload(id, bytes);
    }

    @Override
    public TransferSettings transfers(WorldSettings settings) {
        return settings.transfers;
    }

    @Override
    public WorldLimits limits(WorldSettings settings) {
        return settings.limits;
    }

    @Override
    public double callsPerSecond(MorpheusActor actor, int rpc) {
        return actor.rpcs.get(rpc).callsPerSecond;
    }

    @Override
    public double maxRewindSeconds(MorpheusActor actor, int rpc) {
        return actor.rpcs.get(rpc).maxRewindSeconds;
    }

    @Override
    public @Nullable Group groupOfRpc(MorpheusActor actor, int rpc) {
        return actor.rpcs.get(rpc).group;
    }

    @Override
    public @Nullable Group groupOfProperty(MorpheusActor actor, int property) {
        return actor.properties.get(property).group;
    }

    @Override
    public boolean isPersistent(MorpheusActor prototype, int property) {
        return prototype.properties.get(property).isPersistent;
    }

    @Override
    public boolean isRewindable(MorpheusActor prototype) {
        return prototype.ownMovement != null && prototype.ownMovement.isRewindable;
    }

    @Override
    public void onDriveInput(MorpheusActor actor, BitReader inputs) {
        requireNonNull(actor.ownDrive).onInputs(inputs);
    }

    @Override
    public void onDriveState(MorpheusActor actor, BitReader state) {
        requireNonNull(actor.ownDrive).onState(state);
    }

    @Override
    public boolean predict(MorpheusActor actor) {
        return requireNonNull(actor.ownDrive).predict();
    }

    @Override
    public int localPose(MorpheusActor actor, double time, double[] pose) {
        Prediction<?> prediction = actor.ownDrive == null ? null : actor.ownDrive.prediction();
        return prediction == null ? requireNonNull(actor.ownMovement).local(pose) : prediction.show(time, pose);
    }

    @Override
    public boolean isVetted(MorpheusActor actor, int rpc) {
        return actor.rpcs.get(rpc).isVetted();
    }

    @Override
    public boolean reportRefusal(MorpheusActor actor, int rpc, byte[] argument, CallRefusal reason) {
        return actor.rpcs.get(rpc).reportRefusal(argument, reason);
    }

    @Override
    public void onOwnerChanged(MorpheusActor actor) {
        requireNonNull(actor.ownDrive).followDriver();
    }

    @Override
    public void onDriveSpell(MorpheusActor actor, int sinceTick) {
        requireNonNull(actor.ownDrive).onSpell(sinceTick);
    }

    @Override
    public boolean keepsCheckpoint(WorldSettings settings) {
        return settings.keepsCheckpoint;
    }
}
