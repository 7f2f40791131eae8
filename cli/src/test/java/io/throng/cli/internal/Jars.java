package io.throng.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.spi.ToolProvider;

/** Builds games' jars. */
final class Jars {
    private Jars() {}

    /** Each source has {@code %s} for its class's name. The classes are left in the folder {@code classes}. */
    static Path build(Path folder, String classPath, Map<String, String> sources) throws IOException {
        String classes = folder.resolve("classes").toString();
        List<String> arguments = new ArrayList<>(List.of("-proc:none", "-cp", classPath, "-d", classes));
        for (Map.Entry<String, String> source : sources.entrySet()) {
            arguments.add(Files.writeString(
                            folder.resolve(source.getKey() + ".java"),
                            source.getValue().formatted(source.getKey()))
                    .toString());
        }
        run("javac", arguments.toArray(String[]::new));
        Path jar = folder.resolve("my game.jar");
        run("jar", "cf", jar.toString(), "-C", classes, ".");
        return jar;
    }

    static void run(String tool, String... arguments) {
        assertThat(ToolProvider.findFirst(tool).orElseThrow().run(System.out, System.err, arguments))
                .isZero();
    }
}
