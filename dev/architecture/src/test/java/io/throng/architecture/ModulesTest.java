package io.throng.architecture;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class ModulesTest {
    private static final Path ROOT = Path.of("../..");
    private static final Pattern MODULE = Pattern.compile("<module>(.*)</module>");

    /** Otherwise {@code mvn install}, which the manual recommends, fails at that module. */
    @Test
    void aModuleThatMakesNoJarIsNotInstalled() throws IOException {
        List<Path> withoutJar = MODULE.matcher(Files.readString(ROOT.resolve("pom.xml")))
                .results()
                .map(module -> ROOT.resolve(module.group(1)))
                .filter(module -> Files.exists(module.resolve("src/test")) && !Files.exists(module.resolve("src/main")))
                .toList();

        assertThat(withoutJar)
                .isNotEmpty()
                .allSatisfy(module ->
                        assertThat(module.resolve("pom.xml")).content().contains("<maven.install.skip>true<"));
    }
}
