package io.throng.engine.internal.service;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.throng.engine.internal.takeover.Arbiter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileArbiterTest extends ArbiterContract {
    @TempDir
    Path folder;

    @Override
    Arbiter connect() {
        return new FileArbiter(folder.resolve("terms"));
    }

    @Test
    void aDamagedFileIsNotTakenForAMissingTerm() throws IOException {
        connect().compareAndSet(world, null, FIRST).join();
        Path file = Files.writeString(folder.resolve("terms/" + Long.toHexString(world) + ".term"), "term 1");

        assertThatThrownBy(connect().compareAndSet(world, null, SECOND)::join).hasMessageContaining("is not a term");
        assertThat(file).hasContent("term 1");
    }
}
