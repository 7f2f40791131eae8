package io.throng.fuzz;

import static io.throng.fuzz.Oracle.check;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Runs Jazzer. Each run needs a process of its own, because libFuzzer exits the process when it finishes. */
final class Campaign {
    private static final int MAX_INPUT_BYTES = 8192;
    private static final int TIMEOUT_SECONDS = 60;

    /** Jazzer's detectors of injections and the like. They are slow, and what they allocate would count as ours. */
    private static final String SANITIZERS = """
            BigDecimal ClojureLangHooks Deserialization ExpressionLanguageInjection FilePathTraversal LdapInjection
            NamingContextLookup OsCommandInjection ReflectiveCall RegexInjection RegexRoadblocks
            ScriptEngineInjection ServerSideRequestForgery SqlInjection TemplateInjection UnsafeSanitizer
            XPathInjection XmlParserSsrfGuidance
            """;

    private Campaign() {}

    /** For {@code scripts/fuzz}: a folder to work in, the seconds for each target, and perhaps a target. */
    public static void main(String[] arguments) throws IOException, InterruptedException {
        List<Targets> targets;
        try {
            targets = arguments.length > 2 ? List.of(Targets.named(arguments[2])) : List.of(Targets.values());
        } catch (IllegalArgumentException e) {
            System.err.println(e.getMessage());
            System.exit(2);
            return;
        }
        boolean isClean = true;
        for (Targets target : targets) {
            Path folder = Path.of(arguments[0], target.label());
            Path log = folder.resolve("log");
            writeSeeds(target, folder);
            Process jazzer = start(
                    target.label(),
                    folder,
                    List.of(),
                    List.of("-max_total_time=" + arguments[1], "--coverage_report=" + folder.resolve("coverage")));
            Runtime.getRuntime().addShutdownHook(new Thread(jazzer::destroyForcibly));
            boolean hasPassed = jazzer.waitFor() == 0;
            System.out.println(target.label() + ": " + (hasPassed ? summary(log) : "FAILED\n" + ending(log)));
            isClean &= hasPassed;
        }
        System.exit(isClean ? 0 : 1);
    }

    /** Adds a target's seeds to the corpus in {@code folder}, and returns how many they are. */
    static int writeSeeds(Targets target, Path folder) throws IOException {
        Path corpus = Files.createDirectories(folder.resolve("corpus"));
        List<byte[]> seeds = target.create().seeds();
        for (int i = 0; i < seeds.size(); i++) {
            check(seeds.get(i).length < MAX_INPUT_BYTES, "libFuzzer would cut a seed short");
            Files.write(corpus.resolve("seed-" + target.label() + "-" + i), target.mark(seeds.get(i)));
        }
        return seeds.size();
    }

    /** Writes {@code log} and any failing input in {@code folder}. See {@link JazzerEntry} for {@code what}. */
    static Process start(String what, Path folder, List<String> jvmFlags, List<String> flags) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx512m",
                "-XX:+UseSerialGC",
                "-XX:-OmitStackTraceInFastThrow",
                "--enable-native-access=ALL-UNNAMED",
                "--add-opens=java.base/jdk.internal.misc=ALL-UNNAMED"));
        command.addAll(jvmFlags);
        command.addAll(List.of(
                "-cp",
                System.getProperty("java.class.path"),
                "com.code_intelligence.jazzer.Jazzer",
                "--target_class=" + JazzerEntry.class.getName(),
                "--target_args=" + what,
                "--instrumentation_includes=io.throng.**",
                "--instrumentation_excludes=io.throng.fuzz.**",
                "--disabled_hooks="
                        + SANITIZERS
                                .strip()
                                .replaceAll(
                                        "(\\w+)\\s*",
                                        "com.code_intelligence.jazzer.sanitizers.$1" + File.pathSeparator),
                "--mutator_framework=false",
                "--reproducer_path=" + folder,
                "-artifact_prefix=" + folder + File.separator,
                "-max_len=" + MAX_INPUT_BYTES,
                "-timeout=" + TIMEOUT_SECONDS,
                // libFuzzer rereads the corpus on a timer, which would stop a seeded run from repeating exactly.
                "-reload=0"));
        command.addAll(flags);
        command.add(folder.resolve("corpus").toString());
        return new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("log").toFile())
                .start();
    }

    /** The last status line of libFuzzer: its runs, the edges covered, and its corpus. */
    static String summary(Path log) throws IOException {
        return Files.readAllLines(log, ISO_8859_1).stream()
                .filter(line -> line.contains("DONE "))
                .findFirst()
                .orElse("");
    }

    /** The log without its progress, which leaves the finding and where its input is. */
    static String ending(Path log) throws IOException {
        return Files.readAllLines(log, ISO_8859_1).stream()
                .filter(line -> !line.startsWith("#") && !line.startsWith("INFO:"))
                .collect(Collectors.joining("\n"));
    }
}
