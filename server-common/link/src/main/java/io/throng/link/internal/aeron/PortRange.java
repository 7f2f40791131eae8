package io.throng.link.internal.aeron;

import io.throng.base.internal.text.SetupException;
import java.net.DatagramSocket;
import java.net.SocketException;
import java.util.OptionalInt;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The UDP ports from which a peer may dial. Each of its lines takes two. */
public record PortRange(int first, int last) {
    /** Leaves the choice to the kernel. */
    public static final PortRange ANY = new PortRange(0, 0);

    static final int MAX_PORT = 65_535;

    private static final int PAIR_TRIES = 100;
    private static final Pattern TEXT = Pattern.compile("([1-9]\\d{0,4})-(\\d{1,5})");

    public static PortRange parse(String text) {
        Matcher ends = TEXT.matcher(text);
        PortRange range =
                ends.matches() ? new PortRange(Integer.parseInt(ends.group(1)), Integer.parseInt(ends.group(2))) : ANY;
        if (range.first >= range.last || range.last > MAX_PORT) {
            throw new SetupException(
                    "'" + text + "' is not a range of two or more ports; write FIRST-LAST, such as 7500-7515");
        }
        return range;
    }

    /**
     * For a test or a benchmark: an even port for an engine to listen on. It and the next were free a moment ago, and are below those that
     * the system hands out, so they should stay free for an engine that starts much later.
     */
    public static int findFreePair() {
        for (int tries = 0; tries < PAIR_TRIES; tries++) {
            int port = 2 * ThreadLocalRandom.current().nextInt(5_000, 10_000);
            if (isFree(port) && isFree(port + 1)) {
                return port;
            }
        }
        throw new SetupException("cannot find two free UDP ports in a row for the engine link");
    }

    static boolean isFree(int port) {
        return new PortRange(port, port).findFree().isPresent();
    }

    /** A port that was free a moment ago, if there is one. */
    OptionalInt findFree() {
        for (int port = first; port <= last; port++) {
            try (var probe = new DatagramSocket(port)) {
                return OptionalInt.of(probe.getLocalPort());
            } catch (SocketException e) {
                // It is in use, so the next is tried.
            }
        }
        return OptionalInt.empty();
    }

    @Override
    public String toString() {
        return first + "-" + last;
    }
}
