package io.throng.model;

import static java.util.Objects.requireNonNull;

import io.throng.base.internal.bits.MalformedException;
import io.throng.model.internal.types.ActorType;
import io.throng.model.internal.types.ActorValues;
import io.throng.model.internal.values.Codecs;
import io.throng.model.internal.values.Poses;
import io.throng.model.internal.values.Shape;
import io.throng.model.internal.values.Units;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * An actor's position and rotation, replicated at every level with that level's precision. Positions are in metres,
 * with z up. Angles are in degrees, and read back from -180 up to 180. Whoever writes a position reads it back exactly,
 * so small steps add up.
 *
 * <p>An actor can ride on a parent in two ways. The server can {@link #attachTo attach} it in a seat, where it stays. Or it can
 * {@link #stepOnto step onto} a base, and walk about there. Methods take and return world coordinates, unless their names say local.
 */
public final class Movement extends Replicated<Movement, Pose> {
    private record Known(Pose world, Pose local, int parentKey) {}

    final RotationAxes axes;
    boolean isRewindable;

    @Nullable
    Predicate<Move> moveVet;

    /** How far from this actor's position others may walk on it, or 0 if they may not. */
    private double walkableMetres;

    /** What the game last wrote or was told of. It is kept only if there is a change callback. */
    private @Nullable Known known;

    private boolean hasPreciseRotation;
    private int parentField = -1;
    private double exactX;
    private double exactY;
    private double exactZ;

    Movement(MorpheusActor actor, RotationAxes axes) {
        super(actor, "movement", Level.BACKGROUND);
        this.axes = axes;
        new IntProperty(actor, Poses.TELEPORTS, 0, Poses.TELEPORT_COUNTS - 1).level(Level.BACKGROUND);
    }

    /** Lets the actor ride on another, in a seat or on foot. This adds 30 bits wherever the actor's row is sent whole, as in a spawn. */
    public Movement attachable() {
        new IntProperty(actor, Poses.PARENT, 0, Poses.MAX_KEY).level(Level.BACKGROUND);
        return this;
    }

    /**
     * Makes the actor a base that others can {@link #stepOnto}, such as a ferry or a lift. The server refuses a client's move that is
     * on the base but further than {@code metres} from its position. A base is also {@link #rewindable}, and has a {@link #preciseRotation}.
     */
    public Movement walkable(double metres) {
        if (!(metres > 0 && Double.isFinite(metres))) {
            throw refused(new IllegalArgumentException("it is walkable for " + metres + " m; use a distance above 0"));
        }
        Movement self = rewindable();
        walkableMetres = metres;
        return self.preciseRotation();
    }

    /**
     * Sends the angles in 16 bits at every level, where a level would round them. Rounding moves a rider that is far from its parent's
     * middle, so use this for a large parent. It costs about 17 bits for each angle that has changed, in each update.
     */
    public Movement preciseRotation() {
        for (String angle : Poses.PRECISE_ANGLES.subList(0, hasPreciseRotation ? 0 : axes.angles)) {
            new IntProperty(actor, angle, 0, 0xFFFF).level(Level.BACKGROUND);
        }
        hasPreciseRotation = true;
        return this;
    }

    /** Has the server remember the last second of the actor's poses, for {@link #poseAt}. */
    public Movement rewindable() {
        Movement self = declared();
        isRewindable = true;
        return self;
    }

    /** As {@link #vet}, for a test that needs to know whether a move is a teleport, or which base it is on. */
    public Movement vetMove(Predicate<Move> isAllowed) {
        Movement self = declared();
        moveVet = moveVet == null ? requireNonNull(isAllowed, "isAllowed") : moveVet.and(isAllowed);
        return self;
    }

    public double x() {
        return isAttached() ? inWorld()[0] : coordinate(0, exactX);
    }

    public double y() {
        return isAttached() ? inWorld()[1] : coordinate(1, exactY);
    }

    public double z() {
        return isAttached() ? inWorld()[2] : coordinate(2, exactZ);
    }

    public double yaw() {
        return isAttached() ? inWorld()[3] : angle(0);
    }

    public double pitch() {
        return isAttached() ? inWorld()[4] : angle(1);
    }

    public double roll() {
        return isAttached() ? inWorld()[5] : angle(2);
    }

    public Vector3 position() {
        return new Vector3(x(), y(), z());
    }

    public Pose pose() {
        return new Pose(position(), new Rotation(yaw(), pitch(), roll()));
    }

    /**
     * Server only: the actor's pose at a game time, which is clamped to the last second and to the actor's life. The movement must
     * be {@link #rewindable}.
     */
    public Pose poseAt(double time) {
        if (!isRewindable) {
            throw new IllegalStateException(actor + ".movement keeps no past; declare it with rewindable()");
        }
        return Poses.toPose(pastPose(Codecs.finite(time)));
    }

    /** The pose relative to the parent, as forward, left and up. Without a parent it is the same as {@link #pose}. */
    public Pose localPose() {
        return new Pose(
                new Vector3(coordinate(0, exactX), coordinate(1, exactY), coordinate(2, exactZ)),
                new Rotation(angle(0), angle(1), angle(2)));
    }

    /**
     * Server only: attaches the actor to a parent, at an offset (forward, left, up) and a yaw relative to the parent. While
     * attached, the actor costs no movement bandwidth and ignores moves and turns, and its getters still return world coordinates.
     * The movement must be {@link #attachable}.
     *
     * @throws IllegalArgumentException if the actor would ride on itself
     */
    public void attachTo(Movement parent, Vector3 offset, double yaw) {
        checkAttachable();
        actor.serverHost("movement.attachTo");
        double[] pose = {offset.x(), offset.y(), offset.z(), yaw, 0, 0};
        replace(pose, parent, Poses.key(parent.actor.id()), true);
    }

    /**
     * Server only: takes the actor off its seat or its base, and leaves it where it is. Destroying the parent or teleporting the actor
     * also detaches it.
     */
    public void detach() {
        actor.serverHost("movement.detach");
        if (isAttached()) {
            leaveParent();
        }
    }

    /**
     * Puts the actor on a base without moving it. The base then carries it, and it can still move and turn. The server or the client
     * that writes the movement may call this, but a client cannot leave a seat. The movement must be {@link #attachable}.
     *
     * @throws IllegalArgumentException if the base is not {@link #walkable}, is not alive, or is this actor
     */
    public void stepOnto(Movement base) {
        checkAttachable();
        String problem = base.walkableMetres == 0
                ? "its movement is not declared with walkable(metres)"
                : base.equals(this) ? "it would ride on itself" : base.actor.isAlive() ? null : "it is not alive";
        if (problem != null) {
            throw new IllegalArgumentException(actor + " cannot step onto " + base.actor + ": " + problem);
        }
        int key = Poses.key(base.actor.id()) | Poses.WALKING;
        double[] pose = inWorld();
        double[] under = new double[Poses.SIZE];
        // A client finds no pose for a base that is riding on this actor, which the server would refuse anyway.
        if (mayReplace() && key != parentKey() && actor.host().parentPose(key, under)) {
            Poses.toLocal(pose, axes.angles, under);
            replace(pose, base, key, false);
        }
    }

    /** Takes the actor off its base without moving it. This does nothing unless the actor {@link #isOnBase is on one}. */
    public void stepOff() {
        if (mayReplace() && isOnBase()) {
            leaveParent();
        }
    }

    /** Whether the actor has a parent, either in a seat or on a base. */
    public boolean isAttached() {
        return parentKey() != 0;
    }

    /** Whether the actor walks on a base. */
    public boolean isOnBase() {
        return Poses.isWalking(parentKey());
    }

    /** The actor that this actor rides on, if this side holds it. */
    public Optional<MorpheusActor> parent() {
        return Optional.ofNullable(isAttached() ? actor.host().parent(parentKey()) : null)
                .filter(MorpheusActor::isAlive);
    }

    /** The movement of the actor's {@link #parent}. */
    public Optional<Movement> parentMovement() {
        return parent().map(parent -> parent.ownMovement);
    }

    /**
     * A number that changes whenever the actor teleports, or gets into or out of a seat. Compare it with an earlier reading to know
     * when to reset a camera or a trail. It counts from 0 to 30, and then starts again.
     */
    public int teleports() {
        return start < 0 ? 0 : storage().teleports();
    }

    public double distanceTo(Movement other) {
        return position().distanceTo(other.position());
    }

    /** Sets the position. Clients draw the actor on its way there, however far that is; to jump, use {@link #teleport}. */
    public void moveTo(double x, double y, double z) {
        if (isOnBase()) {
            double[] local = toLocal(0, x, y, z);
            moveLocal(local[0], local[1], local[2]);
        } else {
            moveLocal(x, y, z);
        }
    }

    /** Sets the position on the actor's base, as forward, left and up. Without a base this is the same as {@link #moveTo}. */
    public void moveLocal(double x, double y, double z) {
        int unitsX = units(x);
        int unitsY = units(y);
        int unitsZ = units(z);
        beforeWrite(false);
        if (!isSeated()) {
            fields[0] = unitsX;
            fields[1] = unitsY;
            fields[2] = unitsZ;
            setExact(x, y, z);
            afterWrite(false);
        }
    }

    /**
     * Moves the actor in one jump, which no client smooths, and takes it off any base. The server can teleport an actor even if a
     * client has authority, and then ignores that client's earlier writes. The client that writes the movement can also teleport it,
     * unless it is in a seat, and the server vets that like any other move.
     */
    public void teleport(double x, double y, double z) {
        if (mayReplace()) {
            double[] pose = inWorld();
            pose[0] = x;
            pose[1] = y;
            pose[2] = z;
            replace(pose, null, 0, true);
        }
    }

    public void face(double yaw) {
        if (isOnBase()) {
            rotate(yaw, pitch(), roll());
        } else {
            faceLocal(yaw);
        }
    }

    /** Sets the yaw relative to the actor's base. Without a base this is the same as {@link #face}. */
    public void faceLocal(double yaw) {
        int steps = steps(yaw);
        beforeWrite(false);
        if (!isSeated()) {
            fields[ActorType.YAW] = steps;
            afterWrite(false);
        }
    }

    /** Sets the rotation. Angles that the declared {@link RotationAxes} leave out stay 0. */
    public void rotate(double yaw, double pitch, double roll) {
        if (isOnBase()) {
            double[] local = toLocal(Poses.YAW, yaw, pitch, roll);
            rotateLocal(local[3], local[4], local[5]);
        } else {
            rotateLocal(yaw, pitch, roll);
        }
    }

    /** Sets the rotation relative to the actor's base. Without a base this is the same as {@link #rotate}. */
    public void rotateLocal(double yaw, double pitch, double roll) {
        int yawSteps = steps(yaw);
        int pitchSteps = steps(pitch);
        int rollSteps = steps(roll);
        beforeWrite(false);
        if (isSeated()) {
            return;
        }
        fields[ActorType.YAW] = yawSteps;
        if (axes.angles > 1) {
            fields[ActorType.YAW + 1] = pitchSteps;
        }
        if (axes.angles > 2) {
            fields[ActorType.YAW + 2] = rollSteps;
        }
        afterWrite(false);
    }

    @Override
    Pose value() {
        return pose();
    }

    @Override
    void noteKnown() {
        if (onChange != null) {
            known = new Known(pose(), localPose(), parentKey());
        }
    }

    /** Being carried is not a client's write on the server, nor a change from the network on a client whose actor walks on a base. */
    @Override
    @Nullable
    Runnable takeChange() {
        Consumer<Pose> callback = onChange;
        Known old = known;
        noteKnown();
        if (callback == null || old == null || known == null) {
            return null;
        }
        boolean isSame = (actor.world().isServer() || isOnBase())
                ? old.local.equals(known.local)
                : old.world.equals(known.world);
        return isSame && old.parentKey == known.parentKey ? null : () -> callback.accept(old.world);
    }

    @Override
    long prefetch() {
        return super.prefetch() + parentField + (long) exactZ + (moveVet == null ? 0 : 1);
    }

    @Override
    boolean hasVet() {
        return super.hasVet() || moveVet != null;
    }

    @Override
    Shape shape() {
        return Shape.of(Shape.Kind.MOVEMENT, 0, axes.angles);
    }

    @Override
    void initialise() {
        Arrays.fill(fields, 0, ActorType.YAW + axes.angles, 0);
    }

    @Override
    void validate(ActorValues values, int property) {
        for (int axis = 0; axis < ActorType.YAW; axis++) {
            if (Math.abs((long) values.fields[axis]) > Units.MAX_POSITION) {
                throw new MalformedException("a position is out of range");
            }
        }
    }

    @Override
    void bind(ActorValues values, int property) {
        super.bind(values, property);
        parentField = values.type.parentField();
    }

    /** Fills {@code pose} from this actor's own fields. Returns the key of the parent that the pose is relative to, or 0. */
    int local(double[] pose) {
        pose[0] = coordinate(0, exactX);
        pose[1] = coordinate(1, exactY);
        pose[2] = coordinate(2, exactZ);
        for (int axis = 0; axis < 3; axis++) {
            pose[Poses.YAW + axis] = angle(axis);
        }
        return parentKey();
    }

    /** Changes whenever the actor teleports or changes its parent, which is when its local poses cannot be interpolated. */
    long continuity() {
        return (long) parentKey() << 32 | storage().teleports();
    }

    /** The position that this side last wrote, along one axis. */
    double exact(int axis) {
        return axis == 0 ? exactX : axis == 1 ? exactY : exactZ;
    }

    void setExact(double x, double y, double z) {
        exactX = x;
        exactY = y;
        exactZ = z;
    }

    /** Whether a client may walk to this place. One that the server has put beyond the edge, {@code fromMetres} out, may walk back. */
    boolean hasRoomAt(Vector3 local, double fromMetres) {
        return walkableMetres > 0 && local.distanceTo(Vector3.ZERO) <= Math.max(walkableMetres, fromMetres);
    }

    double[] pastPose(double time) {
        double[] past = new double[Poses.SIZE];
        return actor.serverHost("movement.poseAt").rewind(time, past) ? past : inWorld();
    }

    void inWorld(double[] pose) {
        int key = local(pose);
        if (key != 0) {
            actor.host().toWorld(key, pose);
        }
    }

    private double[] inWorld() {
        double[] pose = new double[Poses.SIZE];
        inWorld(pose);
        return pose;
    }

    /** The local pose that the actor would have if three numbers of its world pose, from {@code first} on, were these. */
    private double[] toLocal(int first, double... values) {
        double[] pose = inWorld();
        double[] base = new double[Poses.SIZE];
        System.arraycopy(values, 0, pose, first, values.length);
        if (actor.host().parentPose(parentKey(), base)) {
            Poses.toLocal(pose, axes.angles, base);
        } else {
            local(pose);
        }
        return pose;
    }

    int parentKey() {
        return parentField < 0 ? 0 : fields[parentField];
    }

    private boolean isSeated() {
        return isAttached() && !isOnBase();
    }

    private void checkAttachable() {
        if (parentField < 0) {
            throw new IllegalStateException(actor + ".movement cannot ride; declare it with attachable()");
        }
    }

    /** Throws if this side may not write the movement. Returns false on a client whose actor is in a seat. */
    private boolean mayReplace() {
        boolean isServer = actor.world().isServer();
        beforeWrite(isServer);
        return isServer || !isSeated();
    }

    private void leaveParent() {
        double[] pose = inWorld();
        double limit = Units.MAX_POSITION * actor.host().metresPerUnit();
        Arrays.setAll(pose, axis -> Math.max(-limit, Math.min(limit, pose[axis])));
        replace(pose, null, 0, isSeated());
    }

    /** Sets the pose and the parent together, or changes nothing if it throws. On the server it overrules the client. */
    private void replace(double[] pose, @Nullable Movement parent, int key, boolean isTeleport) {
        int[] next = new int[ActorType.YAW + axes.angles];
        Arrays.setAll(next, field -> field < ActorType.YAW ? units(pose[field]) : steps(pose[field]));
        boolean isServer = actor.world().isServer();
        beforeWrite(isServer);
        if (isServer && (parent != null || isAttached())) {
            actor.serverHost("movement").ride(parent == null ? null : parent.actor.serverHost("movement.attachTo"));
        }
        System.arraycopy(next, 0, fields, 0, next.length);
        if (parentField >= 0) {
            fields[parentField] = key;
        }
        int teleportsField = storage().type.teleportsField();
        if (isTeleport && teleportsField >= 0) {
            fields[teleportsField] = (fields[teleportsField] + 1) % Poses.TELEPORT_COUNTS;
        }
        setExact(pose[0], pose[1], pose[2]);
        afterWrite(isServer);
    }

    private int units(double metres) {
        try {
            return Units.position(metres, actor.host().metresPerUnit());
        } catch (IllegalArgumentException e) {
            throw refused(e);
        }
    }

    private int steps(double degrees) {
        try {
            return Units.angle(degrees);
        } catch (IllegalArgumentException e) {
            throw refused(e);
        }
    }

    /** The unrounded value that this side wrote, unless the network has since changed the field. */
    private double coordinate(int field, double exact) {
        if (start < 0) {
            return 0;
        }
        double metresPerUnit = actor.host().metresPerUnit();
        return Math.rint(exact / metresPerUnit) == fields[field] ? exact : fields[field] * metresPerUnit;
    }

    private double angle(int axis) {
        return start < 0 || axis >= axes.angles ? 0 : Units.degrees(fields[ActorType.YAW + axis]);
    }
}
