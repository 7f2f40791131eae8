package io.throng.arena;

import io.throng.model.Condition;
import io.throng.model.Connection;
import io.throng.model.Level;
import io.throng.model.MorpheusActor;
import io.throng.model.Movement;
import io.throng.model.Property;
import io.throng.model.ServerRpc;
import java.util.Optional;

/** A buggy. The server moves it, and whoever drives it owns it. */
public final class Vehicle extends MorpheusActor {
    private static final double REACH_METRES = 3;
    private static final double METRES_PER_SECOND = 15;
    private static final double DEGREES_PER_SECOND = 90;
    private static final double SECONDS_ON_A_TANK = 120;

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
    public final Property<Double> fuel =
            fixedProperty("fuel", 0, 1, 0.01).initial(1.0).only(Condition.OWNER_ONLY);

    public final ServerRpc<Signal> enter =
            serverRpc("enter", Signal.class, unused -> onEnter()).anyClient().vet((unused, caller) -> canEnter(caller));

    public final ServerRpc<Signal> leave = serverRpc("leave", Signal.class, unused -> eject());

    /** Send it on every frame. The next one makes up for one that is lost. */
    public final ServerRpc<Controls> steer =
            serverRpc("steer", Controls.class, this::onSteer).unreliable();

    private Controls controls = Controls.RELEASED;
    private double exactFuel = 1;

    @Override
    protected void tick(double seconds) {
        if (!hasAuthority() || driver.get().isEmpty()) {
            return;
        }
        double throttle = exactFuel > 0 ? controls.throttle() : 0;
        double metres = throttle * METRES_PER_SECOND * seconds;
        double heading = Math.toRadians(movement.yaw());
        movement.moveTo(movement.x() + metres * Math.cos(heading), movement.y() + metres * Math.sin(heading), 0);
        movement.face(movement.yaw() + throttle * controls.turn() * DEGREES_PER_SECOND * seconds);
        exactFuel = Math.max(0, exactFuel - Math.abs(throttle) * seconds / SECONDS_ON_A_TANK);
        fuel.set(exactFuel);
    }

    @Override
    protected void endPlay() {
        if (hasAuthority()) {
            eject();
        }
    }

    private boolean canEnter(Connection caller) {
        return driver.get().isEmpty()
                && caller.player(Player.class)
                        .filter(player ->
                                player.vehicle.get().isEmpty() && player.movement.distanceTo(movement) <= REACH_METRES)
                        .isPresent();
    }

    private void onEnter() {
        Connection caller = caller().orElseThrow();
        Player player = caller.player(Player.class).orElseThrow();
        controls = Controls.RELEASED;
        driver.set(Optional.of(player));
        player.vehicle.set(Optional.of(this));
        setOwner(player);
        serverWorld().focus(caller).follow(this);
    }

    private void onSteer(Controls next) {
        controls = next;
    }

    private void eject() {
        driver.get().ifPresent(player -> {
            player.vehicle.set(Optional.empty());
            player.movement.teleport(movement.x(), movement.y(), 0);
            serverWorld().focus(player.authoritativeClient().orElseThrow()).resetViewpoint();
        });
        driver.set(Optional.empty());
        clearOwner();
    }
}
