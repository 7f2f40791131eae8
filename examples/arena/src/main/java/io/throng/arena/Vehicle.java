package io.throng.arena;

import io.throng.model.Condition;
import io.throng.model.Connection;
import io.throng.model.Drive;
import io.throng.model.FloatProperty;
import io.throng.model.Level;
import io.throng.model.MorpheusActor;
import io.throng.model.Movement;
import io.throng.model.NamedTimer;
import io.throng.model.Pose;
import io.throng.model.Property;
import io.throng.model.Rotation;
import io.throng.model.ServerRpc;
import io.throng.model.Vector3;
import java.time.Duration;
import java.util.Optional;

/**
 * A buggy with two seats. The server moves it, and whoever drives it owns it and predicts it. It refuels while it has no driver, and
 * goes back to where it started if it is left empty.
 */
public final class Vehicle extends MorpheusActor {
    private static final double REACH_METRES = 3;
    private static final double METRES_PER_SECOND = 15;
    private static final double DEGREES_PER_SECOND = 90;
    private static final double SECONDS_ON_A_TANK = 120;
    private static final double SECONDS_TO_REFUEL = 10;
    private static final Duration TOWED_AFTER = Duration.ofSeconds(30);

    private static final Vector3 BACK_SEAT = new Vector3(-1.1, 0, 0);

    /** Each is from -1 to 1. */
    public record Controls(float throttle, float turn) {
        static final Controls RELEASED = new Controls(0, 0);

        public Controls {
            if (Math.abs(throttle) > 1 || Math.abs(turn) > 1) {
                throw new IllegalArgumentException("controls go from -1 to 1");
            }
        }
    }

    public record Signal() {}

    public final Movement movement = movement();
    public final Property<Optional<Player>> driver =
            referenceProperty("driver", Player.class).level(Level.MIDGROUND);
    public final Property<Optional<Player>> passenger =
            referenceProperty("passenger", Player.class).level(Level.MIDGROUND);
    public final FloatProperty fuel =
            floatProperty("fuel").initial(1).only(Condition.OWNER_ONLY).predicted();
    public final Drive<Controls> drive = drive(Controls.RELEASED, this::step);

    /** Takes the driver's seat, or the back seat if somebody is driving. */
    public final ServerRpc<Signal> enter =
            serverRpc("enter", Signal.class, unused -> onEnter()).anyClient().vet((unused, caller) -> canEnter(caller));

    public final ServerRpc<Signal> leave = serverRpc(
                    "leave",
                    Signal.class,
                    unused -> caller().flatMap(caller -> caller.player(Player.class))
                            .ifPresent(this::eject))
            .anyClient();

    private final Property<Pose> home =
            recordProperty("home", new Pose(Vector3.ZERO, Rotation.NONE)).serverOnly();
    private final NamedTimer towing = namedTimer("towing", this::towHome);

    private void step(Controls controls, double seconds) {
        double throttle = fuel.get() > 0 ? controls.throttle() : 0;
        if (throttle == 0) {
            return;
        }
        double metres = throttle * METRES_PER_SECOND * seconds;
        double heading = Math.toRadians(movement.yaw());
        movement.moveTo(movement.x() + metres * Math.cos(heading), movement.y() + metres * Math.sin(heading), 0);
        movement.face(movement.yaw() + throttle * controls.turn() * DEGREES_PER_SECOND * seconds);
        fuel.set((float) Math.max(0, fuel.get() - Math.abs(throttle) * seconds / SECONDS_ON_A_TANK));
    }

    @Override
    protected void beginPlay() {
        if (hasAuthority()) {
            home.set(movement.pose());
        }
    }

    @Override
    protected void tick(double seconds) {
        if (hasAuthority() && fuel.get() < 1 && driver.get().isEmpty()) {
            fuel.set((float) Math.min(1, fuel.get() + seconds / SECONDS_TO_REFUEL));
        }
    }

    @Override
    protected void endPlay() {
        if (hasAuthority()) {
            driver.get().ifPresent(this::eject);
            passenger.get().ifPresent(this::eject);
        }
    }

    private boolean canEnter(Connection caller) {
        return (driver.get().isEmpty() || passenger.get().isEmpty())
                && caller.player(Player.class)
                        .filter(player ->
                                player.vehicle.get().isEmpty() && player.movement.distanceTo(movement) <= REACH_METRES)
                        .isPresent();
    }

    private void onEnter() {
        Player player = caller().orElseThrow().player(Player.class).orElseThrow();
        player.vehicle.set(Optional.of(this));
        towing.cancel();
        if (driver.get().isEmpty()) {
            driver.set(Optional.of(player));
            setOwner(player);
            player.movement.attachTo(movement, Vector3.ZERO, 0);
        } else {
            passenger.set(Optional.of(player));
            player.movement.attachTo(movement, BACK_SEAT, 0);
        }
    }

    /** Does nothing to a player who is in neither seat. */
    void eject(Player player) {
        if (!player.vehicle.get().equals(Optional.of(this))) {
            return;
        }
        player.vehicle.set(Optional.empty());
        player.movement.detach();
        if (driver.get().equals(Optional.of(player))) {
            driver.set(Optional.empty());
            clearOwner();
        } else {
            passenger.set(Optional.empty());
        }
        if (driver.get().isEmpty() && passenger.get().isEmpty()) {
            towing.after(TOWED_AFTER);
        }
    }

    private void towHome() {
        Vector3 place = home.get().position();
        movement.teleport(place.x(), place.y(), place.z());
        movement.face(home.get().rotation().yaw());
    }
}
