package io.throng.quiz;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class DatabaseTest {
    /** Opens the database first and so serves it, as a {@code throng up} goes on doing after its engine has been replaced. */
    public static final class OldEngine {
        private OldEngine() {}

        public static void main(String[] args) throws IOException, SQLException {
            new Database(Path.of(args[0]), List.of()).transact(() -> 0);
            System.out.println("open");
            System.in.readAllBytes();
        }
    }

    @Test
    @Timeout(60)
    void theFolderIsDeletedWhileAnotherProcessServesTheDatabase(@TempDir Path parent) throws Exception {
        Path file = parent.resolve("quiz/accounts");
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        Process old = new ProcessBuilder(
                        java, "-cp", System.getProperty("java.class.path"), OldEngine.class.getName(), file.toString())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        try (BufferedReader said = old.inputReader()) {
            assertThat(said.readLine()).isEqualTo("open");

            new Database(file, List.of()).deleteFolder();
        } finally {
            old.getOutputStream().close();
            old.waitFor();
        }

        assertThat(parent).isEmptyDirectory();
    }
}
