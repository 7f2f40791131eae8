package io.throng.simulator.internal.actions;

import io.throng.model.Connection;
import io.throng.simulator.internal.game.Beacon;
import io.throng.simulator.internal.game.Board;
import io.throng.simulator.internal.game.Crate;
import io.throng.simulator.internal.game.Drone;
import io.throng.simulator.internal.game.Gem;
import io.throng.simulator.internal.game.Kart;
import io.throng.simulator.internal.game.Litter;
import io.throng.simulator.internal.game.Pawn;
import io.throng.simulator.internal.game.PoseVariable;
import io.throng.simulator.internal.game.Prop;
import io.throng.simulator.internal.game.Subject;
import io.throng.simulator.internal.game.Variable;
import io.throng.simulator.internal.game.Wardrobe;
import io.throng.simulator.internal.game.Witness;
import io.throng.simulator.internal.stage.Invariant;
import io.throng.simulator.internal.stage.Move;
import io.throng.simulator.internal.stage.Player;
import io.throng.simulator.internal.stage.Stage;
import io.throng.simulator.internal.truth.Life;
import java.util.List;
import java.util.Optional;

/** Spawns and destroys actors, and keeps the model's roster as players come and go. */
public final class Population implements Invariant {
    private static final int MAX_AUTHORED = 4;

    private final Stage stage;

    private final Hiding hiding;

    public Population(Stage stage, Hiding hiding) {
        this.hiding = hiding;
        this.stage = stage;
    }

    /** Fills the world, before its first tick. */
    public void start() {
        enrol(stage.server().gameState(Board.class), Witness.SERVER);
        for (int i = 0; i < stage.setup.actors(); i++) {
            spawn(
                    switch (i % 10) {
                        case 6 -> i % 20 == 6 ? Litter.class : Crate.class;
                        case 7 -> i % 20 == 7 ? Wardrobe.class : Crate.class;
                        case 8 -> Prop.class;
                        case 9 -> Gem.class;
                        default -> Crate.class;
                    });
        }
        spawn(Kart.class);
        spawn(Kart.class);
    }

    public List<Move> moves() {
        return List.of(
                spawning("spawn", 3, Crate.class),
                spawning("spawn-prop", 0.4, Prop.class),
                spawning("spawn-litter", 0.2, Litter.class),
                spawning("spawn-wardrobe", 0.6, Wardrobe.class),
                spawning("spawn-private", 1, Gem.class),
                spawning("spawn-unranked", 0.3, Beacon.class),
                spawning("spawn-kart", 0.3, Kart.class),
                Move.on("spawn-for-client", 1, () -> stage.anyPlayer(this::hasRoom), this::spawnFor),
                Move.on(
                        "spawn-for-spectator",
                        0.2,
                        () -> stage.anyPlayer(player ->
                                player.isSpectator && player.openConnection().isPresent()),
                        this::embody),
                Move.on("destroy", 5, () -> stage.anyLife(life -> !isFixture(life)), this::destroy),
                Move.on(
                        "destroy-carrier",
                        0.5,
                        () -> stage.anyLife(life -> life.depth() > 0)
                                .flatMap(Life::carrier)
                                .filter(life -> !isFixture(life)),
                        this::destroy),
                Move.on("spawn-and-destroy", 0.5, () -> Optional.of(spawn(Crate.class)), this::destroy));
    }

    @Override
    public void onJoin(int player, Connection connection) {
        stage.player(player).connection = connection;
        connection.player(Pawn.class).ifPresent(pawn -> enrol(pawn, player));
    }

    @Override
    public void onLeave(int player) {
        stage.player(player).connection = null;
        List.copyOf(stage.truth.living()).stream()
                .filter(life -> life.authority() == player)
                .forEach(stage.truth::destroy);
    }

    /** Whether an actor is the game state or a player's pawn. No move destroys those or gives them an owner. */
    static boolean isFixture(Life life) {
        return life.actor() instanceof Board || life.actor() instanceof Pawn;
    }

    private Move spawning(String name, double perSecond, Class<? extends Subject> type) {
        return new Move(name, perSecond, () -> {
            spawn(type);
            return true;
        });
    }

    private Life spawn(Class<? extends Subject> type) {
        return stage.lifeOf(stage.server().spawn(type, actor -> enrol(actor, Witness.SERVER)));
    }

    private boolean hasRoom(Player player) {
        return player.openConnection().isPresent()
                && stage.truth.living().stream()
                                .filter(life -> life.authority() == player.number)
                                .count()
                        < MAX_AUTHORED;
    }

    private void spawnFor(Player player) {
        Class<? extends Subject> type =
                switch (stage.random.nextInt(8)) {
                    case 0 -> Kart.class;
                    case 1, 2 -> Wardrobe.class;
                    case 3, 4 -> Gem.class;
                    default -> Drone.class;
                };
        stage.server().spawn(type, player.openConnection().orElseThrow(), actor -> enrol(actor, player.number));
    }

    private void embody(Player player) {
        player.isSpectator = false;
        stage.server().spawn(Pawn.class, player.openConnection().orElseThrow(), pawn -> enrol(pawn, player.number));
    }

    void destroy(Life life) {
        stage.truth.destroy(life);
        stage.server().destroy(life.actor());
    }

    private void enrol(Subject actor, int authority) {
        Life life = stage.truth.spawn(actor, authority);
        for (Variable variable : actor.variables()) {
            boolean isLeftBlank = !(variable instanceof PoseVariable) && stage.random.nextInt(4) == 0;
            stage.truth.record(
                    life, variable, isLeftBlank ? variable.blank() : variable.write(stage.supply, variable.blank()));
        }
        hiding.onSetUp(life);
    }
}
