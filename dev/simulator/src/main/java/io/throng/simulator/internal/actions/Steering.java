package io.throng.simulator.internal.actions;

import io.throng.simulator.internal.game.Kart;
import io.throng.simulator.internal.game.Pedals;
import io.throng.simulator.internal.game.Subject;
import io.throng.simulator.internal.stage.Invariant;
import io.throng.simulator.internal.stage.Move;
import io.throng.simulator.internal.stage.Player;
import io.throng.simulator.internal.stage.Stage;
import io.throng.simulator.internal.truth.Input;
import io.throng.simulator.internal.truth.Life;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Has each driver give a new input for every tick, so that the server's steps can be told apart. */
public final class Steering implements Invariant {
    /** The input that a client last gave a kart, and the tick on that client's clock when it did. */
    private record Held(Input input, long tick) {}

    private final Stage stage;

    /** Keyed by each client's copy of a kart. */
    private final Map<Kart, Held> heldInputs = new LinkedHashMap<>();

    private final Map<Kart, Player> copies = new LinkedHashMap<>();
    private final Set<Life> abandoned = new HashSet<>();
    private boolean isAtRest;

    public Steering(Stage stage) {
        this.stage = stage;
        stage.agenda.atRest(() -> {
            isAtRest = true;
            stage.timeline.whenServerCanAct(
                    () -> stage.server().actors(Kart.class).forEach(kart -> kart.drive.set(Pedals.IDLE)));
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

    /** From now on, honest clients give this kart only the idle input. */
    void abandon(Life kart) {
        abandoned.add(kart);
    }

    private void steer(Kart kart, Player player) {
        Held held = heldInputs.get(kart);
        boolean isSteering =
                (kart.hasAuthority() || kart.isOwned()) && !isAtRest && !abandoned.contains(stage.lifeOf(kart));
        double heldSeconds = player.simulated.client().link().clock().heldSeconds();
        long tick =
                (long) ((player.world().time() + heldSeconds) * player.world().tickHz());
        if (held != null && (tick != held.tick || !isSteering)) {
            held.input.usesLeft = (int) Math.max(0, tick - held.tick);
            heldInputs.remove(kart);
            kart.drive.set(Pedals.IDLE);
        }
        if (isSteering && !heldInputs.containsKey(kart)) {
            Input input = stage.truth.input(player.number, stage.lifeOf(kart), stage.random);
            heldInputs.put(kart, new Held(input, tick));
            kart.drive.set(input.pedals);
        }
    }

    private void steerOnServer(Life life) {
        Input input = stage.truth.input(SERVER, life, stage.random);
        stage.checks.all.onServerInput(input);
        ((Kart) life.actor()).drive.set(input.pedals);
    }

    private Optional<Life> anyKart(Predicate<Life> test) {
        return stage.anyLife(life -> life.actor() instanceof Kart && test.test(life));
    }
}
