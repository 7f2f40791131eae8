package keep;

import io.throng.model.*;
import io.throng.replay.*;
import java.nio.file.Path;
import java.util.*;

public final class Game implements GameMode {
    public static final class State extends Chest {
        final MulticastRpc<String> news = multicastRpc("news", String.class, text -> lastNews = text).toEveryone();
        String lastNews;
    }

    public static final class Cart extends MorpheusActor {
        public record Reins(float pace) {}

        final Movement movement = movement(RotationAxes.YAW_PITCH);
        final FloatProperty speed = floatProperty("speed").predicted();
        final Drive<Reins> drive = drive(new Reins(0), this::step).onCorrection(() -> {});

        private void step(Reins reins, double seconds) {
            speed.set(reins.pace());
            movement.moveTo(Math.min(10, movement.x() + speed.get() * seconds), 0, 0);
        }
    }

    public static final class Diary extends MorpheusActor {
        final Property<String> text = stringProperty("text", 100);

        public Diary() {
            ownerOnly();
        }
    }

    final Replays replays = new Replays(ReplaySettings.in(Path.of("recordings")).withBloodstains(10, 2), new ReplayRules() {
        @Override
        public boolean mayUpload(Connection who, PayloadId id) {
            return who.playerId().equals("ada");
        }
    });
    final List<String> log = new ArrayList<>();

    @Override
    public void declare(ActorTypes types) {
        types.player(Knight.class, () -> new Knight(replays))
                .gameState(State.class, State::new)
                .add(Chest.class, Chest::new)
                .add(Cart.class, Cart::new)
                .add(Diary.class, Diary::new);
        replays.declare(types);
    }

    @Override
    public Optional<String> levelFile() {
        return Optional.of("level.toml");
    }

    @Override
    public void start(ServerWorld world) {
        world.keys(Chest.class).forEach(key -> world.spawn(Chest.class, key, chest -> {}));
    }

    @Override
    public void admit(ServerWorld world, Admission request) {
        world.offload(
                () -> !request.playerData().equals("spy"),
                isWelcome -> {
                    if (isWelcome) {
                        request.accept();
                    } else {
                        request.refuse("no spies");
                    }
                },
                failure -> request.refuse("try later"));
    }

    @Override
    public void join(ServerWorld world, Connection connection) {
        connection.player(Knight.class).orElseThrow().name.set(connection.playerId());
    }

    @Override
    public void leave(ServerWorld world, Connection connection) {
        log.add(connection.playerId() + " left");
    }

    @Override
    public void sublevelLoaded(World world, String sublevel) {
        log.add(sublevel + " loaded");
    }

    @Override
    public void sublevelUnloaded(World world, String sublevel) {
        log.add(sublevel + " unloaded");
    }
}
