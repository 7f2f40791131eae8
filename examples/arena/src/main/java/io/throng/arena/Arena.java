package io.throng.arena;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.throng.model.ActorTypes;
import io.throng.model.Admission;
import io.throng.model.Connection;
import io.throng.model.GameMode;
import io.throng.model.ServerWorld;
import io.throng.replay.ReplaySettings;
import io.throng.replay.Replays;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;

/** Two teams in a field of wanderers, pickups, buggies and a ferry. Knocking out an opponent scores a point. */
public final class Arena implements GameMode {
    public static final double SQUARE_METRES_EACH = 16;

    private static final String WANDERER_PREFIX = "npc-";
    private static final String SUPPLY_DROP = "supply-drop";

    private final int wanderers;
    private final Replays replays;
    private final Squads squads = new Squads();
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
                .player(Player.class, () -> new Player(replays, squads))
                .gameState(Scoreboard.class, Scoreboard::new);
        replays.declare(types);
    }

    @Override
    public Optional<String> levelFile() {
        return Optional.of("arena.toml");
    }

    @Override
    public void admit(ServerWorld world, Admission request) {
        if (request.playerId().startsWith(WANDERER_PREFIX)) {
            request.refuse("names that start with " + WANDERER_PREFIX + " are for wanderers");
        } else {
            request.accept();
        }
    }

    @Override
    public void start(ServerWorld world) {
        // A level file given in place of the arena's own may have no supply drop.
        if (world.allSublevels().contains(SUPPLY_DROP)) {
            world.every(Duration.ofMinutes(1), () -> {
                world.load(SUPPLY_DROP);
                world.after(Duration.ofSeconds(20), () -> world.unload(SUPPLY_DROP));
            });
        }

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
