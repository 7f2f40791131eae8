package io.throng.model;

import io.throng.base.internal.bits.MalformedException;
import io.throng.model.internal.hosting.ServerHost;
import io.throng.model.internal.types.ActorType;
import io.throng.model.internal.types.ActorValues;
import io.throng.model.internal.values.Codecs;
import io.throng.model.internal.values.Poses;
import io.throng.model.internal.values.Shape;
import io.throng.model.internal.values.Units;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An actor's position and rotation, replicated at every level with that level's precision. Positions are in metres,
 * with z up. Angles are in degrees, and read back from -180 up to 180. Whoever writes a position reads it back exactly,
 * so small steps add up.
 */
public final class Movement extends Replicated<Movement, Pose> {
    private final RotationAxes axes;
    boolean isRewindable;

    private int parentField = -1;
    private double exactX;
    private double exactY;
    private double exactZ;

    Movement(MorpheusActor actor, RotationAxes axes) {
        super(actor, "movement", Level.BACKGROUND);
        this.axes = axes;
    }

    /** Lets the actor ride on another. This adds 25 bits wherever the actor's row is sent whole, as in a spawn. */
    public Movement attachable() {
        new IntProperty(actor, Poses.PARENT, 0, Poses.MAX_KEY).level(Level.BACKGROUND);
        return this;
    }

    /** Has the server remember the last second of the actor's poses, for {@link #poseAt}. */
    public Movement rewindable() {
        Movement self = declared();
        isRewindable = true;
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
        double[] past = new double[Poses.SIZE];
        return actor.serverHost("movement.poseAt").rewind(Codecs.finite(time), past) ? Poses.toPose(past) : pose();
    }

    /**
     * Server only: attaches the actor to a parent, at an offset (forward, left, up) and a yaw relative to the parent. While
     * attached, the actor costs no movement bandwidth and ignores moves and turns, and its getters still return world coordinates.
     * The movement must be {@link #attachable}.
     *
     * @throws IllegalArgumentException if the actor would ride on itself
     */
    public void attachTo(Movement parent, Vector3 offset, double yaw) {
        if (parentField < 0) {
            throw new IllegalStateException(actor + ".movement cannot ride; declare it with attachable()");
        }
        ServerHost host = actor.serverHost("movement.attachTo");
        units(offset.x());
        units(offset.y());
        units(offset.z());
        steps(yaw);
        host.ride(parent.actor.serverHost("movement.attachTo"));
        jump(new double[] {offset.x(), offset.y(), offset.z(), yaw, 0, 0}, Poses.key(parent.actor.id()));
    }

    /** Server only: detaches the actor, which stays where it is. Destroying the parent or teleporting the actor also detaches it. */
    public void detach() {
        ServerHost host = actor.serverHost("movement.detach");
        if (isAttached()) {
            double[] pose = inWorld();
            double limit = Units.MAX_POSITION * host.metresPerUnit();
            Arrays.setAll(pose, axis -> Math.max(-limit, Math.min(limit, pose[axis])));
            host.ride(null);
            jump(pose, 0);
        }
    }

    public boolean isAttached() {
        return parentField >= 0 && fields[parentField] != 0;
    }

    /** The actor that this actor rides on, if this side holds it. */
    public Optional<MorpheusActor> parent() {
        return Optional.ofNullable(isAttached() ? actor.host().parent(fields[parentField]) : null)
                .filter(MorpheusActor::isAlive);
    }

    public double distanceTo(Movement other) {
        return position().distanceTo(other.position());
    }

    public void moveTo(double x, double y, double z) {
        place(x, y, z, false);
    }

    /**
     * Server only: moves the actor even if a client has authority. That client's earlier writes are then ignored, and no client
     * smooths the jump.
     */
    public void teleport(double x, double y, double z) {
        place(x, y, z, true);
    }

    public void face(double yaw) {
        int steps = steps(yaw);
        beforeWrite(false);
        if (isAttached()) {
            return;
        }
        fields[ActorType.YAW] = steps;
        afterWrite(false);
    }

    /** Sets the rotation. Angles that the declared {@link RotationAxes} leave out stay 0. */
    public void rotate(double yaw, double pitch, double roll) {
        int yawSteps = steps(yaw);
        int pitchSteps = steps(pitch);
        int rollSteps = steps(roll);
        beforeWrite(false);
        if (isAttached()) {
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

    /** On the server, a rider's pose changes only because its parent moved. That is not a client's write, so no callback runs. */
    @Override
    @Nullable
    Runnable takeChange() {
        Runnable change = super.takeChange();
        return isAttached() && actor.world().isServer() ? null : change;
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
        return parentField < 0 ? 0 : fields[parentField];
    }

    void setExact(double x, double y, double z) {
        exactX = x;
        exactY = y;
        exactZ = z;
    }

    private double[] inWorld() {
        return inWorld(0);
    }

    /** A client's actors are updated at different times, so on a client a chain of parents may briefly be broken or form a loop. */
    private double[] inWorld(int depth) {
        double[] pose = new double[Poses.SIZE];
        int key = local(pose);
        MorpheusActor parent =
                key == 0 || depth == Poses.MAX_DEPTH ? null : actor.host().parent(key);
        if (parent != null && parent.ownMovement != null) {
            Poses.place(pose, axes.angles, parent.ownMovement.inWorld(depth + 1));
        }
        return pose;
    }

    private void jump(double[] pose, int parentKey) {
        beforeWrite(true);
        for (int field = 0; field < ActorType.YAW + axes.angles; field++) {
            fields[field] = field < ActorType.YAW ? units(pose[field]) : steps(pose[field]);
        }
        fields[parentField] = parentKey;
        setExact(pose[0], pose[1], pose[2]);
        afterWrite(true);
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

    private void place(double x, double y, double z, boolean overruling) {
        int unitsX = units(x);
        int unitsY = units(y);
        int unitsZ = units(z);
        beforeWrite(overruling);
        if (isAttached()) {
            if (!overruling || !actor.world().isServer()) {
                return;
            }
            detach();
        }
        fields[0] = unitsX;
        fields[1] = unitsY;
        fields[2] = unitsZ;
        setExact(x, y, z);
        afterWrite(overruling);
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
