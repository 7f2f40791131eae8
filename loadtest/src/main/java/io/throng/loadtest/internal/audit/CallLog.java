package io.throng.loadtest.internal.audit;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.throng.base.internal.text.SetupException;
import io.throng.model.Connection;
import io.throng.model.internal.messages.Messages;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A file with the calls of an engine that is about to be replaced, each with the tick that publishes it. A crash undoes the calls
 * after the last tick that the standby has, so only the ticks can say which of them took effect. Each line is written as its call is
 * made, and so before its tick leaves the engine. It then outlasts a SIGKILL.
 */
public final class CallLog {
    private enum Way {
        TO_SERVER,
        TO_CLIENT,
        TO_EVERYONE
    }

    private final Path path;
    private final FileOutputStream file;

    /** The file stays open until the process ends. */
    CallLog(Path path) {
        this.path = path;
        try {
            file = new FileOutputStream(path.toFile());
        } catch (IOException e) {
            throw failure(path, e);
        }
    }

    /** Adds the logged calls up to and including {@code lastTick} to the books, which are by player id. */
    public static void addTo(Map<String, CallBook> books, Path path, int lastTick) {
        String text;
        try {
            text = new String(Files.readAllBytes(path), UTF_8);
        } catch (IOException e) {
            throw failure(path, e);
        }
        // A kill can cut the last line short. That line's tick has not left the engine.
        text.substring(0, text.lastIndexOf('\n') + 1).lines().forEach(line -> {
            String[] words = line.split(" ", 4);
            if (Integer.parseInt(words[0]) <= lastTick) {
                Way way = Way.valueOf(words[1]);
                Collection<CallBook> concerned = way == Way.TO_EVERYONE
                        ? books.values()
                        : List.of(books.computeIfAbsent(words[3], unused -> new CallBook()));
                concerned.forEach(
                        book -> (way == Way.TO_SERVER ? book.toServer : book.toClient).add(Integer.parseInt(words[2])));
            }
        });
    }

    void onHandled(int tick, Connection client, Messages.Call call) {
        write(line(tick, Way.TO_SERVER, call, client.playerId()));
    }

    /** @param receivers null for everyone */
    void onSent(int tick, @Nullable Collection<? extends Connection> receivers, Messages.Call call) {
        write(
                receivers == null
                        ? line(tick, Way.TO_EVERYONE, call, "")
                        : receivers.stream()
                                .map(receiver -> line(tick, Way.TO_CLIENT, call, receiver.playerId()))
                                .collect(Collectors.joining()));
    }

    private static String line(int tick, Way way, Messages.Call call, String player) {
        return tick + " " + way + " " + CallTotal.hash(call) + " " + player + "\n";
    }

    private void write(String lines) {
        try {
            file.write(lines.getBytes(UTF_8));
        } catch (IOException e) {
            throw failure(path, e);
        }
    }

    private static SetupException failure(Path path, IOException e) {
        return new SetupException("cannot keep the log of calls in " + path + " (" + e + "); choose another --out", e);
    }
}
