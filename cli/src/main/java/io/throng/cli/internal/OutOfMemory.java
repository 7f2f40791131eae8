package io.throng.cli.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.throng.base.internal.text.Escapes;
import org.slf4j.LoggerFactory;
import picocli.CommandLine;

/**
 * Halts a process that has run out of memory. Almost nothing can be allocated by then, so the message is built in
 * advance and no clean-up runs.
 */
final class OutOfMemory {
    private static final byte[] COMPLAINT = ("throng: out of memory, with a heap of "
                    + (Runtime.getRuntime().maxMemory() >> 20)
                    + " MiB; give it more, as with THRONG_JAVA_OPTS=-Xmx"
                    + (2 * (Runtime.getRuntime().maxMemory() >> 30) + 2) + "g"
                    + System.lineSeparator())
            .getBytes(UTF_8);

    private OutOfMemory() {}

    /** Halts the process when any thread dies of an {@link OutOfMemoryError}, and logs any other death of a thread. */
    static void exitOnAny() {
        // The JVM needs memory to initialise its shutdown code. Adding a hook makes it do so now.
        Runtime.getRuntime().addShutdownHook(new Thread(System.err::flush));
        Thread.setDefaultUncaughtExceptionHandler((thread, cause) -> {
            exitIf(cause);
            LoggerFactory.getLogger(OutOfMemory.class)
                    .error("The thread {} has died", thread.getName(), Escapes.trace(cause));
        });
    }

    static void exitIf(Throwable cause) {
        if (cause instanceof OutOfMemoryError || cause.getCause() instanceof OutOfMemoryError) {
            try {
                System.err.write(COMPLAINT, 0, COMPLAINT.length);
                System.err.flush();
            } finally {
                Runtime.getRuntime().halt(CommandLine.ExitCode.SOFTWARE);
            }
        }
    }
}
