package io.throng.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.throng.base.internal.bits.BitReader;
import io.throng.base.internal.text.SetupException;
import io.throng.model.internal.hosting.ActorClasses;
import io.throng.model.internal.settings.Profile;
import io.throng.model.internal.settings.TransferSettings;
import io.throng.model.internal.types.ActorType;
import io.throng.model.internal.types.Levels;
import io.throng.model.internal.types.WorldDescription;
import io.throng.model.internal.values.Codecs;
import io.throng.model.internal.values.ValueCodec;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DeclarationTest {
    enum Colour {
        RED,
        GREEN,
        BLUE
    }

    record Inner(boolean flag, double weight) {}

    record Everything(int count, long id, float power, String text, Colour colour, Inner inner) {}

    static final class Good extends MorpheusActor {
        final Property<String> name = stringProperty("name", 8);
        final FloatProperty charge = floatProperty("charge");
        final IntProperty health = intProperty("health", 0, 100).level(Level.MIDGROUND);
        final BooleanProperty lit = booleanProperty("lit").level(Level.BACKGROUND);
        final Movement movement = movement(RotationAxes.YAW_PITCH);
        final ServerRpc<Everything> use = serverRpc("use", Everything.class, value -> {});
    }

    static final class FarString extends MorpheusActor {
        final Property<String> name = stringProperty("name", 129).level(Level.BACKGROUND);
    }

    static final class Twice extends MorpheusActor {
        final IntProperty first = intProperty("hit", 0, 1);
        final ClientRpc<Integer> second = clientRpc("hit", Integer.class, value -> {});
    }

    static final class EmptyRange extends MorpheusActor {
        final IntProperty health = intProperty("health", 5, 1);
    }

    static final class OddArgument extends MorpheusActor {
        final ServerRpc<Thread> run = serverRpc("run", Thread.class, value -> {});
    }

    static final class WritesEarly extends MorpheusActor {
        WritesEarly() {
            intProperty("health", 0, 9).set(3);
        }
    }

    @Test
    void eachLevelCarriesAPrefixOfTheRow() {
        ActorType type = describe(Good.class, Good::new);

        assertThat(Levels.ALL.stream().map(type::fields)).containsExactly(7, 8, 9);
        assertThat(type.start(type.property("movement"))).isZero();
        assertThat(type.fieldBits(type.start(type.property("health")))).isEqualTo(7);
        assertThat(type.blobs()).isOne();
    }

    static final class Full extends MorpheusActor {
        Full(int background, int foreground) {
            movement();
            IntStream.range(4, background)
                    .forEach(i -> booleanProperty("far" + i).level(Level.BACKGROUND));
            IntStream.range(0, foreground).forEach(i -> booleanProperty("near" + i));
        }
    }

    @Test
    void theCountOfTeleportsDoesNotCountTowardTheLimits() {
        assertThat(describe(Full.class, () -> new Full(32, 224)).fields()).isEqualTo(257);
        assertThatThrownBy(() -> describe(Full.class, () -> new Full(33, 0))).hasMessageContaining("past 32");
        assertThatThrownBy(() -> describe(Full.class, () -> new Full(32, 225))).hasMessageContaining("past 256");
    }

    @Test
    void aDescriptionSurvivesTheWire() {
        ActorType type = describe(Good.class, Good::new);
        var world = new WorldDescription(Profile.HIGH_FIDELITY.settings(), TransferSettings.DEFAULT, List.of(type));

        WorldDescription copy = WorldDescription.decode(new BitReader().wrap(world.encode()));

        assertThat(copy.settings()).isEqualTo(world.settings());
        assertThat(copy.types().get(0).properties()).isEqualTo(type.properties());
        assertThat(copy.types().get(0).rpcs()).isEqualTo(type.rpcs());
    }

    @Test
    void recordsRoundTrip() {
        var value = new Everything(-7, Long.MIN_VALUE, 1.5f, "héllo ☃", Colour.BLUE, new Inner(true, -0.25));
        ValueCodec<Everything> codec = Codecs.of(Everything.class);

        assertThat(codec.decode(codec.encode(value), null)).isEqualTo(value);
    }

    @Test
    void aNanOrNullInAnArgumentIsNamed() {
        ValueCodec<Everything> codec = Codecs.of(Everything.class);

        assertThatThrownBy(() -> codec.encode(new Everything(0, 0, 0, "", Colour.RED, new Inner(true, Double.NaN))))
                .hasMessage("inner: weight: NaN is not a finite number");
        assertThatThrownBy(() -> codec.encode(new Everything(0, 0, 0, null, Colour.RED, new Inner(true, 0))))
                .hasMessage("text: the value is null");
    }

    @Test
    void anInvalidDeclarationNamesItsClassAndMember() {
        assertRefused(
                FarString.class,
                FarString::new,
                "FarString.name takes the strings below the foreground past 128 bytes");
        assertRefused(Twice.class, Twice::new, "Twice.hit is declared twice");
        assertRefused(EmptyRange.class, EmptyRange::new, "EmptyRange.health: its range 5..1 is empty");
        assertRefused(OddArgument.class, OddArgument::new, "OddArgument.run: Thread cannot be sent");
        assertRefused(WritesEarly.class, WritesEarly::new, "WritesEarly is not spawned");
    }

    private static <T extends MorpheusActor> void assertRefused(Class<T> type, Supplier<T> factory, String message) {
        assertThatThrownBy(() -> describe(type, factory))
                .isInstanceOf(SetupException.class)
                .hasMessageContaining(message);
    }

    private static <T extends MorpheusActor> ActorType describe(Class<T> type, Supplier<T> factory) {
        return ActorClasses.of(types -> types.add(type, factory)).types().get(0);
    }
}
