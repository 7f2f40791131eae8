package io.throng.system;

import static org.assertj.core.api.Assertions.assertThat;

import io.throng.base.internal.counters.Counter;
import io.throng.engine.internal.counters.EngineCounter;
import io.throng.engine.internal.persistence.CheckpointFormat;
import io.throng.engine.internal.world.GameWorld;
import io.throng.model.ArrayProperty;
import io.throng.model.BooleanProperty;
import io.throng.model.Component;
import io.throng.model.Condition;
import io.throng.model.FloatProperty;
import io.throng.model.GameMode;
import io.throng.model.IntProperty;
import io.throng.model.MorpheusActor;
import io.throng.model.Movement;
import io.throng.model.Property;
import io.throng.model.Rotation;
import io.throng.model.RotationAxes;
import io.throng.model.Vector3;
import io.throng.model.WorldSettings;
import io.throng.testkit.TestWorld;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/** Checkpoints that another version of the game, or of Throng, wrote. */
class PatchedCheckpointTest {
    /** Never to be regenerated: it stands for the files that are already out there. */
    private static final Path VERSION_1 = Path.of("src/test/resources/version-1.checkpoint");

    enum Metal {
        TIN,
        IRON,
        GOLD
    }

    enum Alloy {
        GOLD,
        BRONZE,
        TIN
    }

    record Sword(String name, Metal metal, int notches) {}

    record Blade(Alloy metal, int weight, String name, int notches) {}

    record Label(String name) {}

    record Mint(int notches) {
        Mint {
            if (notches > 0) {
                throw new IllegalArgumentException("it is used");
            }
        }
    }

    static final class Lock extends Component {
        final IntProperty code =
                intProperty("code", -5, 5).only(Condition.OWNER_ONLY).persistent();

        Lock(MorpheusActor actor) {
            super(actor, "lock");
        }
    }

    static final class Original extends MorpheusActor {
        final Movement movement = movement(RotationAxes.YAW_PITCH_ROLL).persistent();
        final BooleanProperty isOpen = booleanProperty("open").persistent();
        final IntProperty score = intProperty("score", 0, 1000).persistent();
        final Property<Long> serial = longProperty("serial").persistent();
        final FloatProperty heat = floatProperty("heat").persistent();
        final Property<Double> mass = doubleProperty("mass").persistent();
        final Property<Double> price = fixedProperty("price", -10, 10, 0.25).persistent();
        final Property<Vector3> wind = vectorProperty("wind", 10, 0.5).persistent();
        final Property<Rotation> vane = rotationProperty("vane", 3).persistent();
        final Property<Metal> metal = enumProperty("metal", Metal.TIN).persistent();
        final Property<String> motto = stringProperty("motto", 40).persistent();
        final Property<byte[]> seal = bytesProperty("seal", 4).persistent();
        final Property<Sword> sword =
                recordProperty("sword", new Sword("", Metal.TIN, 0)).persistent();
        final ArrayProperty<Sword> rack = arrayProperty("rack", Sword.class, 4).persistent();
        final Lock lock = new Lock(this);

        void fill() {
            movement.moveTo(1.5, -2, 3);
            movement.rotate(90, 45, -90);
            isOpen.set(true);
            score.set(500);
            serial.set(Long.MAX_VALUE);
            heat.set(0.1f);
            mass.set(1e-300);
            price.set(-2.75);
            wind.set(new Vector3(1, -0.5, 0));
            vane.set(new Rotation(45, 0, -135));
            metal.set(Metal.GOLD);
            motto.set("cafe");
            seal.set(new byte[] {0, -1});
            sword.set(new Sword("Né \"Fang\"\n", Metal.GOLD, 2));
            rack.setAll(List.of(new Sword("a", Metal.TIN, 1), new Sword("b", Metal.GOLD, -1)));
            lock.code.set(-4);
        }

        List<Object> all() {
            return List.of(
                    movement.pose(),
                    isOpen.get(),
                    score.get(),
                    serial.get(),
                    heat.get(),
                    mass.get(),
                    price.get(),
                    wind.get(),
                    vane.get(),
                    metal.get(),
                    motto.get(),
                    Arrays.toString(seal.get()),
                    sword.get(),
                    List.copyOf(rack.asList()),
                    lock.code.get());
        }
    }

    /** Everything that it keeps still fits. */
    static final class Widened extends MorpheusActor {
        final ArrayProperty<Blade> rack = arrayProperty("rack", Blade.class, 9).persistent();
        final IntProperty added = intProperty("added", 0, 9).initial(4).persistent();
        final Property<Blade> sword =
                recordProperty("sword", new Blade(Alloy.TIN, 12, "", 0)).persistent();
        final Property<Alloy> metal = enumProperty("metal", Alloy.BRONZE).persistent();
        final Property<Long> score = longProperty("score").persistent();
        final Property<Double> price = fixedProperty("price", -99, 99, 0.125).persistent();
    }

