package io.throng.link.internal.aeron;

import static java.util.Objects.requireNonNull;

import io.throng.base.internal.text.Addresses;
import io.throng.link.internal.terms.Line;
import io.throng.link.internal.terms.Lines;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.agrona.CloseHelper;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/** A peer's lines to the engines of its world. Over UDP an address is a host and a port, and over IPC it is the number of a {@link Place}. */
public final class AeronLines implements Lines, AutoCloseable {
    private static final int CLOSE_SECONDS = 2;

    private final LinkSettings settings;
    private final Caller caller;
    private final boolean isEngine;
    private final @Nullable Driver driver;
    private final List<GatewayDialer> opened = new ArrayList<>();
    private final EngineList list;

    /** For a gateway. Over UDP this starts its driver, unless that is external. */
    public AeronLines(LinkSettings settings, long gatewayId) {
        this(settings, gatewayId, false);
    }

    private AeronLines(LinkSettings settings, long peerId, boolean isEngine) {
        this.settings = settings;
        caller = new Caller(peerId, isEngine);
        this.isEngine = isEngine;
        InetSocketAddress udp = settings.udp();
        list = udp == null
                ? EngineList.NONE
                : isEngine
                        ? EngineList.ofEngine(settings.engines(), udp)
                        : EngineList.ofGateway(Stream.concat(Stream.of(udp), settings.engines().stream())
                                .toList());
        if (udp != null) {
            CipherWarmUp.start();
        }
        driver = (isEngine || settings.udp() == null || settings.externalDriver()) ? null : Driver.launch(settings);
    }

    /** For an engine, whose own driver is running. */
    static AeronLines ofEngine(LinkSettings own, long engineId) {
        return new AeronLines(own, engineId, true);
    }

    @Override
    public List<String> addresses() {
        if (!isLocal()) {
            return list.others();
        }
        List<String> marked = places(Place::isMarked);
        // An engine at an external driver takes no lock if it can have no siblings.
        return (isEngine || !(marked.isEmpty() || settings.externalDriver()))
                ? marked
                : Stream.concat(Stream.of("1"), marked.stream()).distinct().toList();
    }

    /** The addresses at which another engine is certainly running. Only over IPC can that be known without an answer. */
    public List<String> takenAddresses() {
        return settings.udp() == null ? places(Place::isTaken) : List.of();
    }

    /** Whether the link runs over IPC, so that every engine is on this machine. */
    public boolean isLocal() {
        return settings.udp() == null;
    }

    /** An address in words, for a message. */
    public String describe(String address) {
        return settings.udp() == null ? settings.at(Integer.parseInt(address)).describe() : address;
    }

    @Override
    public Line open(String address, Line.Handler handler) {
        if (isEngine && (isLocal() ? address.equals(ownAddress()) : list.own().contains(address))) {
            return new LineToSelf();
        }
        opened.removeIf(
                line -> line.closing() != null && requireNonNull(line.closing()).isDone());
        var line = new GatewayDialer(
                settings.udp() == null
                        ? settings.at(Integer.parseInt(address))
                        : settings.toward(Addresses.unresolved(address)),
                caller,
                handler);
        opened.add(line);
        return line;
    }

    /** This engine has taken the world over, so it is no cause for a warning when the old one goes away. */
    public void onLeading() {
        caller.isLeading = true;
    }

    @Override
    public String ownAddress() {
        InetSocketAddress link = settings.udp();
        return link == null ? Integer.toString(settings.place()) : list.ownAddress(link);
    }

    @Override
    public List<String> engines() {
        return list.all();
    }

    @Override
    public void checkAgainst(List<String> ofWorld) {
        if (isEngine) {
            list.requireSameAs(ofWorld);
        } else {
            list.requireAllOf(ofWorld);
        }
    }

    /** Closes the lines that are still open, and then the driver. */
    @Override
    public void close() {
        opened.stream().filter(line -> line.closing() == null).forEach(GatewayDialer::close);
        CompletableFuture.allOf(opened.stream().map(GatewayDialer::closing).toArray(CompletableFuture<?>[]::new))
                .completeOnTimeout(null, CLOSE_SECONDS, TimeUnit.SECONDS)
                .join();
        CloseHelper.quietClose(driver);
    }

    private List<String> places(Predicate<LinkSettings> isWanted) {
        return IntStream.rangeClosed(1, LinkSettings.PLACES)
                .filter(place -> !(isEngine && place == settings.place()) && isWanted.test(settings.at(place)))
                .mapToObj(Integer::toString)
                .toList();
    }

    /** A primary announces its follower to every peer, that follower included. Dialling itself would only cost it shared memory. */
    private static final class LineToSelf implements Line {
        @Override
        public boolean poll() {
            return false;
        }

        @Override
        public void redial() {}

        @Override
        public boolean offer(DirectBuffer buffer, int offset, int length) {
            return false;
        }

        @Override
        public void close() {}
    }
}
