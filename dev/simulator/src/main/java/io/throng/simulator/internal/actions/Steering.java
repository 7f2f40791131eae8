package io.throng.simulator.internal.actions;

import io.throng.simulator.internal.game.Kart;
import io.throng.simulator.internal.game.Pedals;
import io.throng.simulator.internal.game.Subject;
import io.throng.simulator.internal.stage.Invariant;
import io.throng.simulator.internal.stage.Move;
import io.throng.simulator.internal.stage.Player;
import io.throng.simulator.internal.stage.Stage;
import io.throng.simulator.internal.truth.Life;
import io.throng.simulator.internal.truth.Press;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Has each driver give a new input for every tick, so that the server's steps can be told apart. */
public final class Steering implements Invariant {
    /** What one client last gave one kart, and on which tick of its own clock. */
    private record Grip(Press press, long tick) {}

    private final Stage stage;

    /** By the clients' copies. */
    private final Map<Kart, Grip> grips = new LinkedHashMap<>();

    private final Map<Kart, Player> copies = new LinkedHashMap<>();
    private final Set<Life> abandoned = new HashSet<>();
    private boolean isAtRest;

    public Steering(Stage stage) {
        this.stage = stage;
        stage.agenda.atRest(() -> {
            isAtRest = true;
            stage.server().actors(Kart.class).forEach(kart -> kart.drive.set(Pedals.IDLE));
        });
    }

    public List<Move> moves() {
        return List.of(
                Move.on("steer-on-server", 0.5, () -> anyKart(life -> life.addressee() == 0), this::steerOnServer),
                Move.on("take-kart-and-steer", 0.2, () -> anyKart(life -> life.authority() == 0), life -> {
                    stage.truth.setOwner(life, null);
                    life.actor().clearOwner();
                    steerOnServer(life);
                }));
    }

    @Override
    public void onBegin(int side, Subject actor) {
        if (side != SERVER && actor instanceof Kart kart) {
            copies.put(kart, stage.player(side));
        }
    }

    @Override
    public void afterStep() {
        copies.keySet().removeIf(kart -> !kart.isAlive());
        copies.forEach(this::steer);
    }

    /** No honest client gives this kart anything but the idle input from now on. */
    void abandon(Life kart) {
        abandoned.add(kart);
    }

    private void steer(Kart kart, Player player) {
        Grip grip = grips.get(kart);
        boolean isSteering =
                (kart.hasAuthority() || kart.isOwned()) && !isAtRest && !abandoned.contains(stage.lifeOf(kart));
        long tick = (long) (player.world().time() * player.world().tickHz());
        if (grip != null && (tick != grip.tick || !isSteering)) {
            grip.press.usesLeft = (int) Math.max(0, tick - grip.tick);
            grips.remove(kart);
            kart.drive.set(Pedals.IDLE);
        }
        if (isSteering && !grips.containsKey(kart)) {
            Press press = stage.truth.press(player.number, stage.lifeOf(kart), stage.random);
            grips.put(kart, new Grip(press, tick));
            kart.drive.set(press.pedals);
        }
    }

    private void steerOnServer(Life life) {
        Press press = stage.truth.press(SERVER, life, stage.random);
        stage.jury.onServerInput(press);
        ((Kart) life.actor()).drive.set(press.pedals);
    }

    private Optional<Life> anyKart(Predicate<Life> test) {
        return stage.anyLife(life -> life.actor() instanceof Kart && test.test(life));
    }
}
