package io.throng.engine.internal.service;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GameBuildTest {
    @TempDir
    Path folder;

    @Test
    void aBuildIsKnownByItsContentsAndNotByWhenItWasMade() throws IOException {
        long first = GameBuild.of(jar("old code", 1));

        assertThat(GameBuild.of(jar("old code", 2))).isEqualTo(first);
        assertThat(GameBuild.of(jar("new code", 1))).isNotEqualTo(first);
    }

    @Test
    void aClassLeadsToItsJar() {
        assertThat(GameBuild.of(Test.class)).isNotZero().isEqualTo(GameBuild.of(TempDir.class));
        assertThat(GameBuild.of(GameBuildTest.class)).isZero();
    }

    private Path jar(String code, int day) throws IOException {
        Path file = folder.resolve("game.jar");
        try (var out = new ZipOutputStream(Files.newOutputStream(file))) {
            var entry = new ZipEntry("Game.class");
            entry.setTime(1_000_000_000_000L + day * 86_400_000L);
            out.putNextEntry(entry);
            out.write(code.getBytes(UTF_8));
            out.putNextEntry(new ZipEntry("META-INF/MANIFEST.MF"));
            out.write(("Built-On: " + day).getBytes(UTF_8));
        }
        return file;
    }
}
