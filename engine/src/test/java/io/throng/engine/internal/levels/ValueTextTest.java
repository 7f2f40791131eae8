package io.throng.engine.internal.levels;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.throng.model.internal.values.Codecs;
import io.throng.model.internal.values.ValueCodec;
import io.throng.toml.internal.Toml;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ValueTextTest {
    record Lamp(boolean isLit, int watts, String label) {}

    @ParameterizedTest
    @ValueSource(strings = {"[true, -40, \"hall\"]", "{ label = \"hall\", watts = -40, isLit = true }"})
    void aRecordIsEncodedAsItsCodecWouldFromAListOrATable(String toml) {
        ValueCodec<Lamp> codec = Codecs.of(Lamp.class);

        assertThat(encode(codec, toml)).isEqualTo(codec.encode(new Lamp(true, -40, "hall")));
    }

    @Test
    void aRecordNeedsEveryComponent() {
        assertThatThrownBy(() -> encode(Codecs.of(Lamp.class), "{ isLit = true, watts = 1 }"))
                .hasMessageContaining("value.label is missing");
    }

    @Test
    void bytesAreWrittenAsPairsOfHexadecimalDigits() {
        ValueCodec<byte[]> codec = Codecs.bytes(2);

        assertThat(encode(codec, "\"0aFF\"")).isEqualTo(codec.encode(new byte[] {10, -1}));
        assertThatThrownBy(() -> encode(codec, "\"0aF\"")).hasMessageContaining("pairs of hexadecimal digits");
        assertThatThrownBy(() -> encode(codec, "\"000000\"")).hasMessageContaining("at most 2 bytes");
    }

    private static byte[] encode(ValueCodec<?> codec, String toml) {
        return ValueText.encode(
                codec.shape(),
                new Toml("level.toml", "value = " + toml).root().get("value"),
                (reference, actor, component, target) -> 0);
    }
}
