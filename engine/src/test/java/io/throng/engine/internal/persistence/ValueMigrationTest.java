package io.throng.engine.internal.persistence;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.throng.model.internal.values.Codecs;
import io.throng.model.internal.values.ValueCodec;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ValueMigrationTest {
    enum Metal {
        IRON,
        GOLD
    }

    record Sword(Metal metal, int edge) {}

    record Inlaid(Sword sword, String name, boolean isCursed, long price, double weight) {}

    private final ValueMigration migration = new ValueMigration();

    @Test
    void anyValueSurvivesJsonExactly() {
        ValueCodec<Inlaid> codec = Codecs.of(Inlaid.class);
        var random = new Random(1);
        for (int i = 0; i < 200; i++) {
            var value = new Inlaid(
                    new Sword(random.nextBoolean() ? Metal.IRON : Metal.GOLD, random.nextInt()),
                    "\"é\n" + i,
                    random.nextBoolean(),
                    random.nextLong(),
                    random.nextGaussian());

            String json = CheckpointFormat.print(ValueJson.of(codec.shape(), codec.encode(value)));

            assertThat(migrate(codec, json, "{}")).isEqualTo(value);
        }
        assertThat(migration.isExact()).isTrue();
    }

    @Test
    void anIntegerMayBeSavedAsAWholeDecimal() {
        assertThat(migrate(Codecs.integer(-5, 5), "-5.0", "0")).isEqualTo(-5);
        assertThat(migration.isExact()).isTrue();
    }

    @ParameterizedTest
    @CsvSource({
        "6, it is out of range",
        "-6, it is out of range",
        "1.5, it is not a whole number",
        "true, it is not a number"
    })
    void anIntegerIsNeverClampedOrRounded(String saved, String reason) {
        assertThatThrownBy(() -> migrate(Codecs.integer(-5, 5), saved, "0")).hasMessage(reason);
    }

    @Test
    void textIsNeverTruncatedAndItsLimitIsInBytes() {
        assertThat(migrate(Codecs.string(4), "\"éé\"", "0")).isEqualTo("éé");
        assertThatThrownBy(() -> migrate(Codecs.string(4), "\"ééa\"", "0")).hasMessage("it is too long");
    }

    @Test
    void aNumberThatLosesDigitsIsNotExact() {
        migrate(Codecs.FLOAT, "0.5", "0");
        assertThat(migration.isExact()).isTrue();

        migrate(Codecs.FLOAT, "0.1", "0");
        assertThat(migration.isExact()).isFalse();
    }

    @Test
    void aNewComponentTakesItsPresentValueOrElseZero() {
        ValueCodec<Sword> codec = Codecs.of(Sword.class);

        assertThat(migrate(codec, "{\"edge\": 3}", "{\"metal\": \"GOLD\", \"edge\": 9}"))
                .isEqualTo(new Sword(Metal.GOLD, 3));
        assertThat(migrate(codec, "{\"metal\": \"GOLD\"}", "{}")).isEqualTo(new Sword(Metal.GOLD, 0));
        assertThat(migration.isExact()).isTrue();
    }

    @Test
    void aRecordThatLosesAComponentIsNotExactAndOneThatLosesThemAllDoesNotFit() {
        ValueCodec<Sword> codec = Codecs.of(Sword.class);

        assertThat(migrate(codec, "{\"edge\": 3, \"rust\": 1}", "{}")).isEqualTo(new Sword(Metal.IRON, 3));
        assertThat(migration.isExact()).isFalse();
        assertThatThrownBy(() -> migrate(codec, "{\"rust\": 1}", "{}")).hasMessageContaining("none of the record's");
    }

    private <T> T migrate(ValueCodec<T> to, String saved, String present) {
        return to.decode(
                migration.encode(to.shape(), CheckpointFormat.parse(saved), CheckpointFormat.parse(present)), null);
    }
}
