package io.throng.engine.internal.persistence;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.throng.base.internal.bits.MalformedException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CheckpointFormatTest {
    private final List<SavedValue> values =
            List.of(new SavedValue("label", "text", CheckpointFormat.parse("\"two\\nlines\"")));
    private final byte[] file = CheckpointFormat.encode(
            new Checkpoint("north", Map.of("mallory", "cheating"), Map.of("state", new SavedActor(() -> values))));

    @Test
    void aCheckpointIsReadAsItWasWritten() {
        Checkpoint read = CheckpointFormat.decode(file);

        assertThat(read.world()).isEqualTo("north");
        assertThat(read.bans()).isEqualTo(Map.of("mallory", "cheating"));
        assertThat(read.actors().get("state").values()).isEqualTo(values);
    }

    @Test
    void aFileThatIsCutOrChangedAtAnyByteIsRefused() {
        for (int at = 0; at < file.length; at++) {
            byte[] cut = Arrays.copyOf(file, at);
            byte[] changed = file.clone();
            changed[at] ^= 1;

            assertThatThrownBy(() -> CheckpointFormat.decode(cut), "cut at %d", at)
                    .isInstanceOf(MalformedException.class);
            assertThatThrownBy(() -> CheckpointFormat.decode(changed), "changed at %d", at)
                    .isInstanceOf(MalformedException.class);
        }
    }

    @Test
    void anUnknownKeyIsRefusedBecauseTheNextCheckpointWouldDropIt() {
        byte[] edited = CheckpointFormat.seal(
                "{\"world\": \"north\", \"bans\": {}, \"actors\": {}, \"notes\": 1}".getBytes(UTF_8));

        assertThatThrownBy(() -> CheckpointFormat.decode(edited)).hasMessageContaining("exactly [world, bans, actors]");
    }
}
