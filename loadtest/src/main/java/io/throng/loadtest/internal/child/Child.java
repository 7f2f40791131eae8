package io.throng.loadtest.internal.child;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.throng.base.internal.text.SetupException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.agrona.CloseHelper;
import org.jspecify.annotations.Nullable;

/** A JVM that the load test started. It exits by itself when its standard input closes, so none outlives the test. */
public final class Child implements AutoCloseable {
    /** A command that every child answers, with its heap after a collection plus its direct memory, in MB. */
    public static final String MEMORY = "memory";

    static final String COUNTERS = "counters";
    static final String NO_ANSWER = "noAnswer";
    static final ObjectMapper JSON = new ObjectMapper();

    private static final int ANSWER_SECONDS = 60;
    private static final int EXIT_SECONDS = 10;

    /** JVM flags that the launcher sets for the bots' process, and that no child inherits. */
    private static final List<String> BOTS_FLAGS =
            List.of("-Xmn", "-XX:+AlwaysTenure", "-XX:SurvivorRatio", "-XX:MaxHeapFreeRatio");

    /** JVM flags that every child but the engine inherits. */
    private static final List<String> GATEWAY_FLAGS = List.of(
            "-XX:InlineSmallCode",
            "-XX:FreqInlineSize",
            "-XX:MaxInlineLevel",
            "-XX:LoopOptsCount",
            "-XX:PerMethodTrapLimit",
            "-XX:PerBytecodeTrapLimit");

    /**
     * Stops a process until this script's input closes. That also happens if the load test is killed outright, so no process is
     * left stopped. The script ignores the signals that a terminal sends to the whole test.
     */
    private static final String SUSPEND = "trap '' HUP INT TERM; kill -STOP $0 && echo && read unused; kill -CONT $0";

    private final String name;
    private final Path log;
    private final Process process;
    private final PrintStream requests;
    private final BlockingQueue<String> answers = new ArrayBlockingQueue<>(4);
    private @Nullable Process suspender;

    public Child(String name, Class<?> main, Path logDirectory) {
        this.name = name;
        log = logDirectory.resolve(name + ".log");
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                .filter(flag -> flag.startsWith("-X") && BOTS_FLAGS.stream().noneMatch(flag::startsWith))
                .filter(flag -> !main.equals(EngineChild.class)
                        || GATEWAY_FLAGS.stream().noneMatch(flag::startsWith))
                .forEach(command::add);
        command.addAll(List.of(
                "--add-opens=java.base/jdk.internal.misc=ALL-UNNAMED",
                "--enable-native-access=ALL-UNNAMED",
                "-cp",
                System.getProperty("java.class.path"),
                main.getName()));
        try {
            process = new ProcessBuilder(command).redirectError(log.toFile()).start();
        } catch (IOException e) {
            throw new SetupException("cannot start the " + name + ": " + e.getMessage(), e);
        }
        requests = new PrintStream(process.getOutputStream(), true, UTF_8);
        var reader = new Thread(this::readAnswers, name + "-answers");
        reader.setDaemon(true);
        reader.start();
    }

    public <T> T ask(String command, Object argument, Class<T> answer) {
        send(command, argument);
        return await(answer);
    }

    /** The counts that the child has kept since it started, by label. */
    public Map<String, Long> counters() {
        return JSON.convertValue(ask(COUNTERS, "", JsonNode.class), new TypeReference<>() {});
    }

    public void send(String command, Object argument) {
        requests.println(request(command, argument));
    }

    /** Sends a command that has no answer. */
    public void tell(String command, Object argument) {
        requests.println(request(command, argument).put(NO_ANSWER, true));
    }

    /** Whether {@link #await} would return or throw at once. */
    public boolean hasAnswered() {
        return !answers.isEmpty();
    }

    /** Waits for the answer to the oldest unanswered request. */
    public <T> T await(Class<T> type) {
        try {
            String line = answers.poll(ANSWER_SECONDS, TimeUnit.SECONDS);
            if (line == null || line.isEmpty()) {
                throw new SetupException("the " + name + (line == null ? " does not answer" : " has " + howItStopped())
                        + "; see " + log);
            }
            JsonNode answer = JSON.readTree(line);
            if (answer.has("error")) {
                throw new SetupException(answer.get("error").asText());
            }
            return JSON.treeToValue(answer.get("answer"), type);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }

    public Path log() {
        return log;
    }

    public boolean isAlive() {
        return process.isAlive();
    }

    /** Throws if the process has stopped. */
    public void checkAlive() {
        if (!process.isAlive()) {
            throw new SetupException("the " + name + " has " + howItStopped() + "; see " + log);
        }
    }

    public void kill() {
        process.destroyForcibly().onExit().join();
    }

    /** Sends SIGSTOP. */
    public synchronized void suspend() {
        try {
            suspender = new ProcessBuilder("sh", "-c", SUSPEND, Long.toString(process.pid())).start();
            if (suspender.getInputStream().read() < 0) {
                throw new IOException("kill failed");
            }
        } catch (IOException e) {
            throw new SetupException("cannot send SIGSTOP to the " + name + ": " + e.getMessage(), e);
        }
    }

    /** Sends SIGCONT, if the process is suspended. */
    public synchronized void resume() {
        if (suspender != null) {
            CloseHelper.quietClose(suspender.getOutputStream());
            suspender.onExit().join();
            suspender = null;
        }
    }

    /** Has the process exit, and does not wait for that. */
    public void dismiss() {
        resume();
        requests.close();
    }

    /** User and system time of the whole process, from the operating system. */
    public double cpuSeconds() {
        return cpuSeconds(process.toHandle());
    }

    public static double cpuSeconds(ProcessHandle process) {
        return process.info().totalCpuDuration().map(cpu -> cpu.toNanos() / 1e9).orElse(Double.NaN);
    }

    /** NaN where there is no {@code /proc} to say. */
    public double peakResidentMb() {
        try (Stream<String> status = Files.lines(Path.of("/proc", Long.toString(process.pid()), "status"))) {
            return status.filter(line -> line.startsWith("VmHWM:"))
                    .mapToDouble(line -> Long.parseLong(line.replaceAll("\\D", "")) / 1024.0)
                    .findFirst()
                    .orElse(Double.NaN);
        } catch (IOException e) {
            return Double.NaN;
        }
    }

    @Override
    public void close() {
        dismiss();
        if (!exitsWithin(EXIT_SECONDS)) {
            kill();
        }
    }

    private static ObjectNode request(String command, Object argument) {
        return JSON.createObjectNode().put("command", command).set("argument", JSON.valueToTree(argument));
    }

    private boolean exitsWithin(int seconds) {
        return process.onExit()
                        .completeOnTimeout(null, seconds, TimeUnit.SECONDS)
                        .join()
                != null;
    }

    private String howItStopped() {
        if (!exitsWithin(1)) {
            return "stopped answering";
        }
        return process.exitValue() > 128
                ? "been stopped by signal " + (process.exitValue() - 128)
                : "exited with code " + process.exitValue();
    }

    private void readAnswers() {
        try (var in = new BufferedReader(new InputStreamReader(process.getInputStream(), UTF_8))) {
            // The JVM and its agents may print here too, so only lines of JSON count.
            in.lines().filter(line -> line.startsWith("{\"")).forEach(answers::add);
        } catch (IOException | UncheckedIOException e) {
            // Treated as the end of the child's output.
        }
        answers.add("");
    }
}
