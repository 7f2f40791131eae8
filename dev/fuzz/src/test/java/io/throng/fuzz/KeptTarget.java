package io.throng.fuzz;

import static io.throng.fuzz.Oracle.check;

import io.throng.base.internal.bits.MalformedException;
import io.throng.engine.internal.core.Engine;
import io.throng.engine.internal.core.EngineSettings;
import io.throng.engine.internal.levels.LevelText;
import io.throng.engine.internal.persistence.Checkpoint;
import io.throng.engine.internal.persistence.CheckpointFormat;
import io.throng.engine.internal.world.GameWorld;
import io.throng.fuzz.Zoo.Diet;
import io.throng.fuzz.Zoo.Meal;
import io.throng.model.ArrayProperty;
import io.throng.model.MorpheusActor;
import io.throng.model.internal.counters.GameCounter;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/** A checkpoint's file. One that is accepted must restore without any exception, and then save and restore again. */
final class KeptTarget implements Target {
    /** Chosen by an input's first byte. No mutated file would pass its checksum, so {@code BODY} has a valid one added. */
    private enum Form {
        FILE,
        BODY
    }

    static final class Larder extends MorpheusActor {
        final ArrayProperty<Meal> meals = arrayProperty("meals", Meal.class, 4).persistent();

        Larder() {
            movement().persistent();
            booleanProperty("open").persistent();
            intProperty("count", -3, 9).persistent();
            longProperty("serial").persistent();
            doubleProperty("mass").persistent();
            fixedProperty("price", 0, 10, 0.1).persistent();
            stringProperty("label", 8).initial("jam").persistent();
            bytesProperty("stamp", 4).initial(new byte[] {1, 2}).persistent();
            recordProperty("best", new Meal(Diet.FISH, true, 2)).persistent();
        }
    }

    @Override
    public List<byte[]> seeds() {
        GameWorld world = newWorld();
        world.loop.start();
        world.ban("mallory", "spam");
        world.gameState(Larder.class).meals.add(new Meal(Diet.HAY, false, 0.5f));
        byte[] file = save(world);
        int bodyAt = 0;
        while (file[bodyAt] != '{') {
            bodyAt++;
        }
        return List.of(
                Frame.join(List.of(Frame.of(Form.FILE, file))),
                Frame.join(List.of(Frame.of(Form.BODY, Arrays.copyOfRange(file, bodyAt, file.length)))));
    }

    @Override
    public Consumer<byte[]> prepare() {
        GameWorld first = newWorld();
        GameWorld second = newWorld();
        return input -> {
            if (input.length == 0) {
                return;
            }
            var frame = new Frame(input[0] & 0xFF, Arrays.copyOfRange(input, 1, input.length));
            Checkpoint checkpoint;
            try {
                checkpoint = CheckpointFormat.decode(
                        frame.action(Form.values()) == Form.FILE ? frame.body() : CheckpointFormat.seal(frame.body()));
            } catch (MalformedException declared) {
                return;
            }
            start(first, checkpoint);
            start(second, CheckpointFormat.decode(save(first)));
            check(second.bans().equals(checkpoint.bans()), "a ban was lost");
            check(
                    second.gameState(Larder.class)
                            .meals
                            .asList()
                            .equals(first.gameState(Larder.class).meals.asList()),
                    "a value was lost");
        };
    }

    private static void start(GameWorld world, Checkpoint checkpoint) {
        world.parts.persistence.restore(checkpoint);
        world.loop.start();
        check(world.parts.counters.get(GameCounter.GAME_EXCEPTIONS) == 0, "the game threw");
    }

    private static byte[] save(GameWorld world) {
        return CheckpointFormat.encode(world.parts.persistence.capture().get());
    }

    private static GameWorld newWorld() {
        return new Engine(
                        types -> types.gameState(Larder.class, Larder::new),
                        LevelText.NONE,
                        EngineSettings.of(Zoo.SETTINGS),
                        1,
                        Runnable::run,
                        0)
                .world();
    }
}
