package io.throng.model.internal.patches;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.throng.base.internal.bits.BitReader;
import io.throng.base.internal.bits.BitWriter;
import io.throng.base.internal.bits.MalformedException;
import io.throng.model.Fallback;
import io.throng.model.Limit;
import io.throng.model.MorpheusActor;
import io.throng.model.internal.hosting.ActorClasses;
import io.throng.model.internal.values.Codecs;
import io.throng.model.internal.values.Shape;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class ConversionsTest {
    enum Old {
        A,
        @Fallback
        B
    }

    enum Strict {
        A,
        B
    }

    enum Grown {
        C,
        B,
        A
    }

    record Before(@Limit(2) List<Old> list, Map<Old, Optional<Integer>> map, String text) {}

    record After(UUID id, String text, Map<Grown, Optional<Integer>> map, List<Grown> list) {
        @Fallback
        static final After BLANK = new After(new UUID(1, 2), "", Map.of(), List.of());
    }

    record StrictKeys(Map<Strict, Optional<Integer>> map) {}

    record Needy(String text, int count) {}

    record Twice(int number) {
        @Fallback
        static final Twice ONE = new Twice(1);

        @Fallback
        static final Twice TWO = new Twice(2);
    }

    record Endless(List<Endless> children) {}

    record FloatKeys(Map<Float, String> map) {}

    record Vague(List<?> list) {}

    record Misplaced(@Limit(3) int number) {}

    @SuppressWarnings("ArrayRecordComponent")
    record Stamp(@Limit(2) byte[] bytes) {}

    private static <A, B> B convert(A value, Class<A> from, Class<B> to) {
        Conversion conversion =
                Conversions.between(Codecs.of(from).shape(), Codecs.of(to).shape());
        return Codecs.of(to).decode(conversion.apply(Codecs.of(from).encode(value)), null);
    }

    @Test
    void nestedValuesAreMatchedByNameInBothDirections() {
        var before = new Before(List.of(Old.B, Old.A), Map.of(Old.A, Optional.of(-4), Old.B, Optional.empty()), "é");
        var after = new After(
                new UUID(1, 2),
                "é",
                Map.of(Grown.A, Optional.of(-4), Grown.B, Optional.empty()),
                List.of(Grown.B, Grown.A));

        assertThat(convert(before, Before.class, After.class)).isEqualTo(after);
        assertThat(convert(after, After.class, Before.class)).isEqualTo(before);
    }

    @Test
    void anUnknownConstantFallsBackButAnUnknownKeyIsLeftOut() {
        var after = new After(
                new UUID(0, 0), "x", Map.of(Grown.C, Optional.of(1), Grown.B, Optional.of(2)), List.of(Grown.C));

        assertThat(convert(after, After.class, Before.class))
                .isEqualTo(new Before(List.of(Old.B), Map.of(Old.B, Optional.of(2)), "x"));
        assertThatThrownBy(() -> convert(after, After.class, StrictKeys.class))
                .isInstanceOf(MalformedException.class)
                .hasMessageContaining("C is unknown");
    }

    @Test
    void aListIsNeverCutShort() {
        var after = new After(new UUID(0, 0), "", Map.of(), List.of(Grown.A, Grown.A, Grown.A));

        assertThatThrownBy(() -> convert(after, After.class, Before.class))
                .isInstanceOf(MalformedException.class)
                .hasMessageContaining("more than 2");
    }

    @Test
    void aMissingComponentWithoutAFallbackIsAMismatch() {
        assertThatThrownBy(() -> Conversions.between(
                        Codecs.of(Before.class).shape(), Codecs.of(Needy.class).shape()))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContainingAll("count", "@Fallback");
    }

    @Test
    void aPathFindsAnEnumThroughListsAndMaps() {
        final class Hero extends MorpheusActor {
            Hero() {
                serverRequest("ask", Needy.class, Before.class, needy -> new Before(List.of(), Map.of(), ""));
            }
        }
        var paths = new ValuePaths(
                ActorClasses.of(types -> types.add(Hero.class, Hero::new)).types());

        List.of("Hero.ask().list", "Hero.ask().map.key", "Hero.ask().gone", "Villain.hat")
                .forEach(paths::checkEnum);
        for (String path : List.of("Hero.ask", "Hero.ask.text", "Hero.ask().map", "Hero.ask().map.value")) {
            assertThatThrownBy(() -> paths.checkEnum(path)).hasMessageStartingWith(path + " is an enum on this client");
        }
    }

    @Test
    void shapesSurviveTheWireWithTheirFallbacks() {
        for (Class<?> type : List.of(Before.class, After.class)) {
            var out = new BitWriter();
            Codecs.of(type).shape().write(out);

            assertThat(Shape.read(new BitReader().wrap(out.toBytes())))
                    .isEqualTo(Codecs.of(type).shape());
        }
    }

    @Test
    void aMistakeInARecordIsNamed() {
        assertThatThrownBy(() -> Codecs.of(Twice.class)).hasMessageContaining("Twice misuses @Fallback");
        assertThatThrownBy(() -> Codecs.of(Endless.class)).hasMessageContaining("nested more than 8 deep");
        assertThatThrownBy(() -> Codecs.of(FloatKeys.class)).hasMessageContaining("map: its key is float");
        assertThatThrownBy(() -> Codecs.of(Vague.class)).hasMessageContaining("list: ? cannot be sent");
        assertThatThrownBy(() -> Codecs.of(Misplaced.class)).hasMessageContaining("number: @Limit is only for");
        assertThatThrownBy(() -> Codecs.of(Stamp.class).encode(new Stamp(new byte[3])))
                .hasMessageContaining("over the limit of 2");
    }
}
