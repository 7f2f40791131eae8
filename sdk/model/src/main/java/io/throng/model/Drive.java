package io.throng.model;

import static java.util.Objects.requireNonNull;

import io.throng.base.internal.bits.BitReader;
import io.throng.model.internal.counters.GameCounter;
import io.throng.model.internal.driving.InputQueue;
import io.throng.model.internal.driving.Inputs;
import io.throng.model.internal.hosting.DriveHandle;
import io.throng.model.internal.hosting.ServerHost;
import io.throng.model.internal.values.Codecs;
import io.throng.model.internal.values.Shape;
import io.throng.model.internal.values.ValueCodec;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Lets a client drive an actor that the server moves: a vehicle, or an avatar in a game that trusts nobody. The driver is
 * the actor's authoritative client, or else its owning connection.
 *
 * <p>The driver's input goes to the server on every tick, and both run the same step on it. So the driver sees the result
 * at once, and is corrected only where the server came to another.
 *
 * <pre>{@code
 * final Movement movement = movement();
 * final FloatProperty speed = floatProperty("speed").predicted();
 * final Drive<Pedals> drive = drive(Pedals.RELEASED, this::step);
 * }</pre>
 *
 * @param <I> the input: a record of numbers, booleans and enums
 */
public final class Drive<I extends Record> {
    private static final int MAX_INPUT_BYTES = 64;
    private static final int STATES_PER_SECOND = 10;

    /**
     * Moves the actor by one tick. It may depend on the input, the movement and the {@link Replicated#predicted} properties,
     * and on a client may write only those. Anything else that it reads may differ there, and costs a correction.
     */
    public interface Step<I> {
        void apply(I input, double seconds);
    }

    final MorpheusActor actor;
    final DriveHandle handle = new Hosted();
    final I idle;
    final ValueCodec<I> codec;
    I input;

    private final Step<I> step;
    private final List<Runnable> onCorrection = new ArrayList<>(0);
    private @Nullable Prediction<I> prediction;
    private @Nullable Connection driver;
    private @Nullable InputQueue<I> queue;

    /** On a client, the newest tick that it had heard of when the game gave {@link #input}. */
    private int givenTick;

    @SuppressWarnings("unchecked") // A record's class is final.
    Drive(MorpheusActor actor, I idle, Step<I> step) {
        this.actor = actor;
        this.step = requireNonNull(step, "step");
        codec = Codecs.of((Class<I>) idle.getClass());
        Shape shape = codec.shape();
        if (!shape.isFixedSize() || shape.hasReferences() || shape.maxBytes() > MAX_INPUT_BYTES) {
            throw new IllegalArgumentException(actor + ".drive: an input is up to " + MAX_INPUT_BYTES
                    + " bytes of numbers, booleans and enums, and this is " + shape);
        }
        this.idle = codec.decode(codec.encode(idle), null);
        input = this.idle;
    }

    /**
     * Sets the input for the coming ticks. It counts on the driver, and on the server while there is no driver. Anywhere
     * else it does nothing. A change of
     * driver puts it back to the idle one, which is also what the server uses after a quarter of a second's silence.
     */
    public void set(I next) {
        if (actor.world().isServer()) {
            // Its first driver may have yet to be noticed, which would wipe this input.
            followDriver();
        }
        try {
            I checked = codec.decode(codec.encode(next), null);
            input = actor.world().isServer() || isDriver() ? checked : idle;
            givenTick = actor.world().tick();
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(actor + ".drive: " + e.getMessage(), e);
        }
    }

    /** Whether this client is the driver, and the actor's values are its own prediction. */
    public boolean isPredicting() {
        return prediction != null && prediction.isActive();
    }

    /** Whether the step that is running is a repeat, after a correction. Leave sounds and effects out of those. */
    public boolean isReplaying() {
        return prediction != null && prediction.isReplaying;
    }

    /** Runs on the driver once a wrong prediction has been put right. */
    public Drive<I> onCorrection(Runnable callback) {
        actor.checkDeclaring("drive");
        onCorrection.add(requireNonNull(callback, "callback"));
        return this;
    }

    @Nullable
    Prediction<I> prediction() {
        return prediction;
    }

    void step(I applied) {
        if (actor.isAlive()) {
            actor.guarded(() -> step.apply(applied, 1.0 / actor.world().tickHz()));
        }
    }

    /** The server's tick. */
    void serve() {
        followDriver();
        InputQueue<I> inputs = queue;
        if (inputs == null) {
            step(input);
            return;
        }
        inputs.advance(idle, this::step);
        World world = actor.world();
        boolean isDue = (world.tick() + actor.id()) % Math.max(1, world.tickHz() / STATES_PER_SECOND) == 0;
        if (isDue && inputs.applied() != 0 && actor.isAlive() && inputs.equals(queue)) {
            actor.host().sendDrive(DrivenState.of(actor).encode(actor, world.tick(), inputs.applied()));
        }
    }

    private boolean isDriver() {
        return actor.isAlive() && (actor.hasAuthority() || actor.isOwned());
    }

    /** On the server: starts a new spell if the driver has changed. */
    private void followDriver() {
        ServerHost host = actor.serverHost("drive");
        Connection now = host.client();
        if (Objects.equals(now, driver)) {
            return;
        }
        driver = now;
        input = idle;
        queue = now == null ? null : new InputQueue<>(actor.world().tickHz(), host.counters());
    }

    /** Each message names it, so that the engine knows input from an earlier spell. The idle input suits any spell. */
    int givenTick() {
        return input.equals(idle) ? actor.world().tick() : givenTick;
    }

    private final class Hosted implements DriveHandle {
        @Override
        public void onOwnerChanged() {
            followDriver();
        }

        @Override
        public void onInputs(BitReader in) {
            Inputs<I> inputs = Inputs.read(in, codec);
            followDriver();
            // The idle input stands in for a refused one, so that its number is answered and the driver corrected.
            List<I> latest = new ArrayList<>(inputs.latest());
            actor.host().counters().add(GameCounter.CALLS_INVALID, latest.size() < Inputs.CARRIED ? 1 : 0);
            latest.addAll(Collections.nCopies(Inputs.CARRIED - latest.size(), idle));
            requireNonNull(queue).add(new Inputs<>(inputs.number(), latest));
        }

        @Override
        public void onState(BitReader state) {
            if (prediction != null && prediction.reconcile(state)) {
                onCorrection.forEach(actor::guarded);
            }
        }

        @Override
        public void onSpell(int sinceTick) {
            if (givenTick < sinceTick) {
                input = idle;
            }
        }

        @Override
        public boolean predict() {
            boolean isDriver = isDriver();
            if (isDriver) {
                prediction = prediction == null ? new Prediction<>(Drive.this) : prediction;
                prediction.advance();
            } else if (prediction != null) {
                prediction.stop();
                input = idle;
            }
            return isDriver;
        }
    }
}
