package io.throng.arena;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.throng.model.ActorTypes;
import io.throng.model.Admission;
import io.throng.model.Connection;
import io.throng.model.Disposable;
import io.throng.model.GameMode;
import io.throng.model.ServerWorld;
import io.throng.model.Takeover;
import io.throng.replay.ReplaySettings;
import io.throng.replay.Replays;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;

/** Two teams in a field of wanderers, pickups, buggies and a ferry. Knocking out an opponent scores a point. */
public final class Arena implements GameMode {
    public static final double SQUARE_METRES_EACH = 16;

    private static final String WANDERER_PREFIX = "npc-";

    private final int wanderers;
    private final Replays replays;

    /** Where each wanderer means to go. Nobody can tell if one changes its mind, so a takeover keeps only where it is. */
    @Disposable
    private final Map<Wanderer, Stroll> strolls = new LinkedHashMap<>();

    /** An empty arena, which is also all that a client needs. */
    public Arena() {
        this(0);
    }

    public Arena(int wanderers) {
        this(wanderers, Path.of(System.getProperty("user.home"), ".throng", "replays"));
    }

    public Arena(int wanderers, Path recordings) {
        this(wanderers, new Replays(ReplaySettings.in(recordings), new Defeats()));
    }

    /** With other rules or limits for its replays. */
    public Arena(int wanderers, Replays replays) {
        this.wanderers = wanderers;
        this.replays = replays;
    }

    /** Where a client finds the ghosts to draw. */
    public Replays replays() {
        return replays;
    }

    @Override
    public void declare(ActorTypes types) {
        types.add(Wanderer.class, Wanderer::new)
                .add(Pickup.class, Pickup::new)
                .add(Item.class, Item::new)
                .add(Vehicle.class, Vehicle::new)
                .add(Ferry.class, Ferry::new)
                .player(Player.class, () -> new Player(replays))
                .gameState(Scoreboard.class, Scoreboard::new);
        replays.declare(types);
    }

    @Override
    public Optional<String> levelFile() {
        return Optional.of("arena.toml");
    }

    @Override
    public boolean canBeTakenOver() {
        return true;
    }

    @Override
    public void admit(ServerWorld world, Admission request) {
        if (request.playerId().startsWith(WANDERER_PREFIX)) {
            request.refuse("names that start with " + WANDERER_PREFIX + " are for wanderers");
        } else if (request.playerData().equals(Admission.ASKS_TO_SPECTATE)) {
            request.asSpectator().accept();
        } else {
            request.accept();
        }
    }

    @Override
    public void start(ServerWorld world) {
        world.gameState(Scoreboard.class).supplyDrop.start();

        var ground = Stroll.Ground.squareFor(wanderers, SQUARE_METRES_EACH);
        var random = new SplittableRandom(1);
        for (int i = 0; i < wanderers; i++) {
            int number = i;
            world.spawn(Wanderer.class, wanderer -> {
                enrol(wanderer, WANDERER_PREFIX + number, number);
                strolls.put(wanderer, new Stroll(ground, random.split()));
            });
        }
        Show.start(world);
    }

    /** The crowd is the old engine's, whatever number this engine was given. */
    @Override
    public void tookOver(ServerWorld world, Takeover takeover) {
        List<Wanderer> crowd = world.actors(Wanderer.class).stream()
                .filter(wanderer -> wanderer.startupName().isEmpty())
                .toList();
        var ground = Stroll.Ground.squareFor(crowd.size(), SQUARE_METRES_EACH);
        var random = new SplittableRandom(world.tick());
        crowd.forEach(wanderer -> strolls.put(wanderer, new Stroll(ground, random.split(), wanderer.movement.pose())));
    }

    @Override
    public void tick(ServerWorld world, double seconds) {
        strolls.forEach((wanderer, stroll) -> {
            stroll.advance(seconds);
            wanderer.movement.moveTo(stroll.x(), stroll.y(), stroll.z());
            wanderer.movement.face(stroll.yaw());
        });
    }

    @Override
    public void join(ServerWorld world, Connection player) {
        if (player.isSpectator()) {
            return;
        }
        enrol(player.player(Player.class).orElseThrow(), player.playerId(), player.id());
    }

    /** Names a new figure, and puts it in a team by its number. */
    public static void enrol(Figure figure, String name, int number) {
        // Eight code points always fit in the name's 32 bytes.
        boolean fits = name.getBytes(UTF_8).length <= 32;
        figure.name.set(fits ? name : name.substring(0, name.offsetByCodePoints(0, 8)));
        figure.team.set(number % 2);
    }
}
