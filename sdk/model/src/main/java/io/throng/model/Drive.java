package io.throng.model;

import static java.util.Objects.requireNonNull;

import io.throng.base.internal.bits.BitReader;
import io.throng.base.internal.bits.MalformedException;
import io.throng.model.internal.counters.GameCounter;
import io.throng.model.internal.driving.InputQueue;
import io.throng.model.internal.driving.Inputs;
import io.throng.model.internal.hosting.DriveHandle;
import io.throng.model.internal.hosting.ServerHost;
import io.throng.model.internal.patches.Translation;
import io.throng.model.internal.values.Codecs;
import io.throng.model.internal.values.Shape;
import io.throng.model.internal.values.ValueCodec;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Lets a client drive an actor that the server moves: a vehicle, or an avatar in a game that does not trust its clients. The driver
 * is the actor's authoritative client, or else its owning connection.
 *
 * <p>The driver's input goes to the server on every tick, and both sides run the same step on that input. The driver sees the
 * result at once, and is corrected only if the server's result differs.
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
     * Moves the actor by one tick. A step should read only the input, the movement and the {@link Replicated#predicted} properties:
     * other state may differ on the client, which causes a correction. On a client it may write only that state.
     */
    public interface Step<I> {
        void apply(I input, double seconds);
    }

    final MorpheusActor actor;
    final DriveHandle handle = new Hosted();
    final I idle;
    final ValueCodec<I> codec;
    I input;

    /** The codec of the inputs that a client sends, which are in the server's shape. */
    ValueCodec<I> sentCodec;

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
        sentCodec = codec;
        this.idle = codec.decode(codec.encode(idle), null);
        input = this.idle;
    }

    /**
     * Sets the input for the coming ticks. This has an effect only on the driver, or on the server while there is no driver. The
     * input returns to idle when the driver changes. The server also uses the idle input once the driver has been silent for 0.25
     * s.
     */
    public void set(I next) {
        if (actor.world().isServer()) {
            // A change of driver resets the input, so notice any pending change before storing this one.
            followDriver();
        }
        try {
            I checked = codec.decode(codec.encode(next), null);
            sentCodec.encode(checked);
            if (actor.host() instanceof ServerHost server && !checked.equals(input)) {
                server.onStateChanged();
            }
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

    /** Whether the step that is running is a repeat, after a correction. Skip sounds and effects in a repeated step. */
    public boolean isReplaying() {
        return prediction != null && prediction.isReplaying;
    }

    /** Adds a callback that runs on the driver after each correction of a wrong prediction. */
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

    /** Runs one server tick: applies the driver's inputs, and sends the driver the resulting state when that is due. */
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

    /** On the server: if the driver has changed, discards the old driver's inputs. */
    private void followDriver() {
        ServerHost host = actor.serverHost("drive");
        Connection now = host.client();
        if (Objects.equals(now, driver)) {
            return;
        }
        driver = now;
        input = idle;
        host.onStateChanged();
        queue = now == null ? null : new InputQueue<>(actor.world().tickHz(), host.counters());
    }

    /**
     * The tick that is sent with each input, so that the engine can drop input from an earlier period of ownership. The idle input
     * is valid in any period, so it is sent with the newest tick.
     */
    int givenTick() {
        return input.equals(idle) ? actor.world().tick() : givenTick;
    }

    private final class Hosted implements DriveHandle {
        @Override
        public byte[] input() {
            return codec.encode(input);
        }

        @Override
        public void restoreInput(byte[] encoded) {
            input = codec.decode(encoded, null);
        }

        @Override
        public int passedInput() {
            return queue == null ? 0 : queue.passed();
        }

        @Override
        public void resumeAfter(int number) {
            followDriver();
            if (queue != null) {
                queue.resumeAfter(number);
            }
        }

        @Override
        public void forgetServer() {
            if (prediction != null) {
                prediction.stop();
                prediction.forgetInputs();
            }
            input = idle;
            sentCodec = codec;
        }

        @Override
        public void translate(Translation translation, Shape serversInput) {
            sentCodec = new ValueCodec<>(
                    serversInput,
                    (out, value) -> {
                        try {
                            translation.toServer().convert(new BitReader().wrap(codec.encode(value)), out);
                        } catch (MalformedException e) {
                            throw new IllegalArgumentException(
                                    "the server's version of the game cannot hold this: " + e.getMessage(), e);
                        }
                    },
                    (in, world) -> {
                        throw new IllegalStateException("a client reads no input");
                    });
        }

        @Override
        public void onOwnerChanged() {
            followDriver();
        }

        @Override
        public void onInputs(BitReader in) {
            Inputs<I> inputs = Inputs.read(in, codec);
            followDriver();
            // The idle input replaces an invalid one, so that the server still reports its number and corrects the
            // driver.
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
        public void onNewPeriod(int sinceTick) {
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