    /** Nothing fits whole. */
    static final class Narrowed extends MorpheusActor {
        final IntProperty score = intProperty("score", 0, 100).initial(1).persistent();
        final Property<byte[]> motto = bytesProperty("motto", 40).persistent();
        final IntProperty serial = intProperty("serial", 0, 9).persistent();
        final IntProperty open = intProperty("open", 0, 1).persistent();
        final Property<Double> price = fixedProperty("price", -10, 10, 1).persistent();
        final Property<Label> sword = recordProperty("sword", new Label("")).persistent();
        final ArrayProperty<Mint> rack = arrayProperty("rack", Mint.class, 4).persistent();
    }

    private final TestWorld world = TestWorld.of(game(Original.class, Original::new));
    private final Original original = world.server().gameState(Original.class);

    PatchedCheckpointTest() {
        original.fill();
        world.server().ban("mallory \"é\"", "speed\nhack");
    }

    @Test
    void version1IsStillRead() {
        TestWorld restored =
                TestWorld.of(game(Original.class, Original::new), WorldSettings.STANDARD.withCheckpoint(VERSION_1));

        assertThat(restored.server().gameState(Original.class).all()).isEqualTo(original.all());
        assertThat(restored.server().bans()).isEqualTo(Map.of("mallory \"é\"", "speed\nhack"));
        assertThat(((GameWorld) restored.server()).parts.counters.snapshot()).isEmpty();
    }

    @Test
    void version1IsStillWhatIsWritten() {
        byte[] file = CheckpointFormat.encode(
                ((GameWorld) world.server()).parts.persistence.capture().get());

        assertThat(VERSION_1).hasBinaryContent(file);
    }

    @Test
    void valuesFollowTheirNamesIntoWiderAndReorderedDeclarations() {
        TestWorld patched = world.restarted(game(Widened.class, Widened::new));
        Widened state = patched.server().gameState(Widened.class);

        assertThat(state.score.get()).isEqualTo(500);
        assertThat(state.price.get()).isEqualTo(-2.75);
        assertThat(state.metal.get()).isEqualTo(Alloy.GOLD);
        assertThat(state.added.get()).isEqualTo(4);
        assertThat(state.sword.get()).isEqualTo(new Blade(Alloy.GOLD, 12, "Né \"Fang\"\n", 2));
        assertThat(state.rack).containsExactly(new Blade(Alloy.TIN, 0, "a", 1), new Blade(Alloy.GOLD, 0, "b", -1));
        assertThat(count(patched, EngineCounter.SAVED_VALUES_CONVERTED)).isEqualTo(5);
    }

    @Test
    void playAfterAPatchSurvivesUndoingIt() {
        TestWorld patched = world.restarted(game(Widened.class, Widened::new));
        patched.server().gameState(Widened.class).score.set(501L);

        Original undone =
                patched.restarted(game(Original.class, Original::new)).server().gameState(Original.class);

        original.score.set(501);
        assertThat(undone.all()).isEqualTo(original.all());
    }

    @Test
    void whatDoesNotFitIsCountedAndComesBackWhenThePatchIsUndone() {
        TestWorld patched = world.restarted(game(Narrowed.class, Narrowed::new));
        Narrowed state = patched.server().gameState(Narrowed.class);

        assertThat(List.of(state.score.get(), state.serial.get(), state.open.get()))
                .containsExactly(1, 0, 0);
        assertThat(state.motto.get()).isEmpty();
        assertThat(state.rack).isEmpty();
        assertThat(state.price.get()).isEqualTo(-3);
        assertThat(state.sword.get()).isEqualTo(new Label("Né \"Fang\"\n"));
        assertThat(count(patched, EngineCounter.SAVED_VALUES_SET_ASIDE)).isEqualTo(15);

        state.score.set(2);
        TestWorld later = patched.restarted().restarted();
        assertThat(later.server().gameState(Narrowed.class).score.get()).isEqualTo(2);
        assertThat(count(later, EngineCounter.SAVED_VALUES_SET_ASIDE)).isEqualTo(15);

        TestWorld undone = later.restarted(game(Original.class, Original::new));
        assertThat(undone.server().gameState(Original.class).all()).isEqualTo(original.all());
    }

    @Test
    void aTypeThatIsRemovedAndPutBackHasItsValues() {
        TestWorld without = world.restarted(() -> types -> {});

        TestWorld again = without.restarted(game(Original.class, Original::new));

        assertThat(again.server().gameState(Original.class).all()).isEqualTo(original.all());
    }

    private static long count(TestWorld world, Counter counter) {
        return ((GameWorld) world.server()).parts.counters.get(counter);
    }

    private static <T extends MorpheusActor> Supplier<GameMode> game(Class<T> state, Supplier<T> factory) {
        return () -> types -> types.gameState(state, factory);
    }
}
