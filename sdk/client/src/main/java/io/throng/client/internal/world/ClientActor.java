package io.throng.client.internal.world;

import static java.util.Objects.requireNonNull;

import io.throng.base.internal.counters.Counters;
import io.throng.client.internal.link.AuthoredActor;
import io.throng.client.internal.replica.ReplicaActor;
import io.throng.client.internal.smoothing.Smoother;
import io.throng.model.Connection;
import io.throng.model.Level;
import io.throng.model.MorpheusActor;
import io.throng.model.Transfers;
import io.throng.model.World;
import io.throng.model.internal.counters.GameCounter;
import io.throng.model.internal.hosting.ActorHandle;
import io.throng.model.internal.hosting.ActorHost;
import io.throng.model.internal.hosting.AnswerSink;
import io.throng.model.internal.hosting.GameGuard;
import io.throng.model.internal.messages.Messages;
import io.throng.model.internal.patches.TypeMatch;
import io.throng.model.internal.patches.TypeMigration;
import io.throng.model.internal.settings.ReplicationSettings;
import io.throng.model.internal.types.ActorType;
import io.throng.model.internal.types.ActorValues;
import io.throng.model.internal.types.PropertyDescription;
import io.throng.model.internal.types.Storage;
import io.throng.model.internal.values.Poses;
import java.util.BitSet;
import java.util.Optional;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** The client's side of one of the game's actors. Its properties read the replica directly, so an update costs it nothing. */
final class ClientActor implements ActorHost {

    final MorpheusActor actor;
    final ActorHandle handle;
    final TypeBinding binding;
    boolean isOwn;
    boolean isAlive = true;
    boolean hasValues;
    boolean hasBegun;
    /** For {@link Callbacks}: whether the actor is queued for a check, and the level that the game was last told. */
    boolean isTouched;

    Level knownLevel = Level.BACKGROUND;

    private final ClientWorld world;
    private final ReplicaActor replica;
    private @Nullable AuthoredActor authored;
    private @Nullable Smoother crowd;
    private boolean isPredicting;

    /** The game time of the base's pose that {@link #parentPose} last gave. A step on or off tells the server this time. */
    private double baseTime;

    ClientActor(ClientWorld world, ReplicaActor replica, TypeBinding binding, MorpheusActor actor) {
        this.world = world;
        this.replica = replica;
        this.binding = binding;
        this.actor = actor;
        handle = ActorHandle.of(actor);
        handle.attach(this);
        replica.handle = handle.movement() == null ? null : handle;
        translate();
        bind(replica.values(), false);
        initialiseUnsent(property -> serversType().properties().get(property).level() != Level.BACKGROUND);
        bindLocally();
        if (binding.local().isWatched()) {
            replica.watch(() -> world.actors.callbacks.touch(this));
        }
    }

    int typeId() {
        return replica.typeId();
    }

    /** The type as the server declares it. */
    ActorType serversType() {
        return replica.values().type;
    }

    void observe(Messages.Call call, boolean isOutgoing) {
        if (world.callObserver != null) {
            world.callObserver.onCall(replica.values().type, call, isOutgoing);
        }
    }

    /** Joins the crowd, if it has movement. */
    void joinCrowd(Smoother joined, ReplicationSettings settings) {
        ActorType type = replica.values().type;
        if (type.movementFields() > 0) {
            boolean isWritten =
                    isOwn && type.properties().get(type.property("movement")).clientAuthority();
            crowd = joined;
            joined.add(actor, replica, settings);
            joined.setLocal(actor, (isWritten && handle.movement() != null) || isPredicting);
        }
    }

    /** Gives the properties that this client writes a copy of their own, so that no echo drags them back. */
    void takeAuthority() {
        authored = world.link().writes().author(id(), replica.foregroundValues());
        bind(authored.values(), true);
    }

    /** Lets go of what depends on the server's present types. */
    void beforeRetyping(@Nullable Smoother smoother) {
        if (binding.local().isDriven()) {
            handle.drive().forgetServer();
        }
        if (smoother != null) {
            smoother.remove(actor);
        }
        crowd = null;
    }

    /** @param copied the properties of the server's new type that have kept their values in the replica */
    void onRetyped(TypeMigration migration, BitSet copied) {
        handle.retype(() -> rebind(migration, copied));
    }

    private void rebind(TypeMigration migration, BitSet copied) {
        translate();
        bind(replica.values(), false);
        initialiseUnsent(property -> !copied.get(property));
        bindLocally();
        if (authored != null) {
            authored.retype(migration, replica.values().copy());
            bind(authored.values(), true);
        }
    }

    @Override
    public long id() {
        return replica.id();
    }

    @Override
    public World world() {
        return world;
    }

    @Override
    public Level level() {
        return replica.level();
    }

    @Override
    public boolean isAlive() {
        return isAlive;
    }

    @Override
    public Optional<String> startupName() {
        return world.modeEvents.index.nameOf(id());
    }

    @Override
    public boolean hasAuthority() {
        return isOwn;
    }

    @Override
    public Optional<Connection> authoritativeClient() {
        return Optional.empty();
    }

    @Override
    public Optional<MorpheusActor> owner() {
        return Optional.empty();
    }

    @Override
    public void setOwner(@Nullable ActorHost owner) {
        throw new IllegalStateException("only the server can change who owns " + actor);
    }

    @Override
    public Optional<Connection> owningConnection() {
        return Optional.empty();
    }

    @Override
    public boolean isOwned() {
        return replica.isOwned();
    }

    @Override
    public Transfers transfers() {
        if (!isOwn && !isOwned()) {
            throw new IllegalStateException(
                    actor + " has no transfers here: this client neither owns it nor has authority over it");
        }
        return world.link().transfers();
    }

    @Override
    public boolean isReplicated(int property) {
        return binding.match().serverProperties[property] != TypeMatch.MISSING;
    }

    @Override
    public double metresPerUnit() {
        return world.metresPerUnit;
    }

    @Override
    public Counters counters() {
        return world.counters;
    }

    @Override
    public GameGuard guard() {
        return world.guard;
    }

    @Override
    public void beforeWrite(int property, boolean overruling) {
        checkUsable();
        PropertyDescription description = binding.local().type().properties().get(property);
        if (authored == null || !description.clientAuthority()) {
            world.counters.add(GameCounter.WRITES_WITHOUT_AUTHORITY);
            throw new IllegalStateException(actor + "." + description.name()
                    + (isOwn
                            ? " is written by the server; declare it with clientAuthority()"
                            : " cannot be written here: this client has no authority over the actor"));
        }
    }

    @Override
    public void afterWrite(int property, boolean overruling) {
        if (isReplicated(property)
                && binding.local().type().properties().get(property).isMovement()) {
            requireNonNull(authored).markMoved(world.clock.getAsLong(), baseTime);
        } else if (isReplicated(property)) {
            requireNonNull(authored).markWritten(binding.match().serverProperties[property]);
        }
    }

    @Override
    public void call(int rpc, byte[] argument, double viewTime) {
        checkUsable();
        world.outgoing.send(this, rpc, argument, viewTime, null);
    }

    @Override
    public void ask(int rpc, byte[] argument, AnswerSink answer) {
        checkUsable();
        world.outgoing.send(this, rpc, argument, Double.NaN, answer);
    }

    @Override
    public void sendDrive(byte[] body) {
        if (replica.values().type.driveInput() == null) {
            world.counters.add(GameCounter.CALLS_WITHOUT_RECEIVER);
        } else {
            world.link().outbox().sendUnreliably(Messages.DRIVE_INPUT, body);
        }
    }

    @Override
    public boolean hasRoomToCall(int rpc) {
        checkUsable();
        return !binding.local().type().rpcs().get(rpc).isReliable()
                || world.link().outbox().isUnderHalf();
    }

    @Override
    public @Nullable MorpheusActor parent(int key) {
        ReplicaActor parent = replica.ride().find(key);
        return parent == null || parent.handle == null ? null : parent.handle.actor();
    }

    /** An actor that this client moves walks on its base as that is drawn, since that is what the player sees and collides with. */
    @Override
    public boolean parentPose(int key, double[] pose) {
        double drawnTime = crowd != null && isAlive && authored != null && Poses.isWalking(key)
                ? crowd.readDrawn(replica.ride().find(key), world.time(), pose)
                : Double.NaN;
        baseTime = Double.isNaN(drawnTime) ? replicaTime() : drawnTime;
        return !Double.isNaN(drawnTime) || replica.ride().parentPose(key, pose);
    }

    @Override
    public void toWorld(int key, double[] pose) {
        double[] parent = new double[Poses.SIZE];
        if (parentPose(key, parent)) {
            Poses.toWorld(pose, replica.values().type.movementFields() - Poses.YAW, parent);
        } else {
            replica.ride().toWorld(key, pose);
        }
    }

    @Override
    public double heldSeconds() {
        return world.link().clock().heldSeconds();
    }

    @Override
    public void onPredicting(boolean next) {
        isPredicting = next;
        if (crowd != null && isAlive) {
            crowd.setLocal(actor, next);
        }
    }

    private void translate() {
        TypeMatch match = binding.match();
        for (int property = 0; property < match.properties.length; property++) {
            handle.translate(property, match.properties[property]);
        }
        if (match.driveInput != null) {
            handle.drive()
                    .translate(match.driveInput, requireNonNull(serversType().driveInput()));
        }
    }

    private void bind(ActorValues values, boolean onlyClientAuthority) {
        for (int property = 0; property < binding.match().serverProperties.length; property++) {
            int index = binding.match().serverProperties[property];
            if (index != TypeMatch.MISSING
                    && (!onlyClientAuthority
                            || values.type.properties().get(index).clientAuthority())) {
                handle.bind(property, values, index);
            }
        }
    }

    /**
     * Gives their initial values to the properties that have not been sent. A spawn brings only the background's, and a field of
     * zeros would read as the bottom of its range.
     */
    private void initialiseUnsent(IntPredicate isUnsent) {
        ActorType type = replica.values().type;
        for (int property = 0; property < binding.match().serverProperties.length; property++) {
            int index = binding.match().serverProperties[property];
            if (isReplicated(property)
                    && binding.match().properties[property] == null
                    && type.storage(index) == Storage.FIELDS
                    && isUnsent.test(index)) {
                handle.initialise(property);
            }
        }
    }

    /**
     * Gives local storage to the properties that the server does not declare. They start at their initial values, and
     * writes to them are not sent.
     */
    private void bindLocally() {
        ActorValues local = null;
        for (int property = 0; property < binding.match().serverProperties.length; property++) {
            if (!isReplicated(property)) {
                local = local == null ? new ActorValues(binding.local().type()) : local;
                handle.bind(property, local, property);
                handle.initialise(property);
            }
        }
    }

    /** The game time for which the replica's values hold. That can be later than the newest tick, since a quiet world sends nothing. */
    private double replicaTime() {
        double settled = world.time() - world.link().clock().latenessSeconds() - 1.0 / world.tickHz();
        return Math.max(world.link().newestTime(), settled);
    }

    private void checkUsable() {
        world.guard.checkThread();
        if (!isAlive) {
            throw new IllegalStateException(
                    actor + " has been destroyed, or hidden from this client; check isAlive() first");
        }
    }
}
